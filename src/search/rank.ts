import { gatherEvidence, type PageEvidence } from "./evidence.ts";
import type { Keyword } from "./keyword.ts";
import type { TermIndex } from "./mentions.ts";
import { scorePages } from "./score.ts";

export interface Query {
  keywords: Keyword[];
  /** How many of the keywords a page must match. */
  needed: number;
  pageMin: number;
  pageMax: number;
}

export interface Hit<Report> {
  report: Report;
  page: number;
  score: number;
  /** Absent on a page that was only ranked roughly. */
  evidence?: PageEvidence;
}

export interface Ranking<Report> {
  /** Best first; equal scores keep the order of the reports, then of the pages. */
  hits: Hit<Report>[];
  /** How many pages match, whether or not `hits` lists them all. */
  total: number;
  /** For each keyword, how many pages in the range match it. */
  pagesMatching: number[];
  /** For each keyword, its weight: the fewer pages have it, the higher. */
  rarities: number[];
}

/** Ranks the pages of some reports from their own indexes. */
export function rankPages<Report>(reports: { report: Report; index: TermIndex }[], query: Query): Ranking<Report> {
  const gathered = reports.map(({ report, index }) => ({ report, pages: gatherEvidence(index, query.keywords) }));
  const { scores, rarities } = scorePages(
    gathered.flatMap(({ pages }) => pages),
    query.keywords,
  );
  const hits: Hit<Report>[] = [];
  const pagesMatching = query.keywords.map(() => 0);
  let pagesBefore = 0;
  for (const { report, pages } of gathered) {
    for (const page of pages.slice(query.pageMin - 1, query.pageMax)) {
      let matched = 0;
      page.keywords.forEach(({ matches }, at) => {
        if (!matches) return;
        matched++;
        pagesMatching[at] = (pagesMatching[at] as number) + 1;
      });
      const score = scores[pagesBefore + page.page - 1] as number;
      if (matched >= query.needed) hits.push({ report, page: page.page, score, evidence: page });
    }
    pagesBefore += pages.length;
  }
  return { hits: hits.sort((a, b) => b.score - a.score), total: hits.length, pagesMatching, rarities };
}
