// A document's own search index. The library stores its rows and knows nothing of what they encode.
import type { Env } from "../env.ts";
import type { CompanyDocuments } from "./catalog.ts";
import { COPY_SPAN } from "./databases.ts";
import type { DocumentFilter } from "./document-rows.ts";
import type { CompanyRequest } from "./lookup-error.ts";
import { type HeldCopy, readFromHolders, readScoped, type ScopedRow, type ScopedSql } from "./scoped-read.ts";

export interface IndexTerm {
  bucket: number;
  term: string;
}

/** By copy, the stored postings of each wanted term, at the term's place in the request. */
export type StoredPostings = Map<number, Record<number, string | null>>;

type Row = ScopedRow & { found: string };

function postingsSql(terms: IndexTerm[]): ScopedSql {
  return {
    sql: `SELECT scope.copy, (
      SELECT json_group_object(term.key, terms ->> (term.value ->> 1)) FROM json_each(?3) AS term
      CROSS JOIN report_index ON report_index.id = scope.copy * ${COPY_SPAN} + (term.value ->> 0)
    ) AS found FROM scope`,
    // A term holds only letters, digits, dots and underscores, so it needs no escaping in a JSON path.
    parameter: terms.map(({ bucket, term }) => [bucket, `$."${term}"`]),
  };
}

const byCopy = (rows: Row[]): StoredPostings => new Map(rows.map(({ copy, found }) => [copy, JSON.parse(found)]));

export async function readCompanyPostings(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter,
  terms: IndexTerm[],
): Promise<CompanyDocuments & { postings: StoredPostings }> {
  const { rows, ...found } = await readScoped<Row>(env, request, filter, postingsSql(terms));
  return { ...found, postings: byCopy(rows) };
}

export async function readPostings(env: Env, documents: HeldCopy[], terms: IndexTerm[]): Promise<StoredPostings> {
  return byCopy(await readFromHolders<Row>(env, documents, postingsSql(terms)));
}
