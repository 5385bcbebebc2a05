import type { Company } from "../core/company.ts";
import { mergeCompany } from "../core/company-names.ts";
import type { DocumentHeader } from "../core/document.ts";
import type { CompanyKey, Market } from "../core/identifiers.ts";
import { isCik, LONG_AGO, takesCode, withoutTicker } from "../core/issuers.ts";
import type { Env } from "../env.ts";
import { indexedForm, searchKeysColumn } from "./company-keys.ts";
import { openDatabase } from "./databases.ts";
import { codeOfIssuer, gatherDocuments, handOver } from "./issuers.ts";

export interface CompanyRow {
  market: Market;
  stock_code: string;
  names: string;
  listing_date: string | null;
  issuer_id: string | null;
  industry: string | null;
  region: string | null;
  seen_on: string | null;
}

export const COMPANY_COLUMNS =
  "company.market, company.stock_code, company.names, company.listing_date, company.issuer_id, company.industry, company.region, company.seen_on";

/** Joins the companies of a `keysJson` bound as ?1. */
export const COMPANIES_BY_KEY =
  "json_each(?1) AS wanted CROSS JOIN companies AS company ON company.market = wanted.value ->> 0 AND company.stock_code = wanted.value ->> 1";

export const keysJson = (keys: CompanyKey[]): string => JSON.stringify(keys.map((key) => [key.market, key.stockCode]));
export const companyId = (key: CompanyKey): string => `${key.market} ${key.stockCode}`;

export function toCompany(row: CompanyRow): Company {
  return {
    market: row.market,
    stockCode: row.stock_code,
    names: JSON.parse(row.names),
    listingDate: row.listing_date ?? undefined,
    issuerId: row.issuer_id ?? undefined,
    industry: row.industry ?? undefined,
    region: row.region ?? undefined,
    seenOn: row.seen_on ?? undefined,
  };
}

export async function readCompanies(
  env: Env,
  keys: CompanyKey[],
): Promise<Map<string, { company: Company; revision: number }>> {
  const { results } = await (await openDatabase(env))
    .prepare(`SELECT ${COMPANY_COLUMNS}, revision FROM ${COMPANIES_BY_KEY}`)
    .bind(keysJson(keys))
    .all<CompanyRow & { revision: number }>();
  return new Map(
    results.map((row) => [`${row.market} ${row.stock_code}`, { company: toCompany(row), revision: row.revision }]),
  );
}

type StoredCompanies = Awaited<ReturnType<typeof readCompanies>>;

/** Each company that the records touch, as it will be. Of two issuers that claim one ticker, the earlier goes by its CIK. */
function applyRecords(stored: StoredCompanies, records: Company[]): Map<string, Company> {
  const merged = new Map<string, Company>();
  const current = (key: CompanyKey): Company | undefined =>
    merged.get(companyId(key)) ?? stored.get(companyId(key))?.company;
  const add = (record: Company): unknown => merged.set(companyId(record), mergeCompany(current(record), record));
  for (const record of records) {
    const known = current(record);
    const isRival = known && isCik(known.issuerId) && isCik(record.issuerId) && known.issuerId !== record.issuerId;
    if (!isRival) add(record);
    else if (!takesCode(record, known)) add(withoutTicker(record));
    else {
      add(withoutTicker(known));
      merged.set(companyId(record), mergeCompany(undefined, record));
    }
  }
  return merged;
}

const WRITE_COMPANIES = `INSERT INTO companies
    (market, stock_code, names, listing_date, issuer_id, industry, region, seen_on, search_keys, revision)
  SELECT value ->> 'market', value ->> 'stockCode', value -> 'names', value ->> 'listingDate', value ->> 'issuerId',
    value ->> 'industry', value ->> 'region', value ->> 'seenOn', value ->> 'keys', value ->> 'revision' FROM json_each(?) WHERE true
  ON CONFLICT (market, stock_code) DO UPDATE SET names = excluded.names, listing_date = excluded.listing_date,
    issuer_id = excluded.issuer_id, industry = excluded.industry, region = excluded.region, seen_on = excluded.seen_on,
    search_keys = excluded.search_keys, revision = excluded.revision
  WHERE excluded.revision = companies.revision + 1
  RETURNING id`;

/** Merges records into the list and returns how many companies changed. */
export async function mergeCompanies(env: Env, records: Company[]): Promise<number> {
  let stored = await readCompanies(env, records);
  let merged = applyRecords(stored, records);
  // An issuer that loses its ticker may have a row under its CIK already.
  if ([...merged.keys()].some((id) => id.includes(" CIK") && !stored.has(id))) {
    stored = await readCompanies(env, [...records, ...merged.values()]);
    merged = applyRecords(stored, records);
  }
  const changes = [...merged]
    .map(([id, after]) => ({ after, before: stored.get(id)?.company, revision: (stored.get(id)?.revision ?? 0) + 1 }))
    .filter(({ before, after }) => JSON.stringify(after) !== JSON.stringify(before));
  if (changes.length === 0) return 0;

  const catalog = await openDatabase(env);
  const rows = changes.map(({ after, revision }) => ({ ...after, keys: searchKeysColumn(after), revision }));
  const [written] = await catalog.batch([
    catalog.prepare(WRITE_COMPANIES).bind(JSON.stringify(rows)),
    ...changes.flatMap(({ before, after }) => (before ? handOver(catalog, before, after) : [])),
  ]);
  const reassigned = changes.filter(({ before, after }) => before?.issuerId !== after.issuerId);
  await gatherDocuments(
    catalog,
    reassigned.flatMap(({ before, after }) => [before?.issuerId ?? [], after.issuerId ?? []].flat()),
  );
  // A row that another request changed meanwhile was left alone, and is merged again from its new state.
  const count = written?.results.length ?? 0;
  return count + (count < rows.length ? await mergeCompanies(env, records) : 0);
}

/** Makes sure that a document's company is in the list, and returns the code that its issuer's documents go under. */
export async function registerCompany(env: Env, { market, stockCode, issuerId }: DocumentHeader): Promise<string> {
  const record = { market, stockCode, names: [] };
  await mergeCompanies(env, [issuerId ? { ...record, issuerId, seenOn: LONG_AGO } : record]);
  const holder = isCik(issuerId) ? (await readCompanies(env, [record])).get(companyId(record))?.company : undefined;
  if (!issuerId || !holder || holder.issuerId === issuerId) return stockCode;
  return (await codeOfIssuer(await openDatabase(env), issuerId)) ?? stockCode;
}

export async function listCompanies(env: Env, after: string[], limit: number): Promise<Company[]> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS} FROM companies AS company WHERE (market, stock_code) > (?, ?) ORDER BY market, stock_code LIMIT ?`,
    )
    .bind(after[0] ?? "", after[1] ?? "", limit)
    .all<CompanyRow>();
  return results.map(toCompany);
}

export interface CompanyCandidate {
  company: Company;
  hasReports: boolean;
}

export interface CandidateQuery {
  market: Market;
  stockCode?: string;
  /** The whole query as a name key; companies with that name, or one that starts so, come first. */
  key: string;
  /** A company is a candidate when its names hold every piece of any one group. */
  groups: string[][];
  limit: number;
}

export async function findCandidates(env: Env, query: CandidateQuery): Promise<CompanyCandidate[]> {
  const match = query.groups
    .map((pieces) => `(${pieces.map((piece) => `"${indexedForm(piece)}"`).join(" AND ")})`)
    .join(" OR ");
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS}, EXISTS (
         SELECT 1 FROM documents WHERE market = company.market AND stock_code = company.stock_code AND state = 'live'
       ) AS has_reports
       FROM (SELECT rowid AS id FROM company_index WHERE company_index MATCH ?1
             UNION SELECT id FROM companies WHERE market = ?2 AND stock_code = ?3) AS found
       CROSS JOIN companies AS company ON company.id = found.id AND company.market = ?2
       ORDER BY stock_code = ?3 DESC, instr(search_keys, ?4 || '|') > 0 DESC, has_reports DESC,
         instr(search_keys, ?4) > 0 DESC, length(search_keys), stock_code
       LIMIT ?5`,
    )
    .bind(match || '""', query.market, query.stockCode ?? "", `|${indexedForm(query.key)}`, query.limit)
    .all<CompanyRow & { has_reports: number }>();
  return results.map((row) => ({ company: toCompany(row), hasReports: row.has_reports === 1 }));
}

/** Companies named like "Johnson & Johnson" or "J&J Snack Foods" for "jj". No index holds initials, so this reads the market's list. */
export async function findByInitials(env: Env, market: Market, [first, second]: string): Promise<CompanyCandidate[]> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS}, EXISTS (
         SELECT 1 FROM documents WHERE market = company.market AND stock_code = company.stock_code AND state = 'live'
       ) AS has_reports FROM companies AS company WHERE market = ? AND (names LIKE ? OR names LIKE ? OR names LIKE ?)`,
    )
    .bind(market, `%"${first}% & ${second}%`, `%"${first}% and ${second}%`, `%"${first}&${second}%`)
    .all<CompanyRow & { has_reports: number }>();
  return results.map((row) => ({ company: toCompany(row), hasReports: row.has_reports === 1 }));
}
