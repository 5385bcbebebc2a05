import { PERIODS, type Period, splitReportType } from "./identifiers.ts";

export const MONTHS_COVERED: Record<Period, number> = { q1: 3, h2: 6, q3: 9, a4: 12 };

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
