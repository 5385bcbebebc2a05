import type { Span } from "../../core/citation.ts";
import type { StoredDocument } from "../../core/document.ts";
import type { Env } from "../../env.ts";
import { keywordSpans } from "../../search/highlights.ts";
import { isSearchable, readKeyword } from "../../search/keyword.ts";
import { searchReports } from "../../search/search.ts";

const MAX_MATCHES = 50;
/** In characters, around the first keyword. */
const LEAD_IN = 30;
const PASSAGE_LENGTH = 100;

export interface Match {
  page: number;
  passage: string;
  /** The keywords, by their place in the passage. */
  spans: Span[];
}

/** What a search within a document found. */
export interface Matches {
  total: number;
  /** The best of them, in the order of the document. */
  pages: Match[];
}

/** The words around the first keyword in a page's fragment, on one line. */
function matchOn(page: number, fragment: string, keyword: string): Match {
  const text = fragment.replace(/\s+/g, " ");
  const spans = keywordSpans(text, [keyword]);
  const column = spans[0]?.column ?? 0;
  const lead = text.slice(Math.max(0, column - LEAD_IN), column);
  // A passage that starts within the fragment starts at a whole word.
  const from = column > LEAD_IN ? column - lead.length + lead.indexOf(" ") + 1 : 0;
  const opening = from > 0 ? "…" : "";
  const closing = text.length > from + PASSAGE_LENGTH ? "…" : "";
  return {
    page,
    passage: `${opening}${text.slice(from, from + PASSAGE_LENGTH).toWellFormed()}${closing}`,
    spans: spans.map((span) => ({ ...span, column: span.column - from + opening.length })),
  };
}

/** Searches one document as `financialKeywordSearch` does for one keyword. */
export async function findMatches(env: Env, document: StoredDocument, keyword: string): Promise<Matches> {
  if (!isSearchable(keyword)) return { total: 0, pages: [] };
  const { id, market, stockCode, pageCount } = document;
  const query = { keywords: [readKeyword(keyword)], needed: 1, pageMin: 1, pageMax: pageCount };
  const scope = { market, stockCode, filter: { names: [id] } };
  const { fragments, pagesMatching } = await searchReports(env, scope, query, MAX_MATCHES);
  const pages = fragments.map(({ page, content }) => matchOn(page, content, keyword)).sort((a, b) => a.page - b.page);
  return { total: pagesMatching[0] ?? 0, pages };
}
