/** Loads what a call needs of each company: its reports, their figures and any page counts. */
import type { Company } from "../core/company.ts";
import { displayName, type Script } from "../core/company-names.ts";
import { documentName, type StoredDocument } from "../core/document.ts";
import type { Figure } from "../core/figure.ts";
import { hasStaleAnalysis } from "../core/versions.ts";
import type { Env } from "../env.ts";
import type { CompanyDocuments } from "../library/catalog.ts";
import type { DocumentFigures } from "../library/figures.ts";
import { matchingPages } from "../search/matching-pages.ts";
import { isCurrent, type Report } from "./reports.ts";

/** A company in a result. */
export interface Subject {
  company: Company;
  /** Differs from that of every other company in the result. */
  name: string;
  /** Oldest first. */
  reports: Report[];
  /** The document behind each report, by id. */
  documents: Map<string, StoredDocument>;
}

export function toReport(document: StoredDocument, { figures, missing }: DocumentFigures): Report {
  const { id, reportType = "", kind, isBest, edition, periodEnd } = document;
  const byMetric = new Map<string, Figure[]>();
  for (const figure of figures) byMetric.get(figure.metric)?.push(figure) ?? byMetric.set(figure.metric, [figure]);
  return {
    id,
    name: documentName(document),
    reportType,
    kind,
    isBest,
    edition,
    periodEnd,
    isStale: hasStaleAnalysis(document),
    figures: byMetric,
    missing: new Map(missing.map((gap) => [gap.metric, gap])),
  };
}

/** Share classes and dual listings have one name, so theirs take the code. */
export function toSubjects(
  companies: CompanyDocuments[],
  figures: Map<number, DocumentFigures>,
  script?: Script,
): Subject[] {
  const names = companies.map(({ company }) => displayName(company, script));
  return companies.map(({ company, documents }, index) => {
    const name = names[index] as string;
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    return {
      company,
      name: isShared ? `${name} (${company.stockCode})` : name,
      reports: documents.map((document) => toReport(document, figures.get(document.copy) as DocumentFigures)),
      documents: new Map(documents.map((document) => [document.id, document])),
    };
  });
}

interface Wanted {
  /** Documents to read even if they are superseded. */
  ids: string[];
  /** Superseded earnings releases are read too, for the single quarters that they print. */
  withReleases?: boolean;
  script: Script;
}

/** Each company once, with its current reports and any others that are wanted. */
export function chooseSubjects(
  found: CompanyDocuments[],
  figures: Map<number, DocumentFigures>,
  { ids, withReleases = false, script }: Wanted,
): Subject[] {
  const byKey = new Map(found.map((each) => [`${each.company.market} ${each.company.stockCode}`, each]));
  const isWanted = (document: StoredDocument): boolean =>
    document.reportType !== undefined &&
    (isCurrent(document) || ids.includes(document.id) || (withReleases && document.kind === "earnings_release"));
  const companies = [...byKey.values()].map(({ company, documents }) => ({
    company,
    documents: documents.filter(isWanted),
  }));
  return toSubjects(companies, figures, script);
}

/** Notes on each report of these periods which of its pages match each keyword. */
export async function addMentions(env: Env, subjects: Subject[], keywords: string[], periods: string[]): Promise<void> {
  if (keywords.length === 0) return;
  const wanted = subjects.flatMap(({ reports, documents }) =>
    reports
      .filter((report) => periods.includes(report.reportType))
      .map((report) => ({ report, document: documents.get(report.id) as StoredDocument })),
  );
  const pages = await matchingPages(
    env,
    wanted.map(({ document }) => document),
    keywords,
  );
  for (const { report, document } of wanted) report.mentions = pages.get(document.copy);
}
