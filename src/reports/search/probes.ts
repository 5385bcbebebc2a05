import { Mark } from "../index/marks.ts";
import type { Keyword, Part } from "./keyword.ts";

/** The FTS5 expressions of a cross-company search, and the bit that each sets on the pages it matches. */
export interface Probes {
  expressions: string[];
  keywords: { matches: number; phrase: number; label: number; startsStatement: number }[];
  contents: number;
}

// A term never holds a quote, so no keyword can reach FTS5's own syntax.
const anyOf = (part: Part): string => `(${part.map((phrase) => `"${phrase.join(" ")}"`).join(" OR ")})`;

export function probesFor(keywords: Keyword[], scopeMarks: string[]): Probes {
  const bodies: string[] = [];
  const bitOf = (body: string): number => {
    if (!bodies.includes(body)) bodies.push(body);
    return 1 << bodies.indexOf(body);
  };
  const bits = keywords.map(({ readings, literal, concepts, statementMarks }) => {
    // A concept is indexed wherever one of its wordings stands, so it finds the literal phrase too, and for less.
    const asPhrase = anyOf(concepts.length > 0 ? concepts.map((concept) => [concept]) : [literal]);
    const cheapest = (part: Part): string =>
      anyOf(concepts.length > 0 && part[0]?.[0] === literal[0] && part.length > 1 ? part.slice(1) : part);
    const matches = bitOf(readings.map((reading) => `(${reading.map(cheapest).join(" AND ")})`).join(" OR "));
    return {
      matches,
      phrase: readings.every((reading) => reading.length === 1) ? matches : bitOf(asPhrase),
      label: bitOf(`labels : ${asPhrase}`),
      startsStatement: statementMarks.length > 0 ? bitOf(anyOf(statementMarks.map((mark) => [mark]))) : 0,
    };
  });
  const contents = bitOf(anyOf([[Mark.contents]]));
  const scope = scopeMarks.map((mark) => `"${mark}"`).join(" AND ");
  return { expressions: bodies.map((body) => `${scope} AND (${body})`), keywords: bits, contents };
}
