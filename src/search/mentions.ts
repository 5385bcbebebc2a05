// Finds where a keyword stands in a document, from the postings of its terms.
import { Mark } from "./index/marks.ts";
import { Place } from "./index/page-terms.ts";
import { type Postings, placeOf, positionOf } from "./index/postings.ts";
import type { Keyword, Part, Phrase, Reading } from "./keyword.ts";

/** The postings of some terms, in a report or on one page. */
export type TermIndex = Map<string, Postings>;

export interface Mention {
  position: number;
  place: number;
  /** The keyword as typed, another wording of it, or its words close together. */
  kind: "literal" | "equivalent" | "near";
  /** The `Role` bits of its line. An index of glossary version 1 has none. */
  roles: number;
}

/** How many other terms may stand among a keyword's words for them to count as close. */
const NEAR_SLACK = 6;
/** In terms: "total net sales" starts two before the "sales" in it. */
const SAME_MENTION_WITHIN = 2;

/** Where a phrase starts. Each posting has the place of the first term, and the `closes` bit of the last. */
function findPhrase(index: TermIndex, phrase: Phrase): Postings {
  let starts = index.get(phrase[0] as string) ?? [];
  for (let distance = 1; distance < phrase.length && starts.length > 0; distance++) {
    const next = index.get(phrase[distance] as string) ?? [];
    const kept: Postings = [];
    let cursor = 0;
    for (const start of starts) {
      const wanted = (positionOf(start) + distance) * Place.range;
      while (cursor < next.length && (next[cursor] as number) < wanted) cursor++;
      const place = (next[cursor] ?? Number.POSITIVE_INFINITY) - wanted;
      if (place < Place.range) kept.push(start - (placeOf(start) & Place.closes) + (place & Place.closes));
    }
    starts = kept;
  }
  return starts;
}

/** Where any of a part's phrases starts, each position once. */
function findPart(index: TermIndex, part: Part): Postings {
  if (part.length === 1) return findPhrase(index, part[0] as Phrase);
  const all = part.flatMap((phrase) => findPhrase(index, phrase)).sort((a, b) => a - b);
  return all.filter((posting, at) => positionOf(posting) !== positionOf(all[at + 1] ?? -1));
}

/** Where all the parts stand within `span` terms, in any order. Each part has a cursor, and the earliest one moves on. */
function findNear(parts: Postings[], span: number): Postings {
  const cursors = parts.map(() => 0);
  const runs: Postings = [];
  for (;;) {
    let first = Number.POSITIVE_INFINITY;
    let last = -1;
    let firstPart = 0;
    for (let part = 0; part < parts.length; part++) {
      const posting = parts[part]?.[cursors[part] as number];
      if (posting === undefined) return runs;
      if (posting < first) [first, firstPart] = [posting, part];
      last = Math.max(last, posting);
    }
    const isRun = positionOf(last) - positionOf(first) <= span;
    if (isRun) {
      const isInOneZone = (first & Place.zoneMask) === (last & Place.zoneMask);
      const place = isInOneZone ? (placeOf(first) & ~Place.closes) | (placeOf(last) & Place.closes) : 0;
      runs.push(first - placeOf(first) + place);
    }
    for (let part = 0; part < parts.length; part++)
      if (isRun || part === firstPart) cursors[part] = (cursors[part] as number) + 1;
  }
}

/** How many terms a reading's words may spread over. A part counts as two at least, since its other wordings may be longer. */
function spanOf(reading: Reading): number {
  return NEAR_SLACK + reading.reduce((sum, part) => sum + Math.max(2, part[0]?.length ?? 0), 0);
}

/** Gives each mention the roles of the last change before it. */
function addRoles(mentions: Mention[], changes: Postings): void {
  let next = 0;
  let roles = 0;
  for (const mention of mentions) {
    for (; next < changes.length && positionOf(changes[next] as number) <= mention.position; next++)
      roles = placeOf(changes[next] as number);
    mention.roles = roles;
  }
}

export interface Findings {
  /** Ascending, and never two for the same words. */
  mentions: Mention[];
  /** The postings of each part of each reading. */
  readings: Postings[][];
}

/** Merges new postings into the mentions. One within `reach` terms of a known mention is the same mention. */
function withMentions(known: Mention[], postings: Postings, kind: Mention["kind"], reach: number): Mention[] {
  const merged: Mention[] = [];
  let cursor = 0;
  for (const posting of postings) {
    const position = positionOf(posting);
    while ((known[cursor]?.position ?? Number.POSITIVE_INFINITY) < position - reach)
      merged.push(known[cursor++] as Mention);
    const same = known[cursor];
    if (!same || same.position > position + reach) merged.push({ position, place: placeOf(posting), kind, roles: 0 });
    // "Sales" is only part of the label "Net sales", but the glossary knows the whole label as the same thing.
    else if (kind === "equivalent") same.place |= placeOf(posting) & ~Place.zoneMask;
  }
  return merged.concat(known.slice(cursor));
}

export function findKeyword(index: TermIndex, keyword: Keyword): Findings {
  const readings = keyword.readings.map((reading) => reading.map((part) => findPart(index, part)));
  const conceptPhrases = keyword.concepts.map((concept) => [concept]);
  let mentions = withMentions([], findPhrase(index, keyword.literal), "literal", 0);
  mentions = withMentions(mentions, findPart(index, conceptPhrases), "equivalent", SAME_MENTION_WITHIN);
  keyword.readings.forEach((reading, at) => {
    if (reading.length === 1) return;
    const span = spanOf(reading);
    mentions = withMentions(mentions, findNear(readings[at] as Postings[], span), "near", span);
  });
  addRoles(mentions, index.get(Mark.roles) ?? []);
  return { mentions, readings };
}
