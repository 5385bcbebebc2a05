import type { MatchedReport } from "../library/page-index.ts";
import { outstandingPages } from "./probes.ts";
import type { Hit, Query } from "./rank.ts";

/** Keywords that stand out in this many reports are common. */
const COMMON_FROM = 50;

/** A report's first outstanding page, scored by how many it has. */
function firstHit<Report>({ report, bits }: MatchedReport<Report>, query: Query): Hit<Report>[] {
  const hit = { report, page: 0, score: 0 };
  for (let page = Math.min(query.pageMax, bits.length); page >= query.pageMin; page--) {
    if (bits[page - 1] === 0) continue;
    hit.page = page;
    hit.score++;
  }
  return hit.score > 0 ? [hit] : [];
}

/**
 * For common keywords, a page of each report where they stand out, best first; otherwise none. These are found without
 * reading the other matches, which are many times as numerous.
 */
export async function findOutstanding<Report>(
  match: (expressions: string[]) => Promise<MatchedReport<Report>[]>,
  query: Query,
): Promise<Hit<Report>[]> {
  for (const expression of outstandingPages(query.keywords)) {
    const hits = (await match([expression])).flatMap((matched) => firstHit(matched, query));
    if (hits.length >= COMMON_FROM) return hits.sort((a, b) => b.score - a.score);
  }
  return [];
}
