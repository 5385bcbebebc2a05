import type { Env } from "../env.ts";
import {
  type CompanyReport,
  findReportsOfType,
  type MatchedReport,
  matchPages,
  type TypeScope,
} from "../library/page-index.ts";
import { readIndexes } from "../library/report-index.ts";
import { termsNeeded } from "./keyword.ts";
import { findOutstanding } from "./outstanding.ts";
import { probesFor } from "./probes.ts";
import { type Hit, type Query, type Ranking, rankPages } from "./rank.ts";
import { rankRoughly } from "./rough-rank.ts";

/** The leading reports are ranked from their own indexes, in fixed groups, so that `size` never changes the order. */
const REPORTS_REFINED = 16;
const FIRST_GROUP = 5;

type CompanyHit = Hit<CompanyReport>;

/** Joins groups of hits, scaling a group down where that is needed to keep the scores falling. */
function inFallingOrder(groups: CompanyHit[][]): CompanyHit[] {
  const hits: CompanyHit[] = [];
  for (const group of groups) {
    group.sort((a, b) => b.score - a.score);
    const scale = Math.min(1, (hits.at(-1)?.score ?? Number.POSITIVE_INFINITY) / (group[0]?.score ?? 1));
    for (const hit of group) hits.push({ ...hit, score: hit.score * scale });
  }
  return hits;
}

/** Every company's best page, then every company's second, and so on. */
function takeTurns(tiers: CompanyHit[][][], size: number): CompanyHit[] {
  const groups: CompanyHit[][] = [];
  for (let turn = 0, taken = 0; taken < size; turn++) {
    const round = tiers.map((lists) => lists.flatMap((hits) => hits[turn] ?? []));
    if (round.flat().length === 0) break;
    taken += round.flat().length;
    groups.push(...round);
  }
  return inFallingOrder(groups).slice(0, size);
}

/** Each report's hits, best first. */
function byReport(hits: CompanyHit[]): CompanyHit[][] {
  return [...new Set(hits.map(({ report }) => report))].map((report) => hits.filter((hit) => hit.report === report));
}

export async function rankAcrossCompanies(
  env: Env,
  scope: TypeScope,
  query: Query,
  size: number,
): Promise<Ranking<CompanyReport>> {
  const reports = await findReportsOfType(env, scope);
  const match = (expressions: string[]): Promise<MatchedReport<CompanyReport>[]> =>
    matchPages(env, scope, reports, expressions);
  const outstanding = await findOutstanding(match, query);
  const probes = probesFor(query.keywords);
  const rough = size > outstanding.length ? rankRoughly(await match(probes.expressions), probes, query) : undefined;
  const roughHits = new Map(rough?.reports.map(({ report, hits }) => [report, hits]));
  const order = [...new Set([...outstanding.map(({ report }) => report), ...roughHits.keys()])];

  const firstGroup = outstanding.length > 0 ? FIRST_GROUP : REPORTS_REFINED;
  const leading = order.slice(0, size > firstGroup ? REPORTS_REFINED : firstGroup);
  const indexes = await readIndexes(env, leading, termsNeeded(query.keywords));
  const first = rankPages(indexes.slice(0, firstGroup), query);
  const second = rankPages(indexes.slice(firstGroup), query);

  const otherHits = (report: CompanyReport): CompanyHit[] => roughHits.get(report)?.() ?? [];
  const tiers = [
    byReport(first.hits),
    byReport(second.hits),
    outstanding
      .slice(leading.length, size)
      .map((hit) => [hit, ...otherHits(hit.report).filter(({ page }) => page !== hit.page)]),
    order.slice(Math.max(leading.length, outstanding.length), size).map(otherHits),
  ];
  return { ...first, hits: takeTurns(tiers, size), pagesMatching: (rough ?? first).pagesMatching };
}
