import type { Span } from "../core/citation.ts";
import { CELL_SEPARATOR } from "../core/page.ts";
import { eachWordingAt } from "./glossary/concepts.ts";
import { readPageTerms, readTermOffsets } from "./index/page-terms.ts";
import { isSearchable, type Keyword, type Part, readKeyword } from "./keyword.ts";
import { type Line, readLines } from "./text/lines.ts";
import { eachPrintedTerm } from "./text/terms.ts";

/** The positions of the page's terms at which any of these phrases, or any wording of these concepts, stands. */
function positionsOf(terms: string[], phrases: Part): number[] {
  const positions: number[] = [];
  const concepts = new Set(phrases.filter((phrase) => phrase.length === 1).flat());
  const add = (start: number, end: number): void => {
    for (let position = start; position < end; position++) positions.push(position);
  };
  for (let start = 0; start < terms.length; start++) {
    for (const phrase of phrases) {
      if (phrase.every((term, distance) => terms[start + distance] === term)) add(start, start + phrase.length);
    }
    eachWordingAt(terms, start, (named, end) => {
      if (named.some((concept) => concepts.has(concept))) add(start, end);
    });
  }
  return positions;
}

/** The keyword as a whole where the page prints it. Otherwise its words, when the page has them all. */
function keywordPositions(terms: string[], { literal, concepts, readings }: Keyword): number[] {
  const whole = positionsOf(terms, [literal, ...concepts.map((concept) => [concept])]);
  if (whole.length > 0) return whole;
  const found = readings.map((reading) => reading.map((part) => positionsOf(terms, part)));
  return found.find((parts) => parts.every((positions) => positions.length > 0))?.flat() ?? [];
}

/** Joins the lit terms of a line that stand next to each other in one cell. */
function spansOfLine({ text, offset }: Line, row: number, litOffsets: Set<number>): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  eachPrintedTerm(text, (printed, column) => {
    if (!litOffsets.has(offset + column)) {
      open = undefined;
    } else if (open && !text.slice(open.column + open.length, column).includes(CELL_SEPARATOR)) {
      open.length = column + printed.length - open.column;
    } else {
      open = { row, column, length: printed.length };
      spans.push(open);
    }
  });
  return spans;
}

/** Where a page prints these keywords, found as search finds them: folded, in other wordings and across lines. */
export function keywordSpans(pageText: string, keywords: string[]): Span[] {
  const sought = keywords.filter(isSearchable).map(readKeyword);
  if (sought.length === 0) return [];
  const lines = readLines(pageText);
  const { terms } = readPageTerms(lines);
  const offsets = readTermOffsets(lines, terms.length);
  const positions = sought.flatMap((keyword) => keywordPositions(terms, keyword));
  const litOffsets = new Set(positions.map((position) => offsets[position] as number));
  return lines.flatMap((line, row) => spansOfLine(line, row, litOffsets));
}
