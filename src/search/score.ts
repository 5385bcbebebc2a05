import type { KeywordEvidence, PageEvidence } from "./evidence.ts";
import { Place } from "./index/page-terms.ts";
import type { Mention } from "./mentions.ts";
import { Zone } from "./text/lines.ts";

/** What each kind of evidence is worth, where one mention of a keyword in prose is 1. */
export const WEIGHT = {
  wordsApart: 0.15,
  near: 0.6,
  equivalent: 0.7,
  /** The most that repeated mentions add, and that repeats of the keyword's single words add. */
  repeats: 1,
  words: 0.5,
  /** Added for standing in a heading or a row's label, or for being all of it. */
  heading: 0.4,
  wholeHeading: 0.7,
  row: 0.4,
  wholeRow: 0.7,
  /** Added to those where the page opens a chapter or belongs to a consolidated statement. */
  chapterTitle: 0.3,
  statementRow: 0.7,
  wholeStatementRow: 1.8,
  /** Outweighs all that a page can earn by mentioning the statement. */
  statementStart: 8,
  /** The share added on a keyword's best page, and fading fast below it: keywords often ask for different pages. */
  leading: 0.4,
  /** The share lost for mentioning fewer keywords than some other page does, at most. */
  coverage: 0.4,
  /** Factors: for each keyword more in one passage, and for a contents page. */
  together: 0.15,
  contents: 0.4,
} as const;

/** Keeps a common keyword worth something, so that covering it counts. */
const RARITY_FLOOR = 1.5;
/** As BM25's k1 and b. */
const SATURATION = 2;
const LENGTH_NORM = 0.75;

const TOGETHER_WITHIN = 40;

/** What a keyword is worth in the pages being searched. */
interface Worth {
  rarity: number;
  wordShares: number[];
  strengths: Record<Mention["kind"], number>;
}

export function rarityOf(pagesWith: number, pages: number): number {
  return RARITY_FLOOR + Math.log((pages + 1) / (pagesWith + 1));
}

function worthOf(evidence: KeywordEvidence[]): Worth {
  let mentioning = 0;
  const kinds = new Set<Mention["kind"]>();
  const pagesWithWord: number[] = [];
  for (const { mentions, matches, wordCounts } of evidence) {
    mentioning += mentions.length > 0 ? 1 : matches ? WEIGHT.wordsApart : 0;
    for (const { kind } of mentions) kinds.add(kind);
    wordCounts.forEach((count, word) => {
      pagesWithWord[word] = (pagesWithWord[word] ?? 0) + Math.min(count, 1);
    });
  }
  const wordRarities = pagesWithWord.map((count) => Math.log((evidence.length + 2) / (count + 1)));
  const total = wordRarities.reduce((sum, rarity) => sum + rarity, 0);
  return {
    rarity: rarityOf(mentioning, evidence.length),
    wordShares: wordRarities.map((rarity) => rarity / total),
    // Where the report never uses the keyword's own wording, its other wordings are the real thing.
    strengths: { literal: 1, equivalent: kinds.has("literal") ? WEIGHT.equivalent : 1, near: WEIGHT.near },
  };
}

function prominence({ place }: Mention, page: PageEvidence): number {
  const isWhole = (place & Place.opens) !== 0 && (place & Place.closes) !== 0;
  const zone = place & Place.zoneMask;
  if (zone === Zone.heading)
    return isWhole ? WEIGHT.wholeHeading + (page.startsChapter ? WEIGHT.chapterTitle : 0) : WEIGHT.heading;
  if (zone === Zone.row)
    return isWhole
      ? WEIGHT.wholeRow + (page.isStatement ? WEIGHT.wholeStatementRow : 0)
      : WEIGHT.row + (page.isStatement ? WEIGHT.statementRow : 0);
  return 0;
}

function keywordScore(evidence: KeywordEvidence, page: PageEvidence, worth: Worth, halfway: number): number {
  const saturated = (count: number): number => count / (count + halfway);
  let best = evidence.matches ? WEIGHT.wordsApart : 0;
  let count = 0;
  for (const mention of evidence.mentions) {
    const strength = worth.strengths[mention.kind];
    best = Math.max(best, strength * (1 + prominence(mention, page)));
    count += strength;
  }
  const words = evidence.wordCounts.reduce(
    (sum, times, word) => sum + (worth.wordShares[word] ?? 0) * saturated(times),
    0,
  );
  return (
    best +
    WEIGHT.repeats * saturated(count) +
    WEIGHT.words * words +
    (evidence.startsStatement ? WEIGHT.statementStart : 0)
  );
}

function keywordsMentioned({ keywords }: PageEvidence): number {
  return keywords.filter(({ mentions, startsStatement }) => mentions.length > 0 || startsStatement).length;
}

/** The most keywords that stand within one passage. */
function mostTogether({ keywords }: PageEvidence): number {
  const mentioned = keywords.filter(({ mentions }) => mentions.length > 0);
  if (mentioned.length < 2) return 1;
  const all = mentioned.flatMap(({ mentions }, keyword) => mentions.map(({ position }) => ({ position, keyword })));
  const lastSeen = mentioned.map(() => Number.NEGATIVE_INFINITY);
  let most = 1;
  for (const { position, keyword } of all.sort((a, b) => a.position - b.position)) {
    lastSeen[keyword] = position;
    most = Math.max(most, lastSeen.filter((seen) => position - seen <= TOGETHER_WITHIN).length);
  }
  return most;
}

export interface Scores {
  rarities: number[];
  /** One for each page, in order. */
  scores: number[];
}

/** Scores come from the searched pages alone, so they do not depend on what else a database holds. */
export function scorePages(pages: PageEvidence[]): Scores {
  const worths = (pages[0]?.keywords ?? []).map((_, at) =>
    worthOf(pages.map((page) => page.keywords[at] as KeywordEvidence)),
  );
  const meanLength = pages.reduce((sum, page) => sum + page.length, 0) / pages.length || 1;
  const halfways = pages.map((page) => SATURATION * (1 - LENGTH_NORM + (LENGTH_NORM * page.length) / meanLength));
  const sums = pages.map(() => 0);
  worths.forEach((worth, keyword) => {
    const scores = pages.map((page, at) =>
      keywordScore(page.keywords[keyword] as KeywordEvidence, page, worth, halfways[at] as number),
    );
    const best = scores.reduce((most, score) => Math.max(most, score), WEIGHT.wordsApart);
    scores.forEach((score, at) => {
      sums[at] = (sums[at] as number) + worth.rarity * score * (1 + WEIGHT.leading * (score / best) ** 4);
    });
  });
  const mostMentioned = pages.reduce((most, page) => Math.max(most, keywordsMentioned(page)), 1);
  const scores = pages.map((page, at) => {
    const coverage = 1 - WEIGHT.coverage * (1 - keywordsMentioned(page) / mostMentioned);
    const together = 1 + WEIGHT.together * (mostTogether(page) - 1);
    return (sums[at] as number) * coverage * together * (page.isContents ? WEIGHT.contents : 1);
  });
  return { rarities: worths.map(({ rarity }) => rarity), scores };
}
