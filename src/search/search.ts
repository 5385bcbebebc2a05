import type { Company } from "../core/company.ts";
import { DOCUMENT_ID, documentTitle, type StoredDocument } from "../core/document.ts";
import type { Market } from "../core/identifiers.ts";
import type { PageText } from "../core/upload.ts";
import type { Env } from "../env.ts";
import { findCompanyDocuments } from "../library/catalog.ts";
import type { DocumentFilter } from "../library/document-rows.ts";
import { describeCopies } from "../library/documents.ts";
import { type CompanyRequest, CopyChanged, LookupError, retryIfCopyChanged } from "../library/lookup-error.ts";
import { type CompanyCopy, findCopies } from "../library/page-index.ts";
import { readPageTexts } from "../library/pages.ts";
import { fragmentCutter } from "./fragment/cut-fragment.ts";
import { Mark } from "./index/marks.ts";
import { readCompanyIndexes } from "./index/read-index.ts";
import { termsNeeded } from "./keyword.ts";
import { rankAcrossCompanies, rankManyOfCompany } from "./many/rank-many.ts";
import { type Query, type Ranking, rankPages } from "./rank.ts";

export interface Scope {
  /** A code or a name. Without it, every company is searched. */
  stockCode?: string;
  market?: Market;
  filter: DocumentFilter;
}

export interface Fragment {
  company: Company;
  document: StoredDocument;
  page: number;
  score: number;
  content: string;
}

export interface SearchResult {
  fragments: Fragment[];
  /** How many pages of the scope match. */
  total: number;
  /** For each keyword, how many pages of the scope match it. */
  pagesMatching: number[];
  documentsSearched: number;
  /** The first few searched documents that have pages with no readable text. */
  partlyUnreadable: StoredDocument[];
}

type NamedDocument = Pick<Fragment, "company" | "document">;
type ScopeRanking = Ranking<NamedDocument> & Pick<SearchResult, "documentsSearched" | "partlyUnreadable">;

/** Keeps a reply of pages and their tables well under D1's 2 MB. */
const PAGES_PER_READ = 50;
/** A company with more documents than this has its leading ones picked first. */
const MAX_DOCUMENTS_READ_IN_FULL = 32;
const MAX_UNREADABLE_NAMED = 3;

/** Ranks each of a company's documents from its own index. */
async function rankInFull(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter,
  query: Query,
): Promise<ScopeRanking> {
  const { company, indexes } = await readCompanyIndexes(env, request, filter, termsNeeded(query.keywords));
  const newestFirst = indexes.reverse().map(({ report, index }) => ({ report: { company, document: report }, index }));
  const partlyUnreadable = indexes.map(({ report }) => report).filter((document) => document.unreadablePages?.length);
  return {
    ...rankPages(newestFirst, query),
    documentsSearched: indexes.length,
    partlyUnreadable: partlyUnreadable.slice(0, MAX_UNREADABLE_NAMED),
  };
}

/** Keeps the first `size` hits, and reads the catalogue's entries for the documents that the result names. */
async function describe(
  env: Env,
  copies: CompanyCopy[],
  ranking: Ranking<CompanyCopy>,
  size: number,
): Promise<ScopeRanking> {
  const hits = ranking.hits.slice(0, size);
  const unreadable = copies.filter(({ hasUnreadablePages }) => hasUnreadablePages).slice(0, MAX_UNREADABLE_NAMED);
  const named = new Set([...hits.map(({ report }) => report), ...unreadable]);
  const entries = await describeCopies(
    env,
    [...named].map(({ copy }) => copy),
  );
  const entryOf = ({ copy }: CompanyCopy): NamedDocument => {
    const entry = entries.get(copy);
    if (!entry) throw new CopyChanged();
    return entry;
  };
  return {
    ...ranking,
    hits: hits.map((hit) => ({ ...hit, report: entryOf(hit.report) })),
    documentsSearched: copies.length,
    partlyUnreadable: unreadable.map((copy) => entryOf(copy).document).filter((each) => each.unreadablePages?.length),
  };
}

async function rankCompany(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter,
  query: Query,
  size: number,
): Promise<ScopeRanking> {
  if (filter.names) return rankInFull(env, request, filter, query);
  // An empty list of names finds the company and none of its documents, of which there may be thousands.
  const { company } = await findCompanyDocuments(env, request, { names: [] });
  const copies = await findCopies(env, filter, company);
  if (copies.length <= MAX_DOCUMENTS_READ_IN_FULL) return rankInFull(env, company, filter, query);
  const ranking = await describe(env, copies, await rankManyOfCompany(env, copies, query, size), size);
  // A document may be filed under another share class than the one asked for.
  return { ...ranking, hits: ranking.hits.map((hit) => ({ ...hit, report: { ...hit.report, company } })) };
}

async function rank(env: Env, { stockCode, market, filter }: Scope, query: Query, size: number): Promise<ScopeRanking> {
  if (stockCode !== undefined) return rankCompany(env, { stockCode, market }, filter, query, size);
  const documents = await findCopies(env, filter, { market });
  const [name, ...otherNames] = filter.names ?? [];
  if (name && documents.length === 0) throw new LookupError({ problem: "period not loaded", name, market });
  const isOnePeriod = name && otherNames.length === 0 && !DOCUMENT_ID.test(name);
  const marks = [...(isOnePeriod ? [Mark.reportType(name)] : []), ...(market ? [Mark.market(market)] : [])];
  return describe(env, documents, await rankAcrossCompanies(env, { documents, marks }, query, size), size);
}

/** The best `size` pages of the documents in a scope, each cut to a fragment. */
export function searchReports(env: Env, scope: Scope, query: Query, size: number): Promise<SearchResult> {
  return retryIfCopyChanged(async () => {
    const { hits, rarities, ...counts } = await rank(env, scope, query, size);
    const shown = hits.slice(0, size);
    const titles = shown.map(({ report }) => documentTitle(report.document));
    const cutNext = fragmentCutter(size, titles);
    const fragments: Fragment[] = [];
    for (let from = 0; from < shown.length; from += PAGES_PER_READ) {
      const batch = shown.slice(from, from + PAGES_PER_READ);
      const texts = await readPageTexts(
        env,
        batch.map(({ report, page }) => ({ document: report.document, page })),
      );
      batch.forEach(({ report, page, score, evidence }, at) => {
        const mentions = evidence?.keywords.map((keyword) =>
          keyword.mentions.map((mention) => ({ ...mention, position: mention.position - evidence.start })),
        );
        const sought = { keywords: query.keywords, rarities, mentions };
        const content = cutNext(texts[at] as PageText, sought);
        fragments.push({ ...report, page, score, content });
      });
    }
    return { fragments, ...counts };
  });
}
