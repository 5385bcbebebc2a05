/** The cautions in words for the caller, with the parameter that mends each. */
import { splitReportType } from "../../../core/identifiers.ts";
import { isLineMetric } from "../../../core/metrics/index.ts";
import { MONTHS_COVERED } from "../../../core/periods.ts";
import type { Cautions } from "../../../figures/cautions.ts";
import { distinct } from "../../../figures/printed.ts";
import type { PrintedValue } from "../../../figures/reading.ts";
import { describeReport } from "../../../figures/reports.ts";

const MAX_NAMED = 4;

function listed(all: string[]): string {
  const items = distinct(all);
  const rest = items.length > MAX_NAMED ? `; and ${items.length - MAX_NAMED} more` : "";
  return items.slice(0, MAX_NAMED).join("; ") + rest;
}

export const amountOf = ({ value }: PrintedValue): string => AMOUNT.format(value);
const AMOUNT = new Intl.NumberFormat("en-US", { maximumFractionDigits: 6 });

/** "Acme 2024a4 basic_eps is 1 on page 7 of 2025a4". */
function printing(company: string, printed: PrintedValue, verb = "is"): string {
  const { metric, label, period, page, isQuarter } = printed.figure;
  const name = `${isQuarter ? "three-month " : ""}${isLineMetric(metric) ? metric : label}`;
  return `${company} ${period} ${name} ${verb} ${amountOf(printed)} on page ${page} of ${printed.report.name}`;
}

const WARNINGS: { [Kind in keyof Cautions]: (items: Cautions[Kind]) => string } = {
  mixedLengths(periods) {
    const mixed = periods.some((period) => period.endsWith("a4"))
      ? "Annual and interim periods"
      : "Interim periods of different lengths";
    const lengths = periods.map(
      (period) => `${period} covers ${MONTHS_COVERED[splitReportType(period).period]} months`,
    );
    return `${mixed} are mixed (${lengths.join(", ")}), so income and cash flows are not comparable. Use one kind of reportType, or set 'basis' to quarter or ttm.`;
  },
  yearEnds(ends) {
    const dates = ends.map(({ subject, period, end }) => `${subject.name} ${period} ends ${end}`);
    return `Fiscal years end on different dates (${listed(dates)}), so periods do not cover the same months.`;
  },
  currencies: (currencies) =>
    `Amounts are in different currencies (${currencies.join(", ")}) and are not converted; each has its own series. Compare margins or growth rates instead.`,
  restatedLater(items) {
    const printings = items.map(({ subject, later }) => printing(subject.name, later));
    return `Figures are as first reported, but a later report restates some (${listed(printings)}), so the trend may mislead. Set 'restated' to true for the last printing of each.`;
  },
  notLastPrinting(items) {
    const printings = items.map(({ subject, later }) => printing(subject.name, later));
    return `Some figures come from the last report that has all of their inputs alike. A later one restates only some of those (${listed(printings)}).`;
  },
  restatedHere(items) {
    const printings = items.map(({ subject, first }) => printing(subject.name, first, "was first"));
    return `Figures are as last reported, and some are restated (${listed(printings)}).`;
  },
  restatedBetween(items) {
    const periods = listed(items.map(({ subject, period }) => `${subject.name} ${period}`));
    const printings = listed(
      items.map(({ subject, first, later }) => `${printing(subject.name, later)}, first ${amountOf(first)}`),
    );
    return `A restatement may stand between the reports that some figures are derived from (${periods}), so they may mislead: ${printings}.`;
  },
  unchecked(items) {
    const periods = listed(items.map(({ subject, period }) => `${subject.name} ${period}`));
    const missing = listed(items.map(({ subject, comparative }) => `${subject.name} ${comparative.figure.period}`));
    return `Some figures (${periods}) set a later report's comparative against an earlier report. The comparative may be restated, which only its own report could show, and that is not loaded: ${missing}.`;
  },
  restatedQuarters(items) {
    const quarters = items.map(({ subject, period, later }) => `${subject.name} ${period} from ${later.report.name}`);
    return `Some quarters come from a report that restates other quarters of their year (${listed(quarters)}), so the four need not add up to the year. With 'restated' true, getFinancialMetrics gives all four on one footing.`;
  },
  splits(items) {
    const printings = items.map(
      ({ subject, first, later }) => `${printing(subject.name, later)}, first ${amountOf(first)}`,
    );
    return `Figures per share cross a share split or a similar restatement (${listed(printings)}), so the earlier ones are not comparable with the later.`;
  },
  skipped(items) {
    const covered = items.filter(({ isCovered }) => isCovered).map(({ period }) => period);
    const remedy = covered.length > 0 ? ` Adding to 'reportTypes' fills in: ${listed(covered)}.` : "";
    return `Some periods are skipped (${listed(items.map(({ period }) => period))}), so the periods are not evenly spaced.${remedy}`;
  },
  standIns(items) {
    const sources = items.map(({ subject, report }) =>
      report.edition === "transition"
        ? `${subject.name} ${report.name}, a transition report that covers less than a year`
        : `${subject.name} ${describeReport(report)}`,
    );
    return `Some figures are not from a full periodic report (${listed(sources)}), and may be unaudited or preliminary.`;
  },
  subtractedNegatives: (labels) =>
    `A formula subtracts a row that is printed negative (${listed(labels)}), which adds its amount. If that is not meant, add the row or use abs().`,
};

/** Words each caution that applies. */
export function wordCautions(cautions: Cautions, wordings: Partial<typeof WARNINGS>): string[] {
  const word = <Kind extends keyof Cautions>(kind: Kind): string[] => {
    const wording: ((items: Cautions[Kind]) => string) | undefined = wordings[kind];
    return wording && cautions[kind].length > 0 ? [wording(cautions[kind])] : [];
  };
  return (Object.keys(wordings) as (keyof Cautions)[]).flatMap(word);
}

export const warningsOf = (cautions: Cautions): string[] => wordCautions(cautions, WARNINGS);
