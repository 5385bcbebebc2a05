// Ranks pages from the probes' answers alone. It knows where a keyword stands on a page, but not how often.
import type { MatchedReport } from "../../library/page-index.ts";
import type { Hit, Query } from "../rank.ts";
import { rarityOf, WEIGHT } from "../score.ts";
import type { Probes } from "./probes.ts";

/** Added to a document's length, so that one mention does not make a two-page notice the most devoted to a subject. */
const PAGES_OF_SMOOTHING = 50;

export interface RoughRanking<Report> {
  /** The reports that have a matching page, best first. `hits` lists those pages, best first. */
  reports: { report: Report; hits(): Hit<Report>[] }[];
  total: number;
  pagesMatching: number[];
}

/** Of two reports with equally good pages, which comes first: the one more devoted to the subject, or the one given first. */
type TieBreak = "density" | "order";

/** How many pages have each pattern of bits. There are few patterns, so scores are worked out once for each. */
type PatternCounts = Map<number, number>;

function countPatterns(bits: Uint32Array): PatternCounts {
  const counts: PatternCounts = new Map();
  for (const pattern of bits) if (pattern !== 0) counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  return counts;
}

function pagesWith(counts: PatternCounts, bit: number): number {
  let pages = 0;
  for (const [pattern, count] of counts) if (pattern & bit) pages += count;
  return pages;
}

/** 0 for a page that matches too few keywords. */
function patternScore(pattern: number, probes: Probes, rarities: number[], needed: number): number {
  if (probes.keywords.filter(({ matches }) => pattern & matches).length < needed) return 0;
  const labelWeight = WEIGHT.label + (pattern & probes.isStatement ? WEIGHT.statementRow : 0);
  const sum = probes.keywords.reduce((total, { matches, phrase, label, startsStatement }, at) => {
    const found = pattern & phrase ? 1 : pattern & matches ? WEIGHT.wordsApart : 0;
    const extra = (pattern & label ? labelWeight : 0) + (pattern & startsStatement ? WEIGHT.statementStart : 0);
    return total + (rarities[at] as number) * (found + extra);
  }, 0);
  return sum * (pattern & probes.isContents ? WEIGHT.contents : 1);
}

/** Ranks every report by its best page, with rarity counted over all of them. */
export function rankRoughly<Report>(
  matched: MatchedReport<Report>[],
  probes: Probes,
  query: Query,
  tieBreak: TieBreak,
): RoughRanking<Report> {
  const inRange = matched.map(({ report, bits }) => {
    const pages = bits.subarray(query.pageMin - 1, query.pageMax);
    return { report, pages, counts: countPatterns(pages) };
  });
  const allCounts: PatternCounts = new Map();
  for (const { counts } of inRange)
    for (const [pattern, count] of counts) allCounts.set(pattern, (allCounts.get(pattern) ?? 0) + count);
  const allPages = inRange.reduce((sum, { pages }) => sum + pages.length, 0);
  const rarities = probes.keywords.map(({ phrase }) => rarityOf(pagesWith(allCounts, phrase), allPages));
  const scores = new Map(
    [...allCounts.keys()].map((pattern) => [pattern, patternScore(pattern, probes, rarities, query.needed)]),
  );

  const reports = inRange.flatMap(({ report, pages, counts }) => {
    const best = Math.max(0, ...[...counts.keys()].map((pattern) => scores.get(pattern) as number));
    if (best === 0) return [];
    const mentions = probes.keywords.reduce(
      (sum, { phrase }, at) => sum + (rarities[at] as number) * pagesWith(counts, phrase),
      0,
    );
    const density = tieBreak === "density" ? mentions / (pages.length + PAGES_OF_SMOOTHING) : 0;
    const hits = (): Hit<Report>[] => {
      const found: Hit<Report>[] = [];
      pages.forEach((pattern, at) => {
        const score = scores.get(pattern);
        if (score) found.push({ report, page: query.pageMin + at, score: score + density });
      });
      return found.sort((a, b) => b.score - a.score);
    };
    return [{ report, hits, score: best + density }];
  });
  return {
    reports: reports.sort((a, b) => b.score - a.score),
    total: [...allCounts].reduce((sum, [pattern, count]) => sum + (scores.get(pattern) ? count : 0), 0),
    pagesMatching: probes.keywords.map(({ matches }) => pagesWith(allCounts, matches)),
  };
}
