/** From the `reportTypes` of a call to the periods of its result. */
import { DOCUMENT_ID, documentName, parseDocumentName } from "../../../core/document.ts";
import { compareReportTypes, parseFourthQuarter } from "../../../core/identifiers.ts";
import { yearBefore } from "../../../core/periods.ts";
import { type Fault, quote, refuse } from "../../../core/refusal.ts";
import type { Env } from "../../../env.ts";
import {
  columnOf,
  defaultPeriods,
  loadedPeriodsOf,
  type MetricCell,
  type PeriodColumn,
} from "../../../figures/cells.ts";
import { readExpression } from "../../../figures/formula/evaluate.ts";
import { distinct } from "../../../figures/printed.ts";
import { isValue } from "../../../figures/reading.ts";
import { type Basis, comparesWith, printsPeriod } from "../../../figures/reports.ts";
import type { Subject } from "../../../figures/subjects.ts";
import { howToLoad } from "../../explain-lookup.ts";

export const USE_A_REPORT_TYPE =
  "Use the fiscal year plus a4 (annual), h2 (half-year, or a US second quarter), q1 or q3. The fourth quarter is a4 with 'basis' quarter.";

const STALE_COLUMNS = "A report's third year is read once the server's operator has run `folio reanalyse`.";

/** On the other bases "2024q4" can only mean 2024a4. For the year to date it might be taken for three months. */
export function parsePeriod(text: string, basis: Basis = "reported"): string | undefined {
  return parseDocumentName(text) ?? (basis === "reported" ? undefined : parseFourthQuarter(text));
}

export function periodFaults(reportTypes: string[] = [], basis?: Basis): Fault[] {
  return reportTypes.flatMap((text, index) => {
    if (parsePeriod(text, basis)) return [];
    const error = `Parameter 'reportTypes' has the unknown value ${quote(text)} at index ${index}.`;
    return { error, suggestion: `${USE_A_REPORT_TYPE} Example: ["2024a4"]` };
  });
}

function toColumn(name: string, subjects: Subject[], suggestion: string): PeriodColumn {
  if (!DOCUMENT_ID.test(name)) return columnOf(name);
  const document = subjects.find(({ documents }) => documents.has(name))?.documents.get(name);
  if (document?.reportType) return { name: documentName(document), period: document.reportType, documentId: name };
  const whose = subjects.map((subject) => subject.name).join(" or ");
  refuse(
    `Parameter 'reportTypes' has ${name}, which is not a document of ${whose} that reports on a period.`,
    `${suggestion} getFinancialTable reads the tables of any document.`,
  );
}

/** The periods asked for, in that order, or else the default ones. Refuses when there is nothing to read for any. */
export function chooseColumns(env: Env, subjects: Subject[], asked: string[], basis: Basis): PeriodColumn[] {
  const loaded = loadedPeriodsOf(subjects);
  const suggestion =
    loaded.length > 0
      ? `Set 'reportTypes' to some that are loaded: ${loaded.join(", ")}.`
      : "listFinancialReports lists the documents that are loaded.";
  const names = asked.length > 0 ? asked : defaultPeriods(subjects, basis);
  const byName = new Map(
    names.map((name) => toColumn(name, subjects, suggestion)).map((column) => [column.name, column]),
  );
  const columns = [...byName.values()];
  const reports = subjects.flatMap((subject) => subject.reports);
  const isCovered = ({ period }: PeriodColumn): boolean =>
    reports.some(
      (report) => report.reportType === period || comparesWith(report, period) || printsPeriod(report, period),
    );
  if (columns.some(isCovered)) return columns;
  const whose = subjects.map(({ name }) => name).join(" or ");
  const advice = [
    suggestion,
    reports.some((report) => report.isStale) && STALE_COLUMNS,
    ...new Set(subjects.map(({ company }) => howToLoad(env, company.market))),
  ];
  refuse(
    asked.length > 0
      ? `Parameter 'reportTypes' has ${[...byName.keys()].join(", ")}, which no loaded report of ${whose} covers.`
      : `No annual report of ${whose} is loaded, and 'reportTypes' defaults to those.`,
    advice.filter(Boolean).join(" "),
  );
}

/** The years before these cells' first that comparative columns give a figure for, oldest first. */
export function earlierYears(cells: MetricCell[]): string[] {
  const [first = ""] = distinct(cells.map(({ column }) => column.period)).sort(compareReportTypes);
  const ofFirstYear = cells.filter(({ column }) => column.period === first);
  const hasFigure = (period: string): boolean =>
    ofFirstYear.some(
      ({ subject: { reports }, expression }) =>
        reports.some((report) => printsPeriod(report, period)) &&
        isValue(readExpression({ reports, restated: false }, expression, period, "reported")),
    );
  return [yearBefore(first, 2), yearBefore(first)].filter(hasFigure);
}
