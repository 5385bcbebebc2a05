import { type Analysis, STATEMENT_METRICS, type StatementMetric } from "../../../src/reports/analysis.ts";
import { type Market, type ReportKey, splitReportType } from "../../../src/reports/identifiers.ts";
import type { Page } from "../../../src/reports/page.ts";
import type { Statements } from "../outline/statements.ts";
import { MONTHS_COVERED } from "../table/periods.ts";
import { COLUMNS, type ColumnName } from "../table/table.ts";
import { readFromRows, type Tables } from "./from-rows.ts";
import { readFromTags, type Tagged, taggedColumns } from "./from-tags.ts";
import { isFound, type Reading } from "./rows.ts";

const NAMES = {
  balance_sheet: "balance sheet",
  income_statement: "income statement",
  cash_flow: "cash flow statement",
};
type Source = keyof typeof NAMES;

function sourceOf(metric: StatementMetric, market: Market): Source {
  if (metric === "cash_and_equivalents") return market === "CN-A" ? "cash_flow" : "balance_sheet";
  if (metric === "operating_cash_flow") return "cash_flow";
  return metric.startsWith("total_") ? "balance_sheet" : "income_statement";
}

/** An interim balance sheet is compared with the last year end, everything else with the same period a year before. */
function periodOf(column: ColumnName, source: Source, reportType: string): string {
  const { year, period } = splitReportType(reportType);
  return column === "own" ? reportType : `${year - 1}${source === "balance_sheet" ? "a4" : period}`;
}

/** Tags win over rows, unless the concept is one that issuers also put on a part of the metric. */
function choose(tagged: Tagged | undefined, printed: Reading): Reading {
  if (!tagged) return printed;
  const { figure, mayBePart } = tagged;
  if (
    mayBePart &&
    (isFound(printed) ? !printed.label.includes(figure.label) || Boolean(printed.inputs) : printed.inParts)
  )
    return printed;
  // The rows have the fuller label: "Basic" with the heading over it.
  const same = isFound(printed) && printed.value === figure.value && printed.page === figure.page && !printed.inputs;
  return same ? { ...figure, label: printed.label } : figure;
}

export function readFigures(
  pages: Page[],
  statements: Statements,
  tables: Tables,
  key: ReportKey,
): Pick<Analysis, "figures" | "missing"> {
  const result: Pick<Analysis, "figures" | "missing"> = { figures: [], missing: [] };
  const fromRows = readFromRows(tables, key.market);
  const months = MONTHS_COVERED[splitReportType(key.reportType).period];
  const tags = new Map(Object.values(statements).map((section) => [section, taggedColumns(pages, section, months)]));

  for (const metric of STATEMENT_METRICS) {
    const source = sourceOf(metric, key.market);
    const [section, table] = [statements[source], tables[source]];
    if (!section || !table) {
      result.missing.push({ metric, reason: `No consolidated ${NAMES[source]} was found in this report's text.` });
      continue;
    }
    for (const column of COLUMNS) {
      const printed = table.problem
        ? { reason: `The ${NAMES[source]} was not read: ${table.problem}.` }
        : fromRows[column].readings[metric];
      const reading = choose(readFromTags(metric, tags.get(section)?.[column] ?? [], section), printed);
      if (isFound(reading)) {
        const currency = reading.currency ?? (table.currency as string);
        result.figures.push({ metric, period: periodOf(column, source, key.reportType), ...reading, currency });
      } else if (column === "own") {
        result.missing.push({ metric, reason: reading.reason, page: reading.page ?? section.page });
      }
    }
  }
  return result;
}
