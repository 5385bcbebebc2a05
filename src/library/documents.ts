// Look-ups in the catalogue that do not start from a company.
import type { Outline } from "../core/analysis.ts";
import type { Company } from "../core/company.ts";
import type { StoredDocument } from "../core/document.ts";
import { compareReportTypes, type Market, type ReportKey } from "../core/identifiers.ts";
import { ANALYSER_VERSION, GLOSSARY_VERSION } from "../core/versions.ts";
import type { Env } from "../env.ts";
import { COMPANY_COLUMNS, type CompanyRow, toCompany } from "./companies.ts";
import { openDatabase } from "./databases.ts";
import { DOCUMENT_JSON, type DocumentFilter, filterSql, toDocument } from "./document-rows.ts";

export interface FoundDocument {
  company: Company;
  document: StoredDocument;
  chapters: Outline["chapters"];
  /** The period's last day, as the source and as the pages state it. */
  periodEnds: { bySource?: string; byPages?: string };
}

/** Each lookup is a condition on `document` with its values. */
async function findOne(
  env: Env,
  condition: string,
  ...values: (string | number)[]
): Promise<FoundDocument | undefined> {
  const row = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS}, ${DOCUMENT_JSON} AS document, chapters, period_end, details ->> 'periodEnd' AS source_end FROM documents AS document
       CROSS JOIN companies AS company USING (market, stock_code) WHERE ${condition}`,
    )
    .bind(...values)
    .first<CompanyRow & { document: string; chapters: string; period_end: string | null; source_end: string | null }>();
  if (!row) return undefined;
  return {
    company: toCompany(row),
    document: toDocument(JSON.parse(row.document)),
    chapters: JSON.parse(row.chapters),
    periodEnds: { bySource: row.source_end ?? undefined, byPages: row.period_end ?? undefined },
  };
}

export function findDocument(env: Env, id: string): Promise<FoundDocument | undefined> {
  return findOne(env, "state = 'live' AND document.id = ?", id);
}

export function findBestDocument(
  env: Env,
  { market, stockCode, reportType }: ReportKey,
): Promise<FoundDocument | undefined> {
  return findOne(env, "is_best AND report_type = ? AND market = ? AND stock_code = ?", reportType, market, stockCode);
}

/** A copy in any state, for as long as its rows are there. */
export function findCopy(env: Env, copy: number): Promise<FoundDocument | undefined> {
  return findOne(env, "copy = ?", copy);
}

async function listWhere(env: Env, clauses: string, ...values: unknown[]): Promise<StoredDocument[]> {
  const rows = await (await openDatabase(env))
    .prepare(`SELECT ${DOCUMENT_JSON} FROM documents AS document WHERE state = 'live' AND ${clauses}`)
    .bind(...values)
    .raw<[string]>();
  return rows.map(([json]) => toDocument(JSON.parse(json)));
}

/** Every document by id, which no reanalysis changes, so that paging neither skips nor repeats one. */
export function listDocuments(env: Env, afterId: string, limit: number): Promise<StoredDocument[]> {
  return listWhere(env, "id > ? ORDER BY id LIMIT ?", afterId, limit);
}

/** The best document of each period in key order, from after the given market, code and report type. */
export function listBestDocuments(env: Env, after: string[], limit: number): Promise<StoredDocument[]> {
  const [market = "", stockCode = "", reportType = ""] = after;
  const clauses =
    "is_best AND (market, stock_code, report_type) > (?, ?, ?) ORDER BY market, stock_code, report_type LIMIT ?";
  return listWhere(env, clauses, market, stockCode, reportType, limit);
}

/** The documents of all companies that pass a filter, newest first. */
export function listNewestDocuments(
  env: Env,
  filter: DocumentFilter,
  market: Market | undefined,
  limit: number,
): Promise<StoredDocument[]> {
  const clauses = `${filterSql(filter, "?1")} AND market = coalesce(?2, market) ORDER BY published_on DESC, stock_code, source_hash LIMIT ?3`;
  return listWhere(env, clauses, JSON.stringify(filter), market ?? null, limit);
}

/** The periods that any company has a document for, oldest first. */
export async function loadedPeriods(env: Env, market?: Market): Promise<string[]> {
  const rows = await (await openDatabase(env))
    .prepare("SELECT DISTINCT report_type FROM documents WHERE is_best AND market = coalesce(?, market)")
    .bind(market ?? null)
    .raw<[string]>();
  return rows.flat().sort(compareReportTypes);
}

/** The first companies that have documents, by market and code. */
export async function loadedCompanies(env: Env, market: Market | undefined, limit: number): Promise<Company[]> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS} FROM (
         SELECT DISTINCT market, stock_code FROM documents WHERE state = 'live' AND market = coalesce(?, market) ORDER BY 1, 2 LIMIT ?
       ) CROSS JOIN companies AS company USING (market, stock_code)`,
    )
    .bind(market ?? null, limit)
    .all<CompanyRow>();
  return results.map(toCompany);
}

/** The catalogue's entries for these copies, with their companies. A copy that has gone is left out. */
export async function describeCopies(
  env: Env,
  copies: number[],
): Promise<Map<number, Pick<FoundDocument, "company" | "document">>> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS}, ${DOCUMENT_JSON} AS document FROM documents AS document
       CROSS JOIN companies AS company USING (market, stock_code) WHERE copy IN (SELECT value FROM json_each(?))`,
    )
    .bind(JSON.stringify(copies))
    .all<CompanyRow & { document: string }>();
  const entries = results.map((row) => ({ company: toCompany(row), document: toDocument(JSON.parse(row.document)) }));
  return new Map(entries.map((entry) => [entry.document.copy, entry]));
}

export async function hasCompanies(env: Env, market: Market, count: number): Promise<boolean> {
  const last = (await openDatabase(env))
    .prepare("SELECT 1 FROM companies WHERE market = ? LIMIT 1 OFFSET ?")
    .bind(market, count - 1);
  return (await last.first()) !== null;
}

type CompanyCounts = Pick<Company, "market" | "stockCode" | "names"> & { documentCount: number; staleCount: number };

export async function countDocumentsByCompany(env: Env): Promise<CompanyCounts[]> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT market, stock_code AS stockCode, names, documentCount, staleCount FROM (
         SELECT market, stock_code, count(*) AS documentCount, sum(analyser_version < ? OR glossary_version < ?) AS staleCount
         FROM documents WHERE state = 'live' GROUP BY market, stock_code
       ) CROSS JOIN companies USING (market, stock_code)`,
    )
    .bind(ANALYSER_VERSION, GLOSSARY_VERSION)
    .all<Omit<CompanyCounts, "names"> & { names: string }>();
  return results.map((row) => ({ ...row, names: JSON.parse(row.names) }));
}
