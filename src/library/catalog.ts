import type { Analysis } from "../core/analysis.ts";
import type { Company } from "../core/company.ts";
import { displayName } from "../core/company-names.ts";
import type { ReportHeader } from "../core/document.ts";
import { compareReportTypes, type Market, possibleCompanies } from "../core/identifiers.ts";
import { quote, refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { COMPANIES_BY_KEY, COMPANY_COLUMNS, type CompanyRow, keysJson, toCompany } from "./companies.ts";
import { openDatabase } from "./databases.ts";

export interface CompanyRequest {
  /** As the caller wrote it. */
  stockCode: string;
  market?: Market;
}

export interface CatalogEntry {
  id: number;
  reportType: string;
  holder: string;
  pageCount: number;
}

export interface CatalogReport extends CatalogEntry {
  header: ReportHeader;
  analysis: Analysis;
}

export interface CompanyReports<Entry extends CatalogEntry = CatalogReport> {
  company: Company;
  /** Oldest first, never empty. */
  reports: Entry[];
}

export type CatalogRow = CompanyRow & { reports: string };

/** The live reports of `company` and of its issuer's other share classes. */
export const REPORTS_OF_COMPANY = `reports AS report ON report.state = 'live' AND report.market = company.market AND report.stock_code IN (
  SELECT company.stock_code UNION ALL SELECT stock_code FROM companies WHERE issuer_id = company.issuer_id AND +market = company.market)`;

const ENTRY_FIELDS = `'id', report.id, 'stockCode', report.stock_code, 'reportType', report.report_type,
  'holder', report.holder, 'pageCount', report.page_count`;

export function candidateKeys({ stockCode, market }: CompanyRequest): string {
  const keys = possibleCompanies(stockCode, market);
  if (keys.length === 0) {
    refuse(
      `The stock code ${quote(stockCode)} is not a code of ${market ? `market ${market}` : "any market"}.`,
      "CN-A codes have 6 digits, HK codes 5, and US codes are tickers. Call searchCompanyInfo to find a code from a name.",
    );
  }
  return keysJson(keys);
}

export function catalogStatement(
  catalog: D1Database,
  request: CompanyRequest,
  fields: string = ENTRY_FIELDS,
): D1PreparedStatement {
  return catalog
    .prepare(
      `SELECT ${COMPANY_COLUMNS}, (SELECT json_group_array(json_object(${fields})) FROM (SELECT 1) CROSS JOIN ${REPORTS_OF_COMPANY}) AS reports
       FROM ${COMPANIES_BY_KEY}`,
    )
    .bind(candidateKeys(request));
}

const describe = (company: Company): string => `${displayName(company)} (${company.market} ${company.stockCode})`;

/** Names some companies that do have reports, for a caller who asked for one that has none. */
async function loadedCompaniesHint(env: Env, market?: Market): Promise<string> {
  const shown = 12;
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS} FROM (
         SELECT DISTINCT market, stock_code FROM reports WHERE state = 'live' AND market = coalesce(?, market) ORDER BY 1, 2 LIMIT ${shown + 1}
       ) CROSS JOIN companies AS company USING (market, stock_code)`,
    )
    .bind(market ?? null)
    .all<CompanyRow>();
  if (results.length === 0) return `No ${market ? `${market} ` : ""}reports are loaded yet.`;
  const names = results.slice(0, shown).map((row) => describe(toCompany(row)));
  return `Companies with reports: ${names.join(", ")}${results.length > shown ? " and more" : ""}.`;
}

/** Picks the one company that a code means. */
export async function settleCompany<Entry extends CatalogEntry>(
  env: Env,
  rows: CatalogRow[],
  request: CompanyRequest,
): Promise<CompanyReports<Entry>> {
  const found = rows.map((row) => {
    const all: (Entry & { stockCode: string })[] = JSON.parse(row.reports);
    // Where two share classes have the same report, the asked one's own copy wins.
    const isOwn = (entry: { stockCode: string }): number => Number(entry.stockCode === row.stock_code);
    all.sort((a, b) => isOwn(a) - isOwn(b) || b.stockCode.localeCompare(a.stockCode));
    const reports = [...new Map(all.map((entry) => [entry.reportType, entry])).values()];
    return { company: toCompany(row), reports: reports.sort((a, b) => compareReportTypes(a.reportType, b.reportType)) };
  });
  // Five or six digits are already one market's own spelling; only a shortened code is open to both.
  const spelledOut = found.filter(({ company }) => company.stockCode === request.stockCode.trim());
  const isSpelledOut = !request.market && /^\d{5,6}$/.test(request.stockCode.trim());
  const meant = isSpelledOut ? spelledOut : found;
  const [first, second] = meant.filter(({ reports }) => reports.length > 0);
  if (first && second) {
    refuse(
      `The stock code ${quote(request.stockCode)} could be ${describe(first.company)} or ${describe(second.company)}.`,
      `Set 'market' to ${first.company.market} or ${second.company.market}.`,
    );
  }
  if (first) return first;
  const known = meant.map(({ company }) => describe(company)).join(" or ");
  refuse(
    known
      ? `No report of ${known} is loaded.`
      : `No company with the stock code ${quote(request.stockCode)} is loaded.`,
    `${await loadedCompaniesHint(env, request.market)} Check the code with searchCompanyInfo; the server's operator loads reports.`,
  );
}

export function requireReport<Entry extends CatalogEntry>(
  { company, reports }: CompanyReports<Entry>,
  reportType: string,
): Entry {
  return (
    reports.find((report) => report.reportType === reportType) ??
    refuse(
      `The report ${reportType} of ${describe(company)} is not loaded.`,
      `Set 'reportType' to one that is: ${reports.map((report) => report.reportType).join(", ")}.`,
    )
  );
}

/** A company and its reports with their analyses. Throws a `Refusal` that lists what is loaded when it has none. */
export async function findCompanyReports(env: Env, request: CompanyRequest): Promise<CompanyReports> {
  const fields = `${ENTRY_FIELDS}, 'header', json(report.header), 'analysis', json(report.analysis)`;
  const { results } = await catalogStatement(await openDatabase(env), request, fields).all<CatalogRow>();
  return settleCompany(env, results, request);
}
