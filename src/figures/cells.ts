import { compareReportTypes } from "../core/identifiers.ts";
import { quarterBefore } from "../core/periods.ts";
import { type Entry, expressionOf } from "./entries.ts";
import { readExpression } from "./formula/evaluate.ts";
import type { Expression } from "./formula/expression.ts";
import { distinct } from "./printed.ts";
import { isValue, type Reading } from "./reading.ts";
import type { Basis } from "./reports.ts";
import type { Subject } from "./subjects.ts";

/** A period that was asked for, by its report type or by a document's id. */
export interface PeriodColumn {
  /** What the result calls it. */
  name: string;
  period: string;
  /** The one document to read it from. */
  documentId?: string;
}

/** One entry of one company for one period. */
export interface MetricCell {
  subject: Subject;
  column: PeriodColumn;
  entry: Entry;
  /** What the entry means for this company. */
  expression: Expression;
  reading: Reading;
}

export interface ReadingOptions {
  basis: Basis;
  /** Takes each figure as last reported, and not as first reported. */
  restated: boolean;
}

const DEFAULT_QUARTERS = 12;

export const columnOf = (period: string): PeriodColumn => ({ name: period, period });

/** The periods that any of the companies has a report for, oldest first. */
export function loadedPeriodsOf(subjects: Subject[]): string[] {
  const best = subjects.flatMap(({ reports }) => reports.filter((report) => report.isBest));
  return distinct(best.map((report) => report.reportType)).sort(compareReportTypes);
}

/** The annual reports, or on another basis the latest twelve quarters. Half-yearly reporters have only their halves. */
export function defaultPeriods(subjects: Subject[], basis: Basis): string[] {
  const loaded = loadedPeriodsOf(subjects);
  if (basis === "reported") return loaded.filter((period) => period.endsWith("a4"));
  const quarters = loaded.slice(-1);
  while (quarters[0] && quarters.length < DEFAULT_QUARTERS) quarters.unshift(quarterBefore(quarters[0]));
  const hasNoQuarterlyReports = !loaded.some((period) => period.includes("q"));
  const printsQuarters = subjects.some(({ reports }) =>
    reports.some(({ figures }) => [...figures.values()].flat().some((figure) => figure.isQuarter)),
  );
  const isHalfYearly = hasNoQuarterlyReports && !(basis === "quarter" && printsQuarters);
  return isHalfYearly ? quarters.filter((period) => !period.includes("q")) : quarters;
}

export function readCells(
  subjects: Subject[],
  columns: PeriodColumn[],
  entries: Entry[],
  readingOptions: ReadingOptions,
): MetricCell[] {
  return subjects.flatMap((subject) => {
    const company = { reports: subject.reports, restated: readingOptions.restated };
    const meanings = entries.map((entry) => ({ entry, expression: expressionOf(entry, subject.reports) }));
    return columns.flatMap((column) => {
      const from = subject.reports.find((report) => report.id === column.documentId);
      const read = (expression: Expression): Reading =>
        column.documentId && !from
          ? { kind: "gap", reason: `The document ${column.documentId} is another company's.`, cause: "not_loaded" }
          : readExpression(company, expression, column.period, readingOptions.basis, from);
      return meanings.map(({ entry, expression }) => ({
        subject,
        column,
        entry,
        expression,
        reading: read(expression),
      }));
    });
  });
}

/** Drops the default quarters before the first that has a figure. With no figure at all, the loaded ones say why. */
export function withoutEmptyStart(cells: MetricCell[], loaded: string[]): MetricCell[] {
  const filled = cells.filter(({ reading }) => isValue(reading)).map(({ column }) => column.period);
  const [first] = filled.sort(compareReportTypes);
  return cells.filter(({ column: { period } }) =>
    first ? compareReportTypes(period, first) >= 0 : loaded.includes(period),
  );
}
