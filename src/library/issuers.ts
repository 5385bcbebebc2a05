// A company is its issuer, not its code: this keeps each issuer's documents under a code that is its own.
import type { Company } from "../core/company.ts";
import type { DocumentHeader } from "../core/document.ts";
import { codeOfCik, currentCodeFirst, isCik, isFormerCode } from "../core/issuers.ts";
import { chooseBest } from "./best-document.ts";

/** A document's own CIK says whose it is. Any other document belongs to the issuer of its code. */
const ISSUER_OF_DOCUMENT =
  "iif(document.details ->> 'issuerId' LIKE 'cik:%', document.details ->> 'issuerId', company.issuer_id)";

/** One code of an issuer, with what it holds: for each issuer among its documents, their periods. */
interface Holder extends Pick<Company, "market" | "stockCode" | "issuerId" | "seenOn"> {
  holds: [issuerId: string, reportType: string | null][];
}

async function readHolders(catalog: D1Database, issuerIds: string[]): Promise<Holder[]> {
  const { results } = await catalog
    .prepare(
      `SELECT market, stock_code AS stockCode, issuer_id AS issuerId, seen_on AS seenOn, (
         SELECT json_group_array(DISTINCT json_array(${ISSUER_OF_DOCUMENT}, report_type)) FROM documents AS document
         WHERE state = 'live' AND document.market = company.market AND document.stock_code = company.stock_code
       ) AS holds FROM companies AS company WHERE issuer_id IN (SELECT value FROM json_each(?))`,
    )
    .bind(JSON.stringify(issuerIds))
    .all<Omit<Holder, "holds"> & { holds: string }>();
  return results.map((row) => ({ ...row, seenOn: row.seenOn ?? undefined, holds: JSON.parse(row.holds) }));
}

/** Where an issuer's documents belong: under its most current code that has some, or else under its most current code. */
function homeOf(issuerId: string, holders: Holder[]): Holder | undefined {
  const own = currentCodeFirst(holders.filter((holder) => holder.issuerId === issuerId));
  const holdsOwn = ({ holds }: Holder): boolean => holds.some(([whose]) => whose === issuerId);
  return own.find((holder) => holdsOwn(holder) && holder.stockCode !== codeOfCik(issuerId)) ?? own[0];
}

function moveStatements(catalog: D1Database, issuerId: string, from: Holder, to: Holder): D1PreparedStatement[] {
  const move = catalog
    .prepare(
      `UPDATE documents AS document SET stock_code = ?4, is_best = 0 FROM companies AS company
       WHERE company.market = ?1 AND company.stock_code = ?2 AND ${ISSUER_OF_DOCUMENT} = ?3
         AND document.state = 'live' AND document.market = ?1 AND document.stock_code = ?2`,
    )
    .bind(from.market, from.stockCode, issuerId, to.stockCode);
  const periods = from.holds.flatMap(([whose, reportType]) => (whose === issuerId && reportType) || []);
  const bests = periods.flatMap((reportType) =>
    [from, to].flatMap((key) => chooseBest(catalog, { ...key, reportType })),
  );
  return [move, ...bests];
}

/**
 * Moves these issuers' documents off a code that has passed to another issuer, and off a former code when a later one
 * has documents too. Listed share classes keep their own.
 */
export async function gatherDocuments(catalog: D1Database, issuerIds: string[]): Promise<void> {
  if (issuerIds.length === 0) return;
  const holders = await readHolders(catalog, issuerIds);
  const statements = holders.flatMap((from) =>
    [...new Set(from.holds.map(([whose]) => whose))].flatMap((issuerId) => {
      const home = homeOf(issuerId, holders);
      const mustLeave = issuerId !== from.issuerId || isFormerCode(from);
      return home && home !== from && mustLeave ? moveStatements(catalog, issuerId, from, home) : [];
    }),
  );
  if (statements.length > 0) await catalog.batch(statements);
}

/** The code that an issuer's documents go under. */
export async function codeOfIssuer(catalog: D1Database, issuerId: string): Promise<string | undefined> {
  return homeOf(issuerId, await readHolders(catalog, [issuerId]))?.stockCode;
}

/** For a document that has just gone live: its code may have changed hands meanwhile, or be its issuer's new one. */
export async function gatherWithDocument(
  catalog: D1Database,
  { market, stockCode, issuerId }: DocumentHeader,
): Promise<void> {
  const holder = await catalog
    .prepare("SELECT issuer_id FROM companies WHERE market = ? AND stock_code = ?")
    .bind(market, stockCode)
    .first<string | null>("issuer_id");
  await gatherDocuments(catalog, [issuerId ?? [], holder ?? []].flat());
}

/**
 * What must change with a code's issuer. Documents that do not say whose they are stay with the issuer that a list
 * gave them to, and the other codes of a Beijing company follow it to the id that a list now gives it.
 */
export function handOver(catalog: D1Database, before: Company, after: Company): D1PreparedStatement[] {
  if (!before.issuerId || before.issuerId === after.issuerId) return [];
  if (!isCik(before.issuerId)) {
    const sql =
      "UPDATE companies SET issuer_id = ?, revision = revision + 1 WHERE issuer_id = ? AND seen_on IS NOT NULL";
    return [catalog.prepare(sql).bind(after.issuerId, before.issuerId)];
  }
  const sql = `UPDATE documents SET details = json_insert(details, '$.issuerId', ?)
    WHERE state = 'live' AND market = ? AND stock_code = ?`;
  return before.seenOn ? [] : [catalog.prepare(sql).bind(before.issuerId, before.market, before.stockCode)];
}
