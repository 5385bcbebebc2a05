import type { Company } from "../../core/company.ts";
import type { StoredDocument } from "../../core/document.ts";
import type { Env } from "../../env.ts";
import type { DocumentFilter } from "../../library/document-rows.ts";
import { type CompanyRequest, CopyChanged } from "../../library/lookup-error.ts";
import { type IndexTerm, readCompanyPostings, readPostings, type StoredPostings } from "../../library/report-index.ts";
import type { HeldCopy } from "../../library/scoped-read.ts";
import type { TermIndex } from "../mentions.ts";
import { Mark } from "./marks.ts";
import { bucketOf, decodePostings } from "./postings.ts";

export interface IndexedReport<Report> {
  report: Report;
  index: TermIndex;
}

const withBuckets = (terms: string[]): IndexTerm[] => terms.map((term) => ({ bucket: bucketOf(term), term }));

function decode<Report extends HeldCopy>(
  reports: Report[],
  postings: StoredPostings,
  terms: string[],
): IndexedReport<Report>[] {
  return reports.map((report) => {
    const found = postings.get(report.copy) ?? {};
    const index: TermIndex = new Map(terms.map((term, at) => [term, decodePostings(found[at] ?? "")]));
    // Every page has this mark, so without it the copy's rows have gone.
    if (index.get(Mark.page)?.length !== report.pageCount) throw new CopyChanged();
    return { report, index };
  });
}

/** The postings of some terms in each of a company's documents that pass the filter. */
export async function readCompanyIndexes(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter,
  terms: string[],
): Promise<{ company: Company; indexes: IndexedReport<StoredDocument>[] }> {
  const { company, documents, postings } = await readCompanyPostings(env, request, filter, withBuckets(terms));
  return { company, indexes: decode(documents, postings, terms) };
}

export async function readIndexes<Report extends HeldCopy>(
  env: Env,
  reports: Report[],
  terms: string[],
): Promise<IndexedReport<Report>[]> {
  return decode(reports, await readPostings(env, reports, withBuckets(terms)), terms);
}
