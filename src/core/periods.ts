import type { StatementMetric } from "./analysis.ts";
import { type Market, type Period, splitReportType } from "./identifiers.ts";

export const MONTHS_COVERED: Record<Period, number> = { q1: 3, h2: 6, q3: 9, a4: 12 };

/** The statement that a metric is read from. */
export type Source = "balance_sheet" | "income_statement" | "cash_flow";

export function sourceOf(metric: StatementMetric, market: Market): Source {
  if (metric === "cash_and_equivalents") return market === "CN-A" ? "cash_flow" : "balance_sheet";
  if (metric === "operating_cash_flow") return "cash_flow";
  return metric.startsWith("total_") ? "balance_sheet" : "income_statement";
}

export function yearBefore(reportType: string): string {
  const { year, period } = splitReportType(reportType);
  return `${year - 1}${period}`;
}

/** An interim balance sheet is compared with the last year end, everything else with the same period a year before. */
export function comparativePeriod(source: Source, reportType: string): string {
  return source === "balance_sheet" ? `${splitReportType(reportType).year - 1}a4` : yearBefore(reportType);
}
