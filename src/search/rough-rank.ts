import type { MatchedReport } from "../library/page-index.ts";
import type { Probes } from "./probes.ts";
import type { Hit, Query } from "./rank.ts";
import { rarityOf, WEIGHT } from "./score.ts";

export interface RoughRanking<Report> {
  /** The reports that have a matching page, best first. `hits` lists those pages, best first. */
  reports: { report: Report; hits(): Hit<Report>[] }[];
  pagesMatching: number[];
}

/** How many pages have each pattern of bits. There are few patterns, so everything else is worked out once for each. */
function countPatterns(bits: Uint32Array, counts = new Map<number, number>()): Map<number, number> {
  for (const pattern of bits) if (pattern !== 0) counts.set(pattern, (counts.get(pattern) ?? 0) + 1);
  return counts;
}

function pagesWith(counts: Map<number, number>, bit: number): number {
  let pages = 0;
  for (const [pattern, count] of counts) if (pattern & bit) pages += count;
  return pages;
}

function patternScore(pattern: number, probes: Probes, rarities: number[], needed: number): number {
  if (probes.keywords.filter(({ matches }) => pattern & matches).length < needed) return 0;
  const sum = probes.keywords.reduce((total, { matches, phrase, label, startsStatement }, at) => {
    const found = pattern & phrase ? 1 : pattern & matches ? WEIGHT.wordsApart : 0;
    const extra = (pattern & label ? WEIGHT.row : 0) + (pattern & startsStatement ? WEIGHT.statementStart : 0);
    return total + (rarities[at] as number) * (found + extra);
  }, 0);
  return sum * (pattern & probes.contents ? WEIGHT.contents : 1);
}

/** Ranks every report from which probes its pages match, with rarity counted over all of them. */
export function rankRoughly<Report>(
  matched: MatchedReport<Report>[],
  probes: Probes,
  query: Query,
): RoughRanking<Report> {
  const inRange = matched.map(({ report, bits }) => {
    const pages = bits.subarray(query.pageMin - 1, query.pageMax);
    return { report, pages, counts: countPatterns(pages) };
  });
  const allCounts = new Map<number, number>();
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
    // Of two reports with equally good pages, the one that returns to the subject is more about it.
    const focus = probes.keywords.reduce(
      (sum, { phrase }, at) => sum + ((rarities[at] as number) * pagesWith(counts, phrase)) / pages.length,
      0,
    );
    const hits = (): Hit<Report>[] => {
      const found: Hit<Report>[] = [];
      pages.forEach((pattern, at) => {
        const score = scores.get(pattern);
        if (score) found.push({ report, page: query.pageMin + at, score: score + focus });
      });
      return found.sort((a, b) => b.score - a.score);
    };
    return [{ report, hits, score: best + focus }];
  });
  const pagesMatching = probes.keywords.map(({ matches }) => pagesWith(allCounts, matches));
  return { reports: reports.sort((a, b) => b.score - a.score), pagesMatching };
}
