import type { DocumentKind } from "../core/document.ts";
import type { Figure, MissingFigure } from "../core/figure.ts";
import { yearBefore, yearEndBefore } from "../core/periods.ts";

/** A Map will do. A screen makes its figures only when they are asked for. */
export interface FiguresByMetric {
  get(metric: string): Figure[] | undefined;
  has(metric: string): boolean;
  values(): Iterable<Figure[]>;
}

/** A document that reports on a period, with those of its figures that a call needs. */
export interface Report {
  id: string;
  /** Its report type when it is the best document of its period, and otherwise its id. */
  name: string;
  reportType: string;
  kind: DocumentKind;
  isBest: boolean;
  edition?: string;
  periodEnd?: string;
  /** An earlier version of the analyser read it, so it may lack lines and rows that it prints. */
  isStale?: boolean;
  /** By metric, every period that it prints. */
  figures: FiguresByMetric;
  missing?: Map<string, MissingFigure>;
  /** By keyword, the pages that match it. */
  mentions?: Map<string, number[]>;
}

export const BASES = ["reported", "quarter", "ttm"] as const;
export type Basis = (typeof BASES)[number];

/** One company's reports, oldest first, and which printing of a figure is wanted. */
export interface CompanyReports {
  reports: Report[];
  restated: boolean;
}

/** A summary or an earnings release stands in for its period only until the full report is loaded. */
export const isProvisional = (report: Report): boolean => report.kind !== "periodic_report";

/** Editions that a better one supersedes are read only when they are asked for. An amendment is a later printing. */
export const isCurrent = (report: Pick<Report, "isBest" | "edition">): boolean =>
  report.isBest || report.edition === "amendment";

export function ownReport(reports: Report[], period: string): Report | undefined {
  return reports.find((report) => report.isBest && report.reportType === period);
}

export function printsPeriod(report: Report, period: string): boolean {
  for (const figures of report.figures.values()) if (figures.some((figure) => figure.period === period)) return true;
  return false;
}

/** Whether a report's kind has a column for the period: the year before, or the last year end on a balance sheet. */
export function comparesWith({ reportType }: Report, period: string): boolean {
  return yearBefore(reportType) === period || yearEndBefore(reportType) === period;
}

/**
 * The reports to read a period from, in the order to try them.
 * As first reported, a full report has the last word on its own period. Without one, any that prints the period as a
 * comparative serves, the same kind of report a year later first.
 */
export function reportsCovering({ reports, restated }: CompanyReports, period: string): Report[] {
  const own = ownReport(reports, period);
  if (own && !restated && !isProvisional(own)) return [own];
  const covering = reports.filter((report) => report === own || (isCurrent(report) && printsPeriod(report, period)));
  if (restated) return covering.reverse();
  const rank = (report: Report): number => {
    if (report === own) return 0;
    const isYearLater = yearBefore(report.reportType) === period;
    if (isProvisional(report)) return isYearLater ? 3 : 4;
    return isYearLater ? 1 : 2;
  };
  return covering.sort((a, b) => rank(a) - rank(b));
}

const KIND_NAMES: Partial<Record<DocumentKind, string>> = { summary: "summary", earnings_release: "earnings release" };

/** "2024a4 report" or "2024a4 summary". */
export function describeReport(report: Report): string {
  return `${report.reportType} ${KIND_NAMES[report.kind] ?? "report"}`;
}
