// The FTS5 expressions that a search of many documents runs. Each asks one yes-or-no question of every page.
import { Mark } from "../index/marks.ts";
import type { Keyword, Part } from "../keyword.ts";
import type { Query } from "../rank.ts";

/** The bit that each answer sets on a page. */
export interface KeywordBits {
  matches: number;
  /** The words stand together. */
  phrase: number;
  /** They are in a heading or a row's label. */
  label: number;
  /** 0 when the keyword names no statement. */
  startsStatement: number;
}

export interface Probes {
  expressions: string[];
  keywords: KeywordBits[];
  isContents: number;
  isStatement: number;
}

// A term never holds a quote, so no keyword can reach FTS5's own syntax.
const anyOf = (part: Part): string => `(${part.map((phrase) => `"${phrase.join(" ")}"`).join(" OR ")})`;

/** A concept is indexed wherever one of its wordings stands, so it finds the literal phrase too, and faster. */
const asPhrase = ({ concepts, literal }: Keyword): string =>
  anyOf(concepts.length > 0 ? concepts.map((concept) => [concept]) : [literal]);

const asStatementStart = ({ statementMarks }: Keyword): string => anyOf(statementMarks.map((mark) => [mark]));

function asMatch(keyword: Keyword): string {
  const readings = keyword.readings.map((reading) => `(${reading.map(anyOf).join(" AND ")})`);
  if (keyword.concepts.length === 0) return readings.join(" OR ");
  // The concept stands in for the glossary's reading, and for the keyword's own words when they are a single phrase.
  const [ownWords, , ...others] = readings;
  const isSinglePhrase = ownWords === `(${anyOf([keyword.literal])})`;
  return [...(isSinglePhrase ? [] : [ownWords]), asPhrase(keyword), ...others].join(" OR ");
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
  return {
    expressions,
    keywords: bits,
    isContents: bitOf(`"${Mark.contents}"`),
    isStatement: bitOf(`"${Mark.statement}"`),
  };
}

function atLeast(needed: number, expressions: string[]): string {
  if (needed === 1) return expressions.join(" OR ");
  if (needed === expressions.length) return expressions.join(" AND ");
  const [first, ...others] = expressions;
  return `(${first} AND (${atLeast(needed - 1, others)})) OR (${atLeast(needed, others)})`;
}

/** The expression for the pages that match enough of a query's keywords. */
export function matchExpression({ keywords, needed }: Query): string {
  return atLeast(
    needed,
    keywords.map((keyword) => `(${asMatch(keyword)})`),
  );
}

/**
 * Expressions for strong pages, which have every keyword as a phrase and one of them as a heading or a row's label.
 * The first asks for such a page in a consolidated statement, and the second for one anywhere.
 */
export function strongPageExpressions(keywords: Keyword[]): string[] {
  const statements = keywords.filter(({ statementMarks }) => statementMarks.length > 0);
  const phrases = keywords.filter((keyword) => !statements.includes(keyword)).map(asPhrase);
  if (statements.length > 0) return [[...statements.map(asStatementStart), ...phrases].join(" AND ")];
  const labelled = [`labels : (${phrases.join(" OR ")})`, ...(phrases.length > 1 ? phrases : [])].join(" AND ");
  return [`"${Mark.statement}" AND ${labelled}`, `(${labelled}) NOT "${Mark.contents}"`];
}
