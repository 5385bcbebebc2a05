import { splitReportType } from "../core/identifiers.ts";
import { MONTHS_COVERED, yearBefore } from "../core/periods.ts";
import { type Cell, distinct } from "./cells.ts";
import { figureOf, isValue, reportsCovering, type Value } from "./reading.ts";

type Filled = Cell & { reading: Value };

const DAY = 86_400_000;
/** A year of 52 or 53 weeks ends within a week or so of the same date. */
const SAME_YEAR_END_DAYS = 15;
/** Smaller differences between two printings of a figure are rounding. */
const RESTATED_SHARE = 0.005;
const MAX_NAMED = 4;

function listed(items: string[]): string {
  const rest = items.length > MAX_NAMED ? `; and ${items.length - MAX_NAMED} more` : "";
  return items.slice(0, MAX_NAMED).join("; ") + rest;
}

function mixedLengths(cells: Filled[]): string | undefined {
  const byLength = new Map(cells.map(({ period }) => [MONTHS_COVERED[splitReportType(period).period], period]));
  if (byLength.size < 2) return undefined;
  const mixed = byLength.has(12) ? "Annual and interim periods" : "Interim periods of different lengths";
  const lengths = [...byLength].map(([months, period]) => `${period} covers ${months} months`).join(", ");
  return `${mixed} are mixed (${lengths}), so income and cash flows are not comparable. Use one kind of reportType.`;
}

function differentYearEnds(cells: Filled[]): string | undefined {
  const ends: { offset: number; text: string }[] = [];
  for (const { subject, reading } of cells) {
    const { header, reportType } = reading.report;
    const end = header.periodEnd;
    if (!end) continue;
    const { year, period } = splitReportType(reportType);
    const offset = (Date.parse(end) - Date.UTC(year, MONTHS_COVERED[period], 0)) / DAY;
    if (ends.every((known) => Math.abs(known.offset - offset) > SAME_YEAR_END_DAYS)) {
      ends.push({ offset, text: `${subject.name} ${reportType} ends ${end}` });
    }
  }
  if (ends.length < 2) return undefined;
  return `Fiscal years end on different dates (${listed(ends.map(({ text }) => text))}), so periods do not cover the same months.`;
}

function severalCurrencies(cells: Filled[]): string | undefined {
  const currencies = distinct(cells.flatMap(({ reading }) => reading.currency ?? []));
  if (currencies.length < 2) return undefined;
  return `Amounts are in different currencies (${currencies.join(", ")}) and are not converted; each has its own series. Compare margins or growth rates instead.`;
}

/** A figure that the next year's report, also in the call, prints differently: after a share split, say. */
function restatements(cells: Filled[]): string | undefined {
  const periods = new Set(cells.map(({ period }) => period));
  const restated = cells.flatMap(({ subject, period, metric, reading }) => {
    const next = subject.reports.find(({ reportType }) => yearBefore(reportType) === period && periods.has(reportType));
    const later = next && figureOf(next, metric, period);
    if (!later || later.currency !== reading.currency) return [];
    if (Math.abs(later.value - reading.value) <= RESTATED_SHARE * Math.abs(reading.value)) return [];
    const amount = later.value.toLocaleString("en-US", { maximumFractionDigits: 6 });
    return `${subject.name} ${period} ${metric} is ${amount} on page ${later.page} of ${next.reportType}`;
  });
  if (restated.length === 0) return undefined;
  return `Figures are as first reported, but a later report restates some (${listed(restated)}), so the trend may mislead.`;
}

/** Periods are set evenly along a chart's axis, which hides a year that is not among them. */
function skippedYears(cells: Cell[]): string | undefined {
  const periods = distinct(cells.map(({ period }) => period));
  const years = periods.map((period) => splitReportType(period).year);
  const kinds = distinct(periods.map((period) => splitReportType(period).period));
  if (kinds.length > 1 || periods.length < 3) return undefined;
  const first = Math.min(...years);
  const skipped = Array.from({ length: Math.max(...years) - first }, (_, at) => `${first + at}${kinds[0]}`).filter(
    (period) => !periods.includes(period),
  );
  if (skipped.length === 0) return undefined;
  const covered = skipped.filter((period) => cells.some(({ subject }) => reportsCovering(subject.reports, period)[0]));
  const remedy = covered.length > 0 ? ` Adding to 'reportTypes' fills in: ${listed(covered)}.` : "";
  return `Some years are skipped (${listed(skipped)}), so the periods are not evenly spaced.${remedy}`;
}

/** Why these figures may mislead when set side by side. */
export function warningsFor(cells: Cell[]): string[] {
  const filled = cells.filter((cell): cell is Filled => isValue(cell.reading));
  const found = [mixedLengths, differentYearEnds, severalCurrencies, restatements].map((check) => check(filled));
  return [...found, skippedYears(cells)].filter((warning) => warning !== undefined);
}
