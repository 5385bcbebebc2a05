// Scores pages from what they show of each keyword: how it is worded, where it stands, and how often.
import type { KeywordEvidence, PageEvidence } from "./evidence.ts";
import { Role } from "./index/line-roles.ts";
import { isWholeLabel, Place } from "./index/page-terms.ts";
import type { Keyword } from "./keyword.ts";
import type { Mention } from "./mentions.ts";
import { Zone } from "./text/lines.ts";

/** What each kind of evidence is worth, where one mention of a keyword in prose is 1. */
export const WEIGHT = {
  /** In place of that 1: the keyword's words anywhere on the page, close together, or in another wording. */
  wordsApart: 0.15,
  near: 0.6,
  equivalent: 0.7,
  /** The most that repeats of the keyword add, and that repeats of its single words add. */
  repeats: 0.8,
  words: 0.5,
  /** Added when the keyword is part of a heading or of a row's label, and when it is all of one. */
  label: 0.4,
  wholeLabel: 0.7,
  /** Added on top of those, for a chapter's or a note's title, a table's title and a row of a consolidated statement. */
  sectionTitle: 0.3,
  tableTitle: 0.7,
  statementRow: 0.7,
  wholeStatementRow: 1.8,
  /** For the first page of a statement that the keyword names. It outweighs any number of mentions. */
  statementStart: 8,
  /** The share added on each keyword's best page, because keywords often ask for different pages. */
  bestPage: 0.4,
  /** The largest share that a page loses for mentioning fewer keywords than another page does. */
  coverage: 0.4,
  /** Factors: for a contents page, and for a mention with no substance or about another entity. */
  contents: 0.4,
  aside: 0.4,
  /** The share of its weight that a statement's row keeps when some keyword is in no statement. */
  beyondStatements: 0.3,
  /** The share of its weight that a keyword like "breakdown" keeps. */
  wordForParts: 0.15,
} as const;

/** Keeps a common keyword worth something, so that covering it counts. */
const RARITY_FLOOR = 1.5;
/** BM25's k1 and b. */
const SATURATION = 2;
const LENGTH_NORM = 0.75;

/** What a keyword counts for among the pages being searched. */
interface KeywordWeights {
  rarity: number;
  /** Each of its words' share, by how rare the word is. */
  wordShares: number[];
  strengths: Record<Mention["kind"], number>;
}

/** What the keywords, taken together, ask for. */
interface Intent {
  /** The `Role` bits that make a mention beside the point. */
  asideRoles: number;
  /** Factors for the weight of a statement's row and of a table's title. */
  statementRows: number;
  tableTitles: number;
}

export function rarityOf(pagesWith: number, pages: number): number {
  return RARITY_FLOOR + Math.log((pages + 1) / (pagesWith + 1));
}

function weighKeyword(evidence: KeywordEvidence[]): KeywordWeights {
  let pagesWithKeyword = 0;
  let isPrintedAsTyped = false;
  const pagesWithWord: number[] = [];
  for (const { mentions, matches, wordCounts } of evidence) {
    pagesWithKeyword += mentions.length > 0 ? 1 : matches ? WEIGHT.wordsApart : 0;
    isPrintedAsTyped ||= mentions.some(({ kind }) => kind === "literal");
    wordCounts.forEach((count, word) => {
      pagesWithWord[word] = (pagesWithWord[word] ?? 0) + Math.min(count, 1);
    });
  }
  const wordRarities = pagesWithWord.map((count) => Math.log((evidence.length + 2) / (count + 1)));
  const total = wordRarities.reduce((sum, rarity) => sum + rarity, 0);
  return {
    rarity: rarityOf(pagesWithKeyword, evidence.length),
    wordShares: wordRarities.map((rarity) => rarity / total),
    // Where the report never uses the keyword's own wording, another wording counts in full.
    strengths: { literal: 1, equivalent: isPrintedAsTyped ? WEIGHT.equivalent : 1, near: WEIGHT.near },
  };
}

/** A keyword that no statement prints, such as "by region" beside "revenue", asks for more than a statement gives. */
function readIntent(pages: PageEvidence[], keywords: Keyword[]): Intent {
  const isInStatements = (at: number): boolean =>
    pages.some(({ isStatement, keywords }) => {
      const { mentions, startsStatement } = keywords[at] as KeywordEvidence;
      return startsStatement || (isStatement && mentions.some(({ place }) => (place & Place.zoneMask) !== Zone.prose));
    });
  const asksForParts = keywords.some((keyword) => keyword.asksForParts);
  const statementRows = keywords.every((_, at) => isInStatements(at)) ? 1 : WEIGHT.beyondStatements;
  return {
    asideRoles: Role.noSubstance | (keywords.some(({ namesOtherEntity }) => namesOtherEntity) ? 0 : Role.otherEntity),
    statementRows: asksForParts ? 0 : statementRows,
    tableTitles: asksForParts ? 2 : 1,
  };
}

/** What a mention gains from where it stands. */
function prominence({ place, roles }: Mention, page: PageEvidence, intent: Intent): number {
  const zone = place & Place.zoneMask;
  const isWhole = isWholeLabel(place);
  const label = zone === Zone.heading || zone === Zone.row ? (isWhole ? WEIGHT.wholeLabel : WEIGHT.label) : 0;
  if (roles & intent.asideRoles) return label;
  if (zone === Zone.row && page.isStatement)
    return label + intent.statementRows * (isWhole ? WEIGHT.wholeStatementRow : WEIGHT.statementRow);
  const opensSection = zone === Zone.heading && (roles & Role.opensNote || (isWhole && page.startsChapter));
  const title = roles & Role.tableTitle ? intent.tableTitles * WEIGHT.tableTitle : 0;
  return label + title + (opensSection ? WEIGHT.sectionTitle : 0);
}

/** A page's best mention of a keyword, plus its repeats, which count for less and less as in BM25. */
function keywordScore(
  evidence: KeywordEvidence,
  page: PageEvidence,
  weights: KeywordWeights,
  intent: Intent,
  lengthNorm: number,
): number {
  const isAbsent =
    !evidence.matches && evidence.mentions.length === 0 && evidence.wordCounts.every((times) => times === 0);
  if (isAbsent) return 0;
  const saturated = (count: number): number => count / (count + SATURATION * lengthNorm);
  let best = evidence.matches ? WEIGHT.wordsApart : 0;
  let count = 0;
  for (const mention of evidence.mentions) {
    const strength = weights.strengths[mention.kind] * (mention.roles & intent.asideRoles ? WEIGHT.aside : 1);
    best = Math.max(best, strength * (1 + prominence(mention, page, intent)));
    count += strength;
  }
  const words = evidence.wordCounts.reduce(
    (sum, times, word) => sum + (weights.wordShares[word] ?? 0) * saturated(times),
    0,
  );
  const statement = evidence.startsStatement ? WEIGHT.statementStart : 0;
  return best + WEIGHT.repeats * saturated(count) + WEIGHT.words * words + statement;
}

function keywordsMentioned(page: PageEvidence, keywords: Keyword[]): number {
  return page.keywords.filter(
    ({ mentions, startsStatement }, at) => (mentions.length > 0 || startsStatement) && !keywords[at]?.asksForParts,
  ).length;
}

export interface Scores {
  rarities: number[];
  /** One for each page, in order. */
  scores: number[];
}

/** Scores come from the searched pages alone, so they do not depend on what else a database holds. */
export function scorePages(pages: PageEvidence[], keywords: Keyword[]): Scores {
  const intent = readIntent(pages, keywords);
  const meanLength = pages.reduce((sum, page) => sum + page.length, 0) / pages.length || 1;
  const lengthNorm = (page: PageEvidence): number => 1 - LENGTH_NORM + (LENGTH_NORM * page.length) / meanLength;
  const sums = pages.map(() => 0);
  const rarities = keywords.map(({ asksForParts }, keyword) => {
    const evidence = pages.map((page) => page.keywords[keyword] as KeywordEvidence);
    const weights = weighKeyword(evidence);
    if (asksForParts) weights.rarity *= WEIGHT.wordForParts;
    const scores = pages.map((page, at) =>
      keywordScore(evidence[at] as KeywordEvidence, page, weights, intent, lengthNorm(page)),
    );
    const best = scores.reduce((most, score) => Math.max(most, score), WEIGHT.wordsApart);
    scores.forEach((score, at) => {
      // The fourth power leaves little of the bonus to a page that is not close to the best.
      const bonus = WEIGHT.bestPage * (score / best) ** 4;
      sums[at] = (sums[at] as number) + weights.rarity * score * (1 + bonus);
    });
    return weights.rarity;
  });
  const covered = pages.map((page) => keywordsMentioned(page, keywords));
  const mostCovered = covered.reduce((most, count) => Math.max(most, count), 1);
  const scores = pages.map((page, at) => {
    const coverage = 1 - WEIGHT.coverage * (1 - (covered[at] as number) / mostCovered);
    return (sums[at] as number) * coverage * (page.isContents ? WEIGHT.contents : 1);
  });
  return { rarities, scores };
}
