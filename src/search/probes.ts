import { Mark } from "./index/marks.ts";
import type { Keyword, Part } from "./keyword.ts";

/** The FTS5 expressions of a cross-company search, and the bit that each sets on the pages it matches. */
export interface Probes {
  expressions: string[];
  keywords: { matches: number; phrase: number; label: number; startsStatement: number }[];
  contents: number;
}

// A term never holds a quote, so no keyword can reach FTS5's own syntax.
const anyOf = (part: Part): string => `(${part.map((phrase) => `"${phrase.join(" ")}"`).join(" OR ")})`;

/** A concept is indexed wherever one of its wordings stands, so it finds the literal phrase too, and for less. */
const asPhrase = ({ concepts, literal }: Keyword): string =>
  anyOf(concepts.length > 0 ? concepts.map((concept) => [concept]) : [literal]);

const asStatementStart = ({ statementMarks }: Keyword): string => anyOf(statementMarks.map((mark) => [mark]));

function asMatch(keyword: Keyword): string {
  const readings = keyword.readings.map((reading) => `(${reading.map(anyOf).join(" AND ")})`);
  if (keyword.concepts.length === 0) return readings.join(" OR ");
  // The second reading is the glossary's, and the first adds nothing to it when it is the whole phrase.
  const [words, , ...others] = readings;
  const isWhole = words === `(${anyOf([keyword.literal])})`;
  return [...(isWhole ? [] : [words]), asPhrase(keyword), ...others].join(" OR ");
}

export function probesFor(keywords: Keyword[]): Probes {
  const expressions: string[] = [];
  const bitOf = (expression: string): number => {
    if (!expressions.includes(expression)) expressions.push(expression);
    return 1 << expressions.indexOf(expression);
  };
  const bits = keywords.map((keyword) => {
    const matches = bitOf(asMatch(keyword));
    return {
      matches,
      phrase: keyword.readings.every((reading) => reading.length === 1) ? matches : bitOf(asPhrase(keyword)),
      label: bitOf(`labels : ${asPhrase(keyword)}`),
      startsStatement: keyword.statementMarks.length > 0 ? bitOf(asStatementStart(keyword)) : 0,
    };
  });
  return { expressions, keywords: bits, contents: bitOf(anyOf([[Mark.contents]])) };
}

/**
 * Expressions for pages that few others can outrank, the narrower first: they have every keyword as a phrase, and one
 * as a heading or a row's label. The first keeps to the consolidated statements.
 */
export function outstandingPages(keywords: Keyword[]): string[] {
  const statements = keywords.filter(({ statementMarks }) => statementMarks.length > 0);
  const phrases = keywords.filter((keyword) => !statements.includes(keyword)).map(asPhrase);
  if (statements.length > 0) return [[...statements.map(asStatementStart), ...phrases].join(" AND ")];
  const labelled = [`labels : (${phrases.join(" OR ")})`, ...(phrases.length > 1 ? phrases : [])].join(" AND ");
  return [`"${Mark.statement}" AND ${labelled}`, `(${labelled}) NOT "${Mark.contents}"`];
}
