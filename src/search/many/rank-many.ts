// Ranks more documents than can each be read from its own index. FTS5 puts them in a rough order, and only the
// leading ones are then ranked in full.
import type { Env } from "../../env.ts";
import { companyId } from "../../library/companies.ts";
import { type CompanyCopy, countPages, firstMatches, matchPages } from "../../library/page-index.ts";
import { readIndexes } from "../index/read-index.ts";
import { termsNeeded } from "../keyword.ts";
import { type Hit, type Query, type Ranking, rankPages } from "../rank.ts";
import { matchExpression, probesFor, strongPageExpressions } from "./probes.ts";
import { rankRoughly } from "./rough-rank.ts";

/** How many documents are ranked in full: across companies, and of one company. */
const RANKED_IN_FULL = 16;
const RANKED_IN_FULL_OF_COMPANY = 8;
/** Keywords are common when this many documents have a strong page for them. */
const COMMON_FROM = 50;
/** For common keywords, the documents that the default result shows are ranked apart, so it reads no others. */
const FIRST_GROUP = 5;

type CopyHit = Hit<CompanyCopy>;

/** Joins groups of hits, each best first. A group is scaled down where that is needed to keep the scores falling. */
function joinGroups(groups: CopyHit[][]): CopyHit[] {
  const hits: CopyHit[] = [];
  for (const group of groups) {
    group.sort((a, b) => b.score - a.score);
    const scale = Math.min(1, (hits.at(-1)?.score ?? Number.POSITIVE_INFINITY) / (group[0]?.score ?? 1));
    for (const hit of group) hits.push({ ...hit, score: hit.score * scale });
  }
  return hits;
}

/** Regroups hits into every company's best page, then every company's second, and so on. Tiers keep their order. */
function takeTurns(tiers: CopyHit[][]): CopyHit[][] {
  const pagesTaken = new Map<string, number>();
  const turns: CopyHit[][][] = [];
  tiers.forEach((hits, tier) => {
    for (const hit of hits) {
      const turn = pagesTaken.get(companyId(hit.report)) ?? 0;
      pagesTaken.set(companyId(hit.report), turn + 1);
      turns[turn] ??= tiers.map(() => []);
      turns[turn][tier]?.push(hit);
    }
  });
  return turns.flat();
}

/**
 * For common keywords, the first strong page of each document that has any, scored by how many it has, best first. For
 * other keywords, nothing. Strong pages are a small part of the matches, and a short result needs no others.
 */
async function findStrongPages(
  env: Env,
  documents: CompanyCopy[],
  expressions: string[],
  query: Query,
): Promise<CopyHit[]> {
  for (const expression of expressions) {
    const found = await firstMatches(env, documents, expression, query);
    if (found.size < COMMON_FROM) continue;
    const hits = documents.flatMap((report) => {
      const match = found.get(report.copy);
      return match ? { report, page: match.page, score: match.count } : [];
    });
    return hits.sort((a, b) => b.score - a.score);
  }
  return [];
}

/** The first documents that hold `count` companies between them, or all if they hold fewer. */
function firstCompanies(documents: CompanyCopy[], count: number): CompanyCopy[] {
  const seen = new Set<string>();
  const end = documents.findIndex((document) => seen.add(companyId(document)).size >= count);
  return end < 0 ? documents : documents.slice(0, end + 1);
}

/** Ranks many documents of one company, best page first. Of equally good pages, the newest comes first. */
export async function rankManyOfCompany(
  env: Env,
  newestFirst: CompanyCopy[],
  query: Query,
  size: number,
): Promise<Ranking<CompanyCopy>> {
  const probes = probesFor(query.keywords);
  const matched = await matchPages(env, newestFirst, probes.expressions);
  const { reports, ...counts } = rankRoughly(matched, probes, query, "order");
  const leading = new Set(reports.slice(0, RANKED_IN_FULL_OF_COMPANY).map(({ report }) => report));
  const indexes = await readIndexes(
    env,
    newestFirst.filter((document) => leading.has(document)),
    termsNeeded(query.keywords),
  );
  const full = rankPages(indexes, query);
  const others = full.hits.length < size ? reports.slice(leading.size, leading.size + size) : [];
  const hits = joinGroups([full.hits.slice(0, size), others.flatMap((other) => other.hits())]);
  return { ...full, ...counts, hits };
}

/** Adds marks that all the documents have to an expression. They only save time when the documents are scattered. */
function narrowed(expression: string, marks: string[], documents: CompanyCopy[]): string {
  const newest = documents.reduce((most, { copy }) => Math.max(most, copy), 0);
  const oldest = documents.reduce((least, { copy }) => Math.min(least, copy), newest);
  if (marks.length === 0 || documents.length > (newest - oldest) / 2) return expression;
  return `"${marks.join('" AND "')}" AND (${expression})`;
}

/** Ranks documents of many companies, which take turns. A larger `size` adds hits and never changes their order. */
export async function rankAcrossCompanies(
  env: Env,
  { documents, marks }: { documents: CompanyCopy[]; marks: string[] },
  query: Query,
  size: number,
): Promise<Ranking<CompanyCopy>> {
  const narrow = (expression: string): string => narrowed(expression, marks, documents);
  const strong = await findStrongPages(env, documents, strongPageExpressions(query.keywords).map(narrow), query);
  const strongHits = new Map(strong.map((hit) => [hit.report, hit]));
  const strongAreEnough = new Set(strong.map(({ report }) => companyId(report))).size >= size;
  const probes = probesFor(query.keywords);
  const rough = strongAreEnough
    ? undefined
    : rankRoughly(await matchPages(env, documents, probes.expressions.map(narrow)), probes, query, "density");
  const roughHits = new Map(rough?.reports.map(({ report, hits }) => [report, hits]));
  const order = [...new Set([...strongHits.keys(), ...roughHits.keys()])];
  const needed = firstCompanies(order, size);

  const firstGroup = strong.length > 0 ? FIRST_GROUP : RANKED_IN_FULL;
  const leading = order.slice(0, needed.length > firstGroup ? RANKED_IN_FULL : firstGroup);
  const [indexes, total] = await Promise.all([
    readIndexes(env, leading, termsNeeded(query.keywords)),
    rough?.total ?? countPages(env, documents, narrow(matchExpression(query)), query),
  ]);
  const first = rankPages(indexes.slice(0, firstGroup), query);
  const second = rankPages(indexes.slice(firstGroup), query);

  const hitsOf = (document: CompanyCopy): CopyHit[] => {
    const strongHit = strongHits.get(document);
    const others = roughHits.get(document)?.() ?? [];
    return strongHit ? [strongHit, ...others.filter(({ page }) => page !== strongHit.page)] : others;
  };
  const rest = needed.slice(leading.length);
  const tiers = [
    first.hits,
    second.hits,
    rest.filter((document) => strongHits.has(document)).flatMap(hitsOf),
    rest.filter((document) => !strongHits.has(document)).flatMap(hitsOf),
  ];
  const hits = joinGroups(takeTurns(tiers));
  return { hits, total, rarities: first.rarities, pagesMatching: (rough ?? first).pagesMatching };
}
