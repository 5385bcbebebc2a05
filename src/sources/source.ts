import type { Company } from "../core/company.ts";
import type { DocumentKind } from "../core/document.ts";
import { compareReportTypes, splitReportType } from "../core/identifiers.ts";
import type { Fault } from "../core/refusal.ts";

/** One downloaded file of a document. */
export interface Part {
  extension: string;
  bytes: Uint8Array;
}

/** A document that a source holds. */
export interface Filing {
  url: string;
  kind: DocumentKind;
  title?: string;
  /** Set when the source shows that this is not the period's first full text, or covers a change of year end. */
  edition?: "corrected" | "transition";
  /** Absent when the document has no period, or must say its period itself. */
  reportType?: string;
  /**
   * `stated`: the source gives the fiscal year. `likely`: it follows from the dates, and the document's own word wins.
   * `unsure`: issuers differ in what they call such a year, so the document must say.
   */
  certainty?: "stated" | "likely" | "unsure";
  periodEnd?: string;
  publishedOn: string;
  /** The document's files in reading order. */
  download(): Promise<Part[]>;
}

export type PeriodicFiling = Filing & { reportType: string };

/** Which of an issuer's documents are wanted. */
export interface FilingQuery {
  /** How many annual reports back. Not used when `publishedFrom` is given. */
  years: number;
  annualOnly?: boolean;
  /** The kinds wanted beside periodic reports. */
  kinds?: DocumentKind[];
  /** ISO dates, inclusive. */
  publishedFrom?: string;
  publishedTo?: string;
}

export interface Issuer {
  /** Every share class, which share the filings. */
  companies: Company[];
  /** What the query asked for: periodic reports, newest period first, and then the other kinds. */
  filings: Filing[];
  /** Set when the source holds less than was asked for. `isSevere` when it has no annual report at all. */
  shortfall?: Fault & { isSevere?: boolean };
}

export interface CompanyListSource {
  name: string;
  download(): Promise<Company[]>;
}

/** Where one market's documents and company lists come from. Whatever goes wrong at the service is a `Refusal`. */
export interface Source {
  /** A sentence or two on the source's terms of use, with their address. */
  terms: string;
  /** What the address of each of its documents starts with. */
  documentOrigin: string;
  companyLists: CompanyListSource[];
  findIssuer(stockCode: string, query: FilingQuery): Promise<Issuer>;
}

type DatedPeriod = Pick<PeriodicFiling, "reportType" | "publishedOn">;

export const isAnnual = ({ reportType }: Pick<Filing, "reportType">): boolean => reportType?.endsWith("a4") ?? false;

function isPublishedBetween({ publishedOn }: Pick<Filing, "publishedOn">, from?: string, to?: string): boolean {
  return publishedOn >= (from ?? publishedOn) && publishedOn <= (to ?? publishedOn);
}

/**
 * The first fiscal year of the latest `years` annual reports. It is counted from the issuer's newest report and not
 * from today, so that three years are three annual reports in any month. Undefined until there is an annual report.
 */
export function firstYear(reports: DatedPeriod[], { years, publishedTo }: FilingQuery): number | undefined {
  const annual = reports.filter((report) => isAnnual(report) && isPublishedBetween(report, undefined, publishedTo));
  const fiscalYears = annual.map(({ reportType }) => splitReportType(reportType).year);
  return fiscalYears.length > 0 ? Math.max(...fiscalYears) - years + 1 : undefined;
}

/** The first day of the span in which documents of the other kinds are wanted. */
export function firstDay(reports: DatedPeriod[], query: FilingQuery): string {
  const lastYear = Number((query.publishedTo ?? chinaDate(Date.now())).slice(0, 4));
  return query.publishedFrom ?? `${firstYear(reports, query) ?? lastYear - query.years}-01-01`;
}

/** Of all that a source lists, what the query asks for. */
export function selectFilings(reports: PeriodicFiling[], others: Filing[], query: FilingQuery): Filing[] {
  const { publishedFrom, publishedTo, annualOnly, kinds = [] } = query;
  const first = publishedFrom ? 0 : (firstYear(reports, query) ?? 0);
  const wantedReports = reports
    .filter((report) => isPublishedBetween(report, publishedFrom, publishedTo))
    .filter((report) => splitReportType(report.reportType).year >= first && (!annualOnly || isAnnual(report)))
    .sort((a, b) => compareReportTypes(b.reportType, a.reportType));
  const since = firstDay(reports, query);
  const wantedOthers = others
    .filter((filing) => kinds.includes(filing.kind) && isPublishedBetween(filing, since, publishedTo))
    .sort((a, b) => b.publishedOn.localeCompare(a.publishedOn));
  return [...wantedReports, ...wantedOthers];
}

/**
 * One report a period: the last published. Sources list the newest first. A text that follows an earlier one of its
 * period is a correction, whether or not its title says so.
 */
export function newestOfEach(
  reports: PeriodicFiling[],
  periodOf: (report: PeriodicFiling) => string | undefined,
): PeriodicFiling[] {
  const newest = new Map<string | undefined, PeriodicFiling>();
  for (const report of reports.toReversed().sort((a, b) => a.publishedOn.localeCompare(b.publishedOn))) {
    const earlier = newest.get(periodOf(report));
    const isCorrection = earlier && earlier.publishedOn < report.publishedOn;
    newest.set(periodOf(report), isCorrection ? { ...report, edition: report.edition ?? "corrected" } : report);
  }
  return [...newest.values()];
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
