import type { Market } from "../identifiers.ts";
import { BALANCE_LINES } from "./balance.ts";
import { CASH_FLOW_LINES } from "./cash-flow.ts";
import { INCOME_LINES } from "./income.ts";
import type { LineStatement, StatementLine } from "./line.ts";

const ALL_LINES = { ...INCOME_LINES, ...BALANCE_LINES, ...CASH_FLOW_LINES };

/** A standard metric that is read from a report and stored. Ratios are formulas over these. */
export type LineMetric = keyof typeof ALL_LINES;

export const STATEMENT_LINES: Record<LineMetric, StatementLine> = ALL_LINES;
export const LINE_METRICS = Object.keys(STATEMENT_LINES) as LineMetric[];

export function isLineMetric(name: string): name is LineMetric {
  return Object.hasOwn(STATEMENT_LINES, name);
}

/** Where a line is read. A mainland balance sheet prints only 货币资金, which includes cash that is not free to use. */
export function statementOf(metric: LineMetric, market: Market): LineStatement {
  return metric === "cash_and_equivalents" && market === "CN-A" ? "cash_flow" : STATEMENT_LINES[metric].statement;
}
