import type { Env } from "../../env.ts";
import type { Market } from "../identifiers.ts";
import { Mark } from "../index/marks.ts";
import { type CompanyReport, findReportsOfType, matchPages } from "../store/page-index.ts";
import { readIndexes } from "../store/report-index.ts";
import { termsNeeded } from "./keyword.ts";
import { probesFor } from "./probes.ts";
import { type Hit, type Query, type Ranking, rankPages } from "./rank.ts";
import { rankRoughly } from "./rough-rank.ts";

/** The leading reports are ranked again from their own indexes. The count is fixed, so `size` never changes the order. */
const REPORTS_REFINED = 16;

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

export async function rankAcrossCompanies(
  env: Env,
  { reportType, market }: { reportType: string; market?: Market },
  query: Query,
  size: number,
): Promise<Ranking<CompanyReport>> {
  const reports = await findReportsOfType(env, reportType, market);
  const probes = probesFor(query.keywords, [Mark.reportType(reportType), ...(market ? [Mark.market(market)] : [])]);
  const bitsByReport = await matchPages(env, reports, probes.expressions);
  const matched = reports.map((report) => ({ report, bits: bitsByReport.get(report.id) as Uint32Array }));
  const rough = rankRoughly(matched, probes, query);

  const leading = rough.reports.slice(0, REPORTS_REFINED).map(({ report }) => report);
  const refined = rankPages(await readIndexes(env, leading, termsNeeded(query.keywords)), query).hits;
  const tiers = [
    leading.map((report) => refined.filter((hit) => hit.report === report)),
    rough.reports.slice(REPORTS_REFINED, size).map(({ hits }) => hits()),
  ];
  return { hits: takeTurns(tiers, size), pagesMatching: rough.pagesMatching, rarities: rough.rarities };
}
