import { Role } from "../index/line-roles.ts";
import { eachOccurrence, isWholeLabel, Place, readPageTerms, readTermOffsets } from "../index/page-terms.ts";
import { positionOf, toPosting } from "../index/postings.ts";
import { type Keyword, termsNeeded } from "../keyword.ts";
import { findKeyword, type Mention, type TermIndex } from "../mentions.ts";
import { WEIGHT } from "../score.ts";
import { type Line, Zone } from "../text/lines.ts";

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

/** How many anchors on either side are looked at for other keywords, and the share that each such keyword adds. */
const NEIGHBOURS = 8;
const NEIGHBOUR_BONUS = 0.3;
/** Shared among all the places of one of a keyword's words, so that the rarest word weighs most. */
const LONE_WORD_WEIGHT = 0.2;

/** A row shows more than a heading, a heading more than prose, and a whole label more than a part of one. */
function weightOf({ place, kind, roles }: Mention): number {
  const zone = place & Place.zoneMask;
  const prominence = (isWholeLabel(place) ? 0.4 : 0) + (zone === Zone.row ? 0.3 : zone === Zone.heading ? 0.2 : 0);
  const isAside = roles & (Role.noSubstance | Role.otherEntity);
  return (kind === "near" ? WEIGHT.near : 1) * (isAside ? WEIGHT.aside : 1) * (1 + prominence);
}

type Spot = [position: number, weight: number];

const spotsOf = (mentions: Mention[]): Spot[] => mentions.map((mention) => [mention.position, weightOf(mention)]);

/** Finds the keywords in a page's own text. Where a keyword's words only stand apart, each of them is a spot. */
function searchPage(lines: Line[], keywords: Keyword[]): Spot[][] {
  const index: TermIndex = new Map(termsNeeded(keywords).map((term) => [term, []]));
  eachOccurrence(readPageTerms(lines), (term, position, place) => index.get(term)?.push(toPosting(position, place)));
  return keywords.map((keyword) => {
    const { mentions, readings } = findKeyword(index, keyword);
    if (mentions.length > 0) return spotsOf(mentions);
    // Each reading is one way to split the keyword into words. Take the first whose words are all on the page.
    const words = readings.find((parts) => parts.every((postings) => postings.length > 0)) ?? [];
    return words.flatMap((postings) =>
      postings.map((posting): Spot => [positionOf(posting), LONE_WORD_WEIGHT / postings.length]),
    );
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
      .slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1)
      .filter((other) => other.keyword !== anchor.keyword && Math.abs(other.offset - anchor.offset) < reach);
    const value = anchor.weight * (1 + NEIGHBOUR_BONUS * new Set(around.map(({ keyword }) => keyword)).size);
    if (value > (best.get(anchor.keyword)?.value ?? 0)) best.set(anchor.keyword, { anchor, value });
  });
  return [...best.values()].sort((a, b) => b.value - a.value).map(({ anchor }) => anchor);
}
