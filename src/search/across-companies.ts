import type { Market } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import type { DocumentFilter } from "../library/document-rows.ts";
import { LookupError } from "../library/lookup-error.ts";
import { type CompanyCopy, findCopies, type MatchedReport, matchPages } from "../library/page-index.ts";
import { Mark } from "./index/marks.ts";
import { readIndexes } from "./index/read-index.ts";
import { termsNeeded } from "./keyword.ts";
import { findOutstanding } from "./outstanding.ts";
import { probesFor } from "./probes.ts";
import { type Hit, type Query, type Ranking, rankPages } from "./rank.ts";
import { rankRoughly } from "./rough-rank.ts";

/** The leading reports are ranked from their own indexes, in fixed groups, so that `size` never changes the order. */
const REPORTS_REFINED = 16;
const FIRST_GROUP = 5;

type CompanyHit = Hit<CompanyCopy>;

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

export interface MarketScope {
  filter: DocumentFilter;
  market?: Market;
}

/** Adds the scope's marks to an FTS5 expression, unless most copies are in the scope and they would only cost time. */
function narrowed(expression: string, { filter, market }: MarketScope, copies: CompanyCopy[]): string {
  const newest = copies.reduce((most, { copy }) => Math.max(most, copy), 0);
  const oldest = copies.reduce((least, { copy }) => Math.min(least, copy), newest);
  const marks = [...(filter.names ?? []).map(Mark.reportType), ...(market ? [Mark.market(market)] : [])];
  if (marks.length === 0 || copies.length > (newest - oldest) / 2) return expression;
  return `"${marks.join('" AND "')}" AND (${expression})`;
}

export async function rankAcrossCompanies(
  env: Env,
  scope: MarketScope,
  query: Query,
  size: number,
): Promise<Ranking<CompanyCopy>> {
  const reports = await findCopies(env, scope.filter, scope.market);
  const [name] = scope.filter.names ?? [];
  if (name && reports.length === 0) throw new LookupError({ problem: "period not loaded", name, market: scope.market });
  const match = (expressions: string[]): Promise<MatchedReport<CompanyCopy>[]> =>
    matchPages(
      env,
      reports,
      expressions.map((expression) => narrowed(expression, scope, reports)),
    );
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

  const otherHits = (report: CompanyCopy): CompanyHit[] => roughHits.get(report)?.() ?? [];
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
