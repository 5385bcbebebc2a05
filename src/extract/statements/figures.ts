import { type Analysis, STATEMENT_METRICS } from "../../core/analysis.ts";
import type { Figure } from "../../core/figure.ts";
import { type ReportKey, splitReportType } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { comparativePeriod, MONTHS_COVERED, type Source, sourceOf } from "../../core/periods.ts";
import type { Statements } from "../outline/statements.ts";
import { COLUMNS, type ColumnName } from "../tables/table.ts";
import { readFromRows, type Tables } from "./from-rows.ts";
import { readFromTags, type Tagged, taggedColumns } from "./from-tags.ts";
import { isFound, type Reading } from "./rows.ts";

const NAMES = {
  balance_sheet: "balance sheet",
  income_statement: "income statement",
  cash_flow: "cash flow statement",
};
type TaggedFigure = Figure & Tagged;

function periodOf(column: ColumnName, source: Source, reportType: string): string {
  return column === "own" ? reportType : comparativePeriod(source, reportType);
}

/** The figures that a filing's inline XBRL gives, where they stand in its statements. */
export function figuresFromTags(pages: Page[], statements: Statements, key: ReportKey): TaggedFigure[] {
  const months = MONTHS_COVERED[splitReportType(key.reportType).period];
  return (Object.keys(NAMES) as Source[]).flatMap((source) => {
    const section = statements[source];
    if (!section) return [];
    const facts = taggedColumns(pages, section, months);
    return STATEMENT_METRICS.filter((metric) => sourceOf(metric, key.market) === source).flatMap((metric) =>
      COLUMNS.flatMap((column) => {
        const tagged = readFromTags(metric, facts[column], section);
        return tagged ? { metric, period: periodOf(column, source, key.reportType), ...tagged } : [];
      }),
    );
  });
}

/** Tags win over rows, unless the concept is one that issuers also put on a part of the metric. */
function choose(tagged: Tagged | undefined, printed: Reading): Reading {
  if (!tagged) return printed;
  const { value, page, label, currency, mayBePart, hasOtherIncome } = tagged;
  if (!isFound(printed)) return mayBePart && printed.inParts ? printed : { value, page, label, currency };
  const sameRow = printed.label.includes(label) && !printed.inputs;
  if ((mayBePart || hasOtherIncome) && !sameRow) return printed;
  // The rows have the fuller label: "Basic" with the heading over it.
  return { value, page, label: sameRow ? printed.label : label, currency };
}

type Result = Pick<Analysis, "figures" | "missing">;

export function readFigures(pages: Page[], statements: Statements, tables: Tables, key: ReportKey): Result {
  const result: Result = { figures: [], missing: [] };
  const fromRows = readFromRows(tables, key.market);
  const fromTags = figuresFromTags(pages, statements, key);
  for (const metric of STATEMENT_METRICS) {
    const source = sourceOf(metric, key.market);
    const table = tables[source];
    if (!table) {
      result.missing.push({ metric, reason: `No consolidated ${NAMES[source]} was found in this report's text.` });
      continue;
    }
    const unread = table.problem && { reason: `The ${NAMES[source]} was not read: ${table.problem}.` };
    for (const column of COLUMNS) {
      const period = periodOf(column, source, key.reportType);
      const tagged = fromTags.find((figure) => figure.metric === metric && figure.period === period);
      const reading = choose(tagged, unread || fromRows[column].readings[metric]);
      if (isFound(reading)) {
        result.figures.push({ metric, period, ...reading, currency: reading.currency ?? (table.currency as string) });
      } else if (column === "own") {
        result.missing.push({ metric, reason: reading.reason, page: reading.page ?? table.page });
      }
    }
  }
  return result;
}
