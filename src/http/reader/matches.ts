import type { Span } from "../../core/citation.ts";
import type { StoredDocument } from "../../core/document.ts";
import type { Env } from "../../env.ts";
import { keywordSpans } from "../../search/highlights.ts";
import { isSearchable, readKeyword } from "../../search/keyword.ts";
import { searchReports } from "../../search/search.ts";

const MAX_MATCHES = 50;
/** In characters, around the first keyword. */
const LEAD_IN = 30;
const PASSAGE_LENGTH = 130;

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

/** The words around the first keyword in a page's fragment. */
function matchOn(page: number, text: string, keyword: string): Match {
  const spans = keywordSpans(text, [keyword]);
  const { row = 0, column = 0 } = spans[0] ?? {};
  const line = text.split("\n")[row] ?? "";
  const from = column > LEAD_IN ? column - LEAD_IN : 0;
  const opening = from > 0 ? "…" : "";
  const closing = line.length > from + PASSAGE_LENGTH ? "…" : "";
  return {
    page,
    passage: `${opening}${line.slice(from, from + PASSAGE_LENGTH).toWellFormed()}${closing}`,
    spans: spans
      .filter((span) => span.row === row)
      .map((span) => ({ ...span, column: span.column - from + opening.length })),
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
