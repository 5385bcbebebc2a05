import type { Company } from "../core/company.ts";
import { withoutLegalSuffix } from "../core/company-names.ts";
import { hasChinese } from "../core/fold.ts";
import type { CompanyKey } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { COMPANY_COLUMNS, type CompanyRow, companyId, toCompany } from "./companies.ts";
import { indexedForm, nameKey } from "./company-keys.ts";
import { openDatabase } from "./databases.ts";
import { HAS_DOCUMENTS } from "./document-rows.ts";
import { type CompanyRequest, LookupError } from "./lookup-error.ts";

const MAX_CANDIDATES = 200;
const LIKE_A_TICKER = /^[A-Z.\-/]{1,6}$/;

interface Candidate {
  company: Company;
  isLoaded: boolean;
  isExact: boolean;
}

/** The companies that have exactly this name, and the loaded ones that have it in a name. */
async function findCandidates(env: Env, key: string, { market }: CompanyRequest): Promise<Candidate[]> {
  // `search_keys` holds each name between bars.
  const whole = `|${indexedForm(key)}|`;
  // The trigram index needs three characters, which the bars around a short name make up.
  const sought = [...indexedForm(key)].length >= 3 ? indexedForm(key) : whole;
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS}, ${HAS_DOCUMENTS} AS is_loaded, instr(company.search_keys, ?2) > 0 AS is_exact
       FROM company_index CROSS JOIN companies AS company ON company.id = company_index.rowid
       WHERE company_index MATCH ?1 AND company.market = coalesce(?3, company.market) AND (is_exact OR is_loaded)
       ORDER BY is_exact DESC, length(company.stock_code), company.stock_code LIMIT ${MAX_CANDIDATES}`,
    )
    .bind(`"${sought}"`, whole, market ?? null)
    .all<CompanyRow & { is_loaded: number; is_exact: number }>();
  return results.map((row) => ({
    company: toCompany(row),
    isLoaded: row.is_loaded === 1,
    isExact: row.is_exact === 1,
  }));
}

/** The loaded companies with a name or code that starts with one of these keys or, for Chinese and for digits, holds it. */
export async function loadedCompaniesWith(env: Env, keys: string[]): Promise<Company[]> {
  const mayStandInside = (key: string): boolean => hasChinese(key) || /^\d{3}/.test(key);
  const sought = keys
    .filter((key) => key.length > 1)
    .map((key) => `"${mayStandInside(key) ? "" : "|"}${indexedForm(key)}"`);
  if (sought.length === 0) return [];
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COMPANY_COLUMNS} FROM company_index CROSS JOIN companies AS company ON company.id = company_index.rowid
       WHERE company_index MATCH ? AND ${HAS_DOCUMENTS} ORDER BY rank LIMIT ${MAX_CANDIDATES}`,
    )
    .bind([...new Set(sought)].join(" OR "))
    .all<CompanyRow>();
  return results.map(toCompany);
}

/** "Costco" is short for "Costco Wholesale", and 茅台 for 贵州茅台. "Cost" is short for neither. */
export function isShortFor(key: string, name: string): boolean {
  if (hasChinese(key)) return key.length > 1 && nameKey(name).includes(key);
  const words = name.split(/[\s.,-]+/);
  return words.some((_, last) => nameKey(words.slice(0, last + 1).join(" ")) === key);
}

/**
 * The one loaded company that a name means. `withCode` are the listed companies that have the same text as their code.
 * A whole name outranks a shortened one even when it is not loaded, so "Apple" never answers with Apple Hospitality.
 */
export async function companyNamed(env: Env, request: CompanyRequest, withCode: Company[]): Promise<CompanyKey> {
  const text = request.stockCode.trim();
  const key = nameKey(withoutLegalSuffix(text));
  const isTicker = LIKE_A_TICKER.test(text);
  const isCode = /^\d*$/.test(key) || (withCode.length > 0 && (isTicker || /\d/.test(key)));
  const candidates = isCode ? [] : await findCandidates(env, key, request);
  const exact = candidates.filter(({ isExact }) => isExact);
  const shortened = candidates.filter(
    ({ company }) => !isTicker && company.names.some(({ name }) => isShortFor(key, name)),
  );
  const meant = exact.length > 0 ? exact : shortened;

  const loaded = meant.filter(({ isLoaded }) => isLoaded).map(({ company }) => company);
  const issuers = new Set(
    loaded.map((company) => (company.issuerId ? `${company.market} ${company.issuerId}` : companyId(company))),
  );
  if (issuers.size > 1) throw new LookupError({ problem: "several companies", request, candidates: loaded });
  if (loaded[0]) return { market: loaded[0].market, stockCode: loaded[0].stockCode };
  const listed = meant.length > 0 ? meant.map(({ company }) => company) : withCode;
  throw new LookupError({ problem: "company not loaded", request, listed });
}
