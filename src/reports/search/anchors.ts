import { eachOccurrence, Place, readPageTerms } from "../index/page-terms.ts";
import { positionOf } from "../index/postings.ts";
import { type Line, Zone } from "../text/lines.ts";
import { type Keyword, termsNeeded } from "./keyword.ts";
import { findKeyword, type TermIndex } from "./mentions.ts";

/** A place in a page's text that shows a keyword. */
interface Anchor {
  keyword: number;
  offset: number;
  weight: number;
}

export function findAnchors(lines: Line[], keywords: Keyword[], rarities: number[]): Anchor[] {
  const page = readPageTerms(lines);
  const index: TermIndex = new Map(termsNeeded(keywords).map((term) => [term, []]));
  eachOccurrence(page, (term, position, place) => index.get(term)?.push(position * Place.range + place));
  return keywords.flatMap((keyword, at) => {
    const { mentions, readings } = findKeyword(index, keyword);
    const anchor = (position: number, weight: number): Anchor => ({
      keyword: at,
      offset: page.offsets[position] ?? 0,
      weight: weight * (rarities[at] ?? 1),
    });
    if (mentions.length === 0) {
      const words = readings.find((parts) => parts.every((postings) => postings.length > 0)) ?? [];
      return words.flatMap((postings) => postings.map((posting) => anchor(positionOf(posting), 0.2 / postings.length)));
    }
    return mentions.map(({ position, place, kind }) => {
      const zone = place & Place.zoneMask;
      const whole = place & Place.opens && place & Place.closes ? 0.4 : 0;
      return anchor(
        position,
        (kind === "near" ? 0.6 : 1) * (1 + whole + (zone === Zone.row ? 0.3 : zone === Zone.heading ? 0.2 : 0)),
      );
    });
  });
}

/** Each keyword's best anchor, best first, preferring those with other keywords around them. */
export function chooseAnchors(anchors: Anchor[], reach: number): Anchor[] {
  const best = new Map<number, { anchor: Anchor; value: number }>();
  anchors.sort((a, b) => a.offset - b.offset);
  anchors.forEach((anchor, at) => {
    const around = anchors
      .slice(Math.max(0, at - 8), at + 9)
      .filter((other) => other.keyword !== anchor.keyword && Math.abs(other.offset - anchor.offset) < reach);
    const value = anchor.weight * (1 + 0.3 * new Set(around.map(({ keyword }) => keyword)).size);
    if (value > (best.get(anchor.keyword)?.value ?? 0)) best.set(anchor.keyword, { anchor, value });
  });
  return [...best.values()].sort((a, b) => b.value - a.value).map(({ anchor }) => anchor);
}
