import type { Company } from "../core/company.ts";
import { compareReportTypes, splitReportType } from "../core/identifiers.ts";

/** One downloaded file of a report. */
export interface Part {
  extension: string;
  bytes: Buffer;
}

/** The document that a source holds for one period. */
export interface Filing {
  url: string;
  reportType: string;
  /**
   * `stated`: the source gives the fiscal year. `likely`: it follows from the dates, and the document's own word wins.
   * `unsure`: issuers differ in what they call such a year, so the document must say.
   */
  certainty: "stated" | "likely" | "unsure";
  periodEnd?: string;
  publishedOn: string;
  /** The report's files in reading order. */
  download(): Promise<Part[]>;
}

export interface Issuer {
  /** Every share class, which share the filings. */
  companies: Company[];
  /** At least those of the years asked for, one a period. */
  filings: Filing[];
}

export interface CompanyListSource {
  name: string;
  download(): Promise<Company[]>;
}

/** Where one market's reports and company lists come from. Whatever goes wrong at the service is a `Refusal`. */
export interface Source {
  companyLists: CompanyListSource[];
  findIssuer(stockCode: string, years: number): Promise<Issuer>;
}

/**
 * The first fiscal year of the latest `years` annual reports. It is counted from the issuer's newest report and not
 * from today, so that three years are three annual reports in any month. Undefined until there is an annual report.
 */
export function firstYear(filings: Pick<Filing, "reportType">[], years: number): number | undefined {
  const annual = filings.map(({ reportType }) => splitReportType(reportType)).filter(({ period }) => period === "a4");
  return annual.length > 0 ? Math.max(...annual.map(({ year }) => year)) - years + 1 : undefined;
}

/** The latest `years` annual reports with the interim reports of those years and since, newest first. */
export function latestYears(filings: Filing[], years: number): Filing[] {
  const first = firstYear(filings, years) ?? 0;
  return filings
    .filter(({ reportType }) => splitReportType(reportType).year >= first)
    .sort((a, b) => compareReportTypes(b.reportType, a.reportType));
}

/** One filing a period: the last published, so that a corrected full text wins. Sources list the newest first. */
export function newestOfEach(filings: Filing[], periodOf: (filing: Filing) => string | undefined): Filing[] {
  const oldestFirst = filings.toReversed().sort((a, b) => a.publishedOn.localeCompare(b.publishedOn));
  return [...new Map(oldestFirst.map((filing) => [periodOf(filing), filing])).values()];
}

/** The day in China and Hong Kong, eight hours ahead of UTC all year. */
export function chinaDate(epochMilliseconds: number): string {
  return new Date(epochMilliseconds + 8 * 3_600_000).toISOString().slice(0, 10);
}

/** Asks for a list once a run, however many companies need it. */
export function once<T>(get: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () => (result ??= get());
}
