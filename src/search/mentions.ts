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
}

/** How many other terms may stand among a keyword's words for them to count as close. */
const NEAR_SLACK = 6;

/** Where a phrase starts, with its first term's place; it closes a label when its last term does. */
export function findPhrase(index: TermIndex, phrase: Phrase): Postings {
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

function findPart(index: TermIndex, part: Part): Postings {
  if (part.length === 1) return findPhrase(index, part[0] as Phrase);
  const all = part.flatMap((phrase) => findPhrase(index, phrase)).sort((a, b) => a - b);
  return all.filter((posting, at) => positionOf(posting) !== positionOf(all[at + 1] ?? -1));
}

/** Each run that holds all the parts within `span` terms, in any order. */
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

function spanOf(reading: Reading): number {
  return NEAR_SLACK + reading.reduce((sum, part) => sum + Math.max(2, part[0]?.length ?? 0), 0);
}

export interface Findings {
  /** Ascending, and never two for the same words. */
  mentions: Mention[];
  /** The postings of each part of each reading. */
  readings: Postings[][];
}

export function findKeyword(index: TermIndex, keyword: Keyword): Findings {
  const readings = keyword.readings.map((reading) => reading.map((part) => findPart(index, part)));
  let mentions: Mention[] = [];
  const add = (postings: Postings, kind: Mention["kind"], reach: number): void => {
    const merged: Mention[] = [];
    let cursor = 0;
    for (const posting of postings) {
      const position = positionOf(posting);
      while ((mentions[cursor]?.position ?? Number.POSITIVE_INFINITY) < position - reach)
        merged.push(mentions[cursor++] as Mention);
      const same = mentions[cursor];
      if (!same || same.position > position + reach) merged.push({ position, place: placeOf(posting), kind });
      // "Revenue" in the row "Total revenue" is the whole label, as the longer wording shows.
      else if (kind === "equivalent") same.place |= placeOf(posting) & ~Place.zoneMask;
    }
    mentions = merged.concat(mentions.slice(cursor));
  };

  add(findPhrase(index, keyword.literal), "literal", 0);
  if (keyword.concepts.length > 0)
    add(
      findPart(
        index,
        keyword.concepts.map((concept) => [concept]),
      ),
      "equivalent",
      2,
    );
  keyword.readings.forEach((reading, at) => {
    if (reading.length > 1) add(findNear(readings[at] as Postings[], spanOf(reading)), "near", spanOf(reading));
  });
  return { mentions, readings };
}
