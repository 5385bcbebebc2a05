// From the code or name that a caller gives to a company and its documents.
import type { Company } from "../core/company.ts";
import { documentName, type StoredDocument } from "../core/document.ts";
import { type CompanyKey, compareReportTypes, possibleCompanies } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { COMPANIES_BY_KEY, COMPANY_COLUMNS, type CompanyRow, keysJson, toCompany } from "./companies.ts";
import { companyNamed } from "./company-by-name.ts";
import { openDatabase } from "./databases.ts";
import {
  DOCUMENT_JSON,
  DOCUMENTS_OF_COMPANY,
  type DocumentFilter,
  type DocumentJson,
  filterSql,
  HAS_DOCUMENTS,
  toDocument,
} from "./document-rows.ts";
import { type CompanyRequest, LookupError } from "./lookup-error.ts";

export interface CompanyDocuments {
  company: Company;
  /** Those that pass the filter: first the ones with a period, oldest first, then the others by date. */
  documents: StoredDocument[];
}

export type CatalogRow = CompanyRow & { documents: string; has_documents: number };

export function catalogStatement(catalog: D1Database, keys: CompanyKey[], filter: DocumentFilter): D1PreparedStatement {
  return catalog
    .prepare(
      `SELECT ${COMPANY_COLUMNS}, ${HAS_DOCUMENTS} AS has_documents, (
         SELECT json_group_array(${DOCUMENT_JSON}) FROM (SELECT 1) CROSS JOIN ${DOCUMENTS_OF_COMPANY} WHERE ${filterSql(filter, "?2")}
       ) AS documents FROM ${COMPANIES_BY_KEY}`,
    )
    .bind(keysJson(keys), JSON.stringify(filter));
}

function compareDocuments(a: StoredDocument, b: StoredDocument): number {
  const byPeriod =
    a.reportType && b.reportType
      ? compareReportTypes(a.reportType, b.reportType)
      : Number(!a.reportType) - Number(!b.reportType);
  return (
    byPeriod || (a.publishedOn ?? "").localeCompare(b.publishedOn ?? "") || a.sourceHash.localeCompare(b.sourceHash)
  );
}

/** Where two share classes each have a best document for a period, only the asked class's own is kept. */
function toCompanyDocuments(row: CatalogRow): CompanyDocuments {
  const isOwn = (document: StoredDocument): number => Number(document.stockCode === row.stock_code);
  const ownLast = (JSON.parse(row.documents) as DocumentJson[])
    .map(toDocument)
    .sort((a, b) => isOwn(a) - isOwn(b) || b.stockCode.localeCompare(a.stockCode));
  const byName = new Map(ownLast.map((document) => [documentName(document), document]));
  return { company: toCompany(row), documents: [...byName.values()].sort(compareDocuments) };
}

/** Every company that the request means if it is a code. */
export function keysOf({ stockCode, market }: CompanyRequest): CompanyKey[] {
  const keys = possibleCompanies(stockCode, market);
  // Five or six digits are already one market's own spelling; only a shortened code is open to both.
  const isSpelledOut = !market && /^\d{5,6}$/.test(stockCode.trim());
  return isSpelledOut ? keys.filter((key) => key.stockCode === stockCode.trim()) : keys;
}

/** The one loaded company among the rows of a code, or else the key of the one that the request names. */
export async function companyOfRows(
  env: Env,
  request: CompanyRequest,
  rows: CatalogRow[],
): Promise<CompanyDocuments | CompanyKey> {
  const loaded = rows.filter((row) => row.has_documents);
  if (loaded.length > 1)
    throw new LookupError({ problem: "several companies", request, candidates: loaded.map(toCompany) });
  return loaded[0] ? toCompanyDocuments(loaded[0]) : companyNamed(env, request, rows.map(toCompany));
}

/** Each request's company and documents, or why there are none. Codes cost one round trip between them. */
export async function findCompaniesDocuments(
  env: Env,
  requests: CompanyRequest[],
  filter: DocumentFilter = {},
): Promise<(CompanyDocuments | LookupError)[]> {
  const { results } = await catalogStatement(
    await openDatabase(env),
    requests.flatMap(keysOf),
    filter,
  ).all<CatalogRow>();
  return companiesOfRows(env, requests, results, filter);
}

/** The same, from the rows that `catalogStatement` gave for the requests' codes. */
export function companiesOfRows(
  env: Env,
  requests: CompanyRequest[],
  results: CatalogRow[],
  filter: DocumentFilter,
): Promise<(CompanyDocuments | LookupError)[]> {
  const find = async (request: CompanyRequest): Promise<CompanyDocuments> => {
    const rows = keysOf(request).flatMap(
      ({ market, stockCode }) => results.find((row) => row.market === market && row.stock_code === stockCode) ?? [],
    );
    const settled = await companyOfRows(env, request, rows);
    return "documents" in settled ? settled : findCompanyDocuments(env, settled, filter);
  };
  return Promise.all(
    requests.map((request) =>
      find(request).catch((error: unknown) => (error instanceof LookupError ? error : Promise.reject(error))),
    ),
  );
}

/** Throws a `LookupError` unless the request means exactly one company that has documents. */
export async function findCompanyDocuments(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter = {},
): Promise<CompanyDocuments> {
  const [found] = await findCompaniesDocuments(env, [request], filter);
  if (found instanceof LookupError) throw found;
  return found as CompanyDocuments;
}

/** The document with this id, or the best one of this period. */
export function requireDocument({ company, documents }: CompanyDocuments, name: string): StoredDocument {
  const document = documents.find((each) => each.id === name || documentName(each) === name);
  if (!document) throw new LookupError({ problem: "document not loaded", company, name });
  return document;
}
