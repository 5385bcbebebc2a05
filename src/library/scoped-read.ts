// Reads rows of a company's documents in as few round trips as their databases allow.
import type { StoredDocument } from "../core/document.ts";
import type { Env } from "../env.ts";
import {
  type CatalogRow,
  type CompanyDocuments,
  catalogStatement,
  companyOfRows,
  keysOf,
  requireDocument,
} from "./catalog.ts";
import { COMPANIES_BY_KEY, keysJson } from "./companies.ts";
import { byHolder, openDatabase, PRIMARY } from "./databases.ts";
import { DOCUMENTS_OF_COMPANY, type DocumentFilter, filterSql } from "./document-rows.ts";
import type { CompanyRequest } from "./lookup-error.ts";

/** SQL that reads from `scope (copy, statements)`, a row for each document, with one JSON parameter bound as ?3. */
export interface ScopedSql {
  sql: string;
  parameter: unknown;
}

export interface ScopedRow {
  copy: number;
}

/** Enough of a document to read its rows. */
export type HeldCopy = Pick<StoredDocument, "copy" | "holder" | "pageCount"> &
  Partial<Pick<StoredDocument, "statements">>;

/** Runs the SQL in each database that holds one of the documents, and in no other. */
export async function readFromHolders<Row extends ScopedRow>(
  env: Env,
  documents: HeldCopy[],
  { sql, parameter }: ScopedSql,
): Promise<Row[]> {
  const reads = byHolder(documents).map(async ([holder, held]) => {
    const { results } = await (await openDatabase(env, holder))
      .prepare(`WITH scope (copy, statements) AS (SELECT value ->> 0, value -> 1 FROM json_each(?1)) ${sql}`)
      .bind(
        JSON.stringify(held.map(({ copy, statements = [] }) => [copy, statements])),
        null,
        JSON.stringify(parameter),
      )
      .all<Row>();
    return results;
  });
  return (await Promise.all(reads)).flat();
}

/**
 * Finds a company's documents and reads rows of them. Those that the catalogue's own database holds are read in the
 * same round trip as the look-up. Throws a `LookupError` if the company, or a document that the filter names, is not loaded.
 */
export async function readScoped<Row extends ScopedRow>(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter,
  read: ScopedSql,
): Promise<CompanyDocuments & { rows: Row[] }> {
  const catalog = await openDatabase(env);
  const keys = keysOf(request);
  const [companies, near] = await catalog.batch([
    catalogStatement(catalog, keys, filter),
    catalog
      .prepare(
        `WITH scope (copy, statements) AS (
           SELECT document.copy, document.statements FROM ${COMPANIES_BY_KEY} CROSS JOIN ${DOCUMENTS_OF_COMPANY}
           WHERE document.holder = '${PRIMARY}' AND ${filterSql(filter, "?2")}
         ) ${read.sql}`,
      )
      .bind(keysJson(keys), JSON.stringify(filter), JSON.stringify(read.parameter)),
  ]);
  const found = await companyOfRows(env, request, companies?.results as CatalogRow[]);
  if (!("documents" in found)) return readScoped(env, found, filter, read);
  for (const name of filter.names ?? []) requireDocument(found, name);

  const elsewhere = found.documents.filter(({ holder }) => holder !== PRIMARY);
  const far = await readFromHolders<Row>(env, elsewhere, read);
  const copies = new Set(found.documents.map(({ copy }) => copy));
  return { ...found, rows: ((near?.results ?? []) as Row[]).concat(far).filter((row) => copies.has(row.copy)) };
}
