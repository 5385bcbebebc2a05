import { eachOccurrence, Place, readPageTerms, readTermOffsets } from "./index/page-terms.ts";
import { positionOf } from "./index/postings.ts";
import { type Keyword, termsNeeded } from "./keyword.ts";
import { findKeyword, type Mention, type TermIndex } from "./mentions.ts";
import { type Line, Zone } from "./text/lines.ts";

/** A place in a page's text that shows a keyword. */
export interface Anchor {
  keyword: number;
  offset: number;
  weight: number;
}

export interface Sought {
  keywords: Keyword[];
  rarities: number[];
  /** Each keyword's mentions, counted from the page's first term, when ranking has found them already. */
  mentions?: Mention[][];
}

function weightOf({ place, kind }: Mention): number {
  const zone = place & Place.zoneMask;
  const whole = place & Place.opens && place & Place.closes ? 0.4 : 0;
  return (kind === "near" ? 0.6 : 1) * (1 + whole + (zone === Zone.row ? 0.3 : zone === Zone.heading ? 0.2 : 0));
}

type Spot = [position: number, weight: number];

const spotsOf = (mentions: Mention[]): Spot[] => mentions.map((mention) => [mention.position, weightOf(mention)]);

/** Indexes the one page. Where a keyword's words only stand apart, the rarest of them is the best spot. */
function searchPage(lines: Line[], keywords: Keyword[]): Spot[][] {
  const index: TermIndex = new Map(termsNeeded(keywords).map((term) => [term, []]));
  eachOccurrence(readPageTerms(lines), (term, position, place) =>
    index.get(term)?.push(position * Place.range + place),
  );
  return keywords.map((keyword) => {
    const { mentions, readings } = findKeyword(index, keyword);
    if (mentions.length > 0) return spotsOf(mentions);
    const words = readings.find((parts) => parts.every((postings) => postings.length > 0)) ?? [];
    return words.flatMap((postings) => postings.map((posting): Spot => [positionOf(posting), 0.2 / postings.length]));
  });
}

function findAnchors(lines: Line[], { keywords, rarities, mentions }: Sought): Anchor[] {
  const spots = mentions?.some((found) => found.length > 0) ? mentions.map(spotsOf) : searchPage(lines, keywords);
  const last = spots.flat().reduce((most, [position]) => Math.max(most, position), 0);
  const offsets = readTermOffsets(lines, last + 1);
  return spots.flatMap((ofKeyword, keyword) =>
    ofKeyword.map(([position, weight]) => ({
      keyword,
      offset: offsets[position] ?? 0,
      weight: weight * (rarities[keyword] ?? 1),
    })),
  );
}

/** Each keyword's best anchor, best first, preferring those with other keywords within `reach` characters. */
export function chooseAnchors(lines: Line[], sought: Sought, reach: number): Anchor[] {
  const best = new Map<number, { anchor: Anchor; value: number }>();
  const anchors = findAnchors(lines, sought).sort((a, b) => a.offset - b.offset);
  anchors.forEach((anchor, at) => {
    const around = anchors
      .slice(Math.max(0, at - 8), at + 9)
      .filter((other) => other.keyword !== anchor.keyword && Math.abs(other.offset - anchor.offset) < reach);
    const value = anchor.weight * (1 + 0.3 * new Set(around.map(({ keyword }) => keyword)).size);
    if (value > (best.get(anchor.keyword)?.value ?? 0)) best.set(anchor.keyword, { anchor, value });
  });
  return [...best.values()].sort((a, b) => b.value - a.value).map(({ anchor }) => anchor);
}
