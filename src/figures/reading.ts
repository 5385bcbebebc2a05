import type { StatementMetric } from "../core/analysis.ts";
import type { Company } from "../core/company.ts";
import type { StoredDocument } from "../core/document.ts";
import type { Figure } from "../core/figure.ts";
import { comparativePeriod, sourceOf, yearBefore } from "../core/periods.ts";
import type { DocumentFigures } from "../library/figures.ts";
import { isRatio, type Metric } from "./metrics.ts";
import { RATIOS, type Ratio } from "./ratios.ts";

export interface CatalogReport {
  reportType: string;
  header: StoredDocument;
  analysis: DocumentFigures;
}

export interface CompanyReports {
  company: Company;
  reports: CatalogReport[];
}

export interface PrintedRow {
  label: string;
  page: number;
  value: number;
  /** Set on a row of another period than the figure's. */
  period?: string;
}

export interface Value extends PrintedRow {
  /** Null for a percentage. */
  currency: string | null;
  /** Present when it is computed; `label` is then the formula. */
  inputs?: PrintedRow[];
  report: CatalogReport;
}

export interface Gap {
  reason: string;
  /** The page of `report` to read. */
  page?: number;
  report?: CatalogReport;
}

export type Reading = Value | Gap;

export const isValue = (reading: Reading): reading is Value => "value" in reading;

export function figureOf(report: CatalogReport, metric: Metric, period: string): Figure | undefined {
  return report.analysis.figures.find((figure) => figure.metric === metric && figure.period === period);
}

function readPrinted(report: CatalogReport, metric: StatementMetric, period: string): Reading {
  const figure = figureOf(report, metric, period);
  if (figure) {
    const { value, currency, page, label, inputs } = figure;
    return { value, currency, page, label, inputs, report };
  }
  const columns = [report.reportType, comparativePeriod(sourceOf(metric, report.header.market), report.reportType)];
  if (!columns.includes(period))
    return { reason: `The ${report.reportType} report gives ${metric} only for ${columns.join(" and ")}.` };
  const missing = report.analysis.missing.find((entry) => entry.metric === metric);
  if (missing) return { reason: missing.reason, page: missing.page, report };
  return {
    reason: `The ${report.reportType} report gives no readable ${metric} for ${period}.`,
    page: figureOf(report, metric, report.reportType)?.page,
    report,
  };
}

const rowsOf = ({ inputs, label, page, value }: Value): PrintedRow[] => inputs ?? [{ label, page, value }];

/** Both inputs come from one report, so a restatement or a change of currency never stands between them. */
function readRatio(report: CatalogReport, ratio: Ratio, period: string): Reading {
  const basePeriod = ratio.againstYearBefore ? yearBefore(period) : period;
  const subject = readPrinted(report, ratio.subject, period);
  const base = readPrinted(report, ratio.base, basePeriod);
  if (!isValue(subject)) return { ...subject, reason: `It needs ${ratio.subject}. ${subject.reason}` };
  if (!isValue(base)) return { ...base, reason: `It needs ${ratio.base} for ${basePeriod}. ${base.reason}` };
  const gap = (reason: string): Gap => ({ reason, page: base.page, report });
  if (subject.currency !== base.currency) return gap(`Its inputs are in ${subject.currency} and ${base.currency}.`);
  if (base.value <= 0) {
    const amount = `${base.value.toLocaleString("en-US")} ${base.currency}`;
    return gap(`Its base, ${ratio.base} for ${basePeriod}, is ${amount}: a percentage of zero or less has no meaning.`);
  }
  // Liabilities that were worked out already cite total assets.
  const cited = ({ label }: PrintedRow): boolean => rowsOf(subject).some((row) => row.label === label);
  const baseRows = ratio.againstYearBefore
    ? rowsOf(base).map((row) => ({ ...row, period: basePeriod }))
    : rowsOf(base).filter((row) => !cited(row));
  return {
    value: Number((100 * ratio.fraction(subject.value, base.value)).toFixed(2)),
    currency: null,
    page: subject.page,
    label: ratio.formula,
    inputs: [...rowsOf(subject), ...baseRows],
    report,
  };
}

/** The period's own report; without one, those that print it as a comparative, the same kind of report first. */
export function reportsCovering(reports: CatalogReport[], period: string): CatalogReport[] {
  const own = reports.find((report) => report.reportType === period);
  if (own) return [own];
  const isSameKind = (report: CatalogReport): number => Number(yearBefore(report.reportType) === period);
  return reports
    .filter((report) => report.analysis.figures.some((figure) => figure.period === period))
    .sort((a, b) => isSameKind(b) - isSameKind(a));
}

/** One metric of one company for one period, or why there is none. */
export function readMetric(reports: CatalogReport[], metric: Metric, period: string): Reading {
  const readings = reportsCovering(reports, period).map((report) =>
    isRatio(metric) ? readRatio(report, RATIOS[metric], period) : readPrinted(report, metric, period),
  );
  const reading = readings.find(isValue) ?? readings.find(({ page }) => page) ?? readings[0];
  if (reading && (isValue(reading) || reading.report?.reportType === period)) return reading;
  const detail = reading?.reason ?? `Loaded: ${reports.map((report) => report.reportType).join(", ")}.`;
  return { ...reading, reason: `The ${period} report is not loaded. ${detail}` };
}
