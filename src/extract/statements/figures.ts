import type { Analysis } from "../../core/analysis.ts";
import type { Figure } from "../../core/figure.ts";
import type { Market } from "../../core/identifiers.ts";
import { LINE_METRICS, type LineMetric, STATEMENT_LINES, statementOf } from "../../core/metrics/index.ts";
import type { LineStatement } from "../../core/metrics/line.ts";
import { type ColumnPeriod, periodKey } from "./columns.ts";
import { type Readings, readLines, type StatementSet } from "./from-rows.ts";
import type { Tagged, TaggedColumn } from "./from-tags.ts";
import { readRowFigures } from "./row-figures.ts";
import { isFound, type Reading, type Withheld } from "./rows.ts";

const NAMES: Record<LineStatement, string> = {
  balance_sheet: "balance sheet",
  income_statement: "income statement",
  cash_flow: "cash flow statement",
  key_figures: "table of key figures",
};

/** Tags win over rows, unless the concept is one that issuers also put on a part of the metric. */
function choose(tagged: Tagged | undefined, printed: Reading | undefined): Reading | undefined {
  if (!tagged) return printed;
  const { mayBePart, hasOtherIncome, ...fact } = tagged;
  if (!isFound(printed)) return mayBePart && printed?.inParts ? printed : fact;
  const isSameRow = printed.page === fact.page && printed.row === fact.row;
  if ((mayBePart || hasOtherIncome) && !isSameRow) return printed;
  // The rows have the fuller label: "Basic" with the heading over it.
  return isSameRow ? { ...fact, label: printed.label } : fact;
}

/** Why a document's own period has no figure for a line that no row was even looked at for. */
function whyUnread(metric: LineMetric, statements: StatementSet, market: Market, isSummary: boolean): Withheld {
  const kind = statementOf(metric, market);
  if (kind === "key_figures") {
    const reason =
      market === "CN-A"
        ? "No table of key figures (主要会计数据) in this report gives it for this period."
        : "Only mainland reports print profit without non-recurring items as a standard line.";
    return { reason };
  }
  const statement = statements[kind];
  if (statement) return { reason: `The ${NAMES[kind]} was not read: ${statement.problem}.`, page: statement.page };
  return isSummary
    ? { reason: `This document prints only key figures, and no ${NAMES[kind]}. The full report has one.` }
    : { reason: `No consolidated ${NAMES[kind]} was found in this report's text.` };
}

export interface FigureSources {
  statements: StatementSet;
  tags: TaggedColumn[];
  keyFigures: Figure[];
}

/** Every standard line and every statement row, for each period that the document prints. */
export function findFigures(
  { statements, tags, keyFigures }: FigureSources,
  { market, reportType }: { market: Market; reportType: string },
): Pick<Analysis, "figures" | "missing"> {
  const periods = new Map<string, ColumnPeriod>([[reportType, { period: reportType }]]);
  const printedColumns = Object.values(statements).flatMap(({ columns }) => [...columns.values()]);
  for (const { period, isQuarter } of [...printedColumns, ...tags, ...keyFigures]) {
    const column = isQuarter ? { period, isQuarter } : { period };
    periods.set(periodKey(column), column);
  }
  const isSummary = Object.keys(statements).length === 0 && keyFigures.length > 0;
  const readPeriod = readLines(statements, market);
  const figures: Figure[] = [];
  const missing: Analysis["missing"] = [];
  for (const [key, period] of periods) {
    const readings: Readings = readPeriod(key);
    const tagged = tags.find((column) => periodKey(column) === key)?.lines;
    const isThisPeriod = (figure: Figure): boolean =>
      figure.period === period.period && figure.isQuarter === period.isQuarter;
    for (const metric of LINE_METRICS) {
      const { kind } = STATEMENT_LINES[metric];
      // The closing cash of a quarter's cash flow statement is the period's own balance.
      if (kind === "balance" && period.isQuarter) continue;
      const reading = choose(tagged?.[metric], readings[metric]);
      const keyFigure = keyFigures.find((figure) => figure.metric === metric && isThisPeriod(figure));
      if (isFound(reading))
        figures.push({ metric, ...period, ...reading, ...(kind === "per_share" && { isPerShare: true }) });
      else if (keyFigure) figures.push(keyFigure);
      else if (key === reportType) {
        const source = statementOf(metric, market);
        const { reason, page } = reading ?? whyUnread(metric, statements, market, isSummary);
        missing.push({
          metric,
          reason,
          page: page ?? (source === "key_figures" ? undefined : statements[source]?.page),
        });
      }
    }
  }
  return { figures: [...figures, ...readRowFigures(statements)], missing };
}
