import type { StatementMetric } from "./analysis.ts";
import { type Market, PERIODS, type Period, splitReportType } from "./identifiers.ts";

export const MONTHS_COVERED: Record<Period, number> = { q1: 3, h2: 6, q3: 9, a4: 12 };

/** The statement that a metric is read from. */
export type Source = "balance_sheet" | "income_statement" | "cash_flow";

export function sourceOf(metric: StatementMetric, market: Market): Source {
  if (metric === "cash_and_equivalents") return market === "CN-A" ? "cash_flow" : "balance_sheet";
  if (metric === "operating_cash_flow") return "cash_flow";
  return metric.startsWith("total_") ? "balance_sheet" : "income_statement";
}

export function yearBefore(reportType: string, years = 1): string {
  const { year, period } = splitReportType(reportType);
  return `${year - years}${period}`;
}

/** The last annual period that ended before this one: 2024a4 for 2025h2 and for 2025a4. */
export function yearEndBefore(reportType: string): string {
  return `${splitReportType(reportType).year - 1}a4`;
}

/** The period that ended three months earlier: 2025q1 for 2025h2, and 2024a4 for 2025q1. */
export function quarterBefore(reportType: string): string {
  const { year, period } = splitReportType(reportType);
  return period === "q1" ? `${year - 1}a4` : `${year}${PERIODS[PERIODS.indexOf(period) - 1]}`;
}

/** An interim balance sheet is compared with the last year end, everything else with the same period a year before. */
export function comparativePeriod(source: Source, reportType: string): string {
  return source === "balance_sheet" ? `${splitReportType(reportType).year - 1}a4` : yearBefore(reportType);
}
