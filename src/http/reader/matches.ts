import type { Span } from "../../core/citation.ts";
import { keywordSpans } from "../../search/highlights.ts";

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

/** The words around the first keyword on a page. */
export function matchOn(page: number, text: string, keyword: string): Match {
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
