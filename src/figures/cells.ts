import { displayName, type Script } from "../core/company-names.ts";
import { compareReportTypes, splitReportType } from "../core/identifiers.ts";
import { refuse } from "../core/refusal.ts";
import type { Metric } from "./metrics.ts";
import type { CatalogReport, CompanyReports } from "./reading.ts";
import { type Reading, readMetric, reportsCovering } from "./reading.ts";

export interface Subject {
  stockCode: string;
  /** Differs from that of every other company in the call. */
  name: string;
  reports: CatalogReport[];
}

/** One metric of one company for one period. */
export interface Cell {
  subject: Subject;
  period: string;
  metric: Metric;
  reading: Reading;
}

export const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

/** Each company once. Share classes and dual listings have one name, so theirs take the code. */
export function subjectsOf(companies: CompanyReports[], script: Script): Subject[] {
  const byKey = new Map(companies.map((found) => [`${found.company.market} ${found.company.stockCode}`, found]));
  const subjects = [...byKey.values()].map(({ company, reports }) => ({
    stockCode: company.stockCode,
    name: displayName(company, script),
    reports,
  }));
  return subjects.map((subject) => {
    const isShared = subjects.some((other) => other !== subject && other.name === subject.name);
    return isShared ? { ...subject, name: `${subject.name} (${subject.stockCode})` } : subject;
  });
}

/** The periods asked for, in that order, or else the annual reports. Refuses when there is nothing to read for any. */
export function choosePeriods(subjects: Subject[], asked: string[]): string[] {
  const loaded = distinct(subjects.flatMap(({ reports }) => reports.map((report) => report.reportType)));
  loaded.sort(compareReportTypes);
  const periods = asked.length > 0 ? distinct(asked) : loaded.filter((type) => splitReportType(type).period === "a4");
  if (periods.some((period) => subjects.some(({ reports }) => reportsCovering(reports, period).length > 0))) {
    return periods;
  }
  const whose = subjects.map(({ name }) => name).join(" or ");
  refuse(
    asked.length > 0
      ? `Parameter 'reportTypes' has ${periods.join(", ")}, which no loaded report of ${whose} covers.`
      : `No annual report of ${whose} is loaded, and 'reportTypes' defaults to those.`,
    `Set 'reportTypes' to some that are loaded: ${loaded.join(", ")}.`,
  );
}

export function readCells(subjects: Subject[], periods: string[], metrics: Metric[]): Cell[] {
  return subjects.flatMap((subject) =>
    periods.flatMap((period) =>
      metrics.map((metric) => ({ subject, period, metric, reading: readMetric(subject.reports, metric, period) })),
    ),
  );
}
