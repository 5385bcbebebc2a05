import type { Company } from "../core/company.ts";
import type { StoredDocument } from "../core/document.ts";
import type { Page } from "../core/page.ts";
import { unpackOutlines } from "../core/stored-tables.ts";
import type { PageText, StoredPage } from "../core/upload.ts";
import type { Env } from "../env.ts";
import { byHolder, COPY_SPAN, openDatabase } from "./databases.ts";
import { type CompanyRequest, CopyChanged, retryIfCopyChanged } from "./lookup-error.ts";
import { type HeldCopy, readFromHolders, readScoped, type ScopedRow, type ScopedSql } from "./scoped-read.ts";

export interface PageRun {
  company: Company;
  document: StoredDocument;
  /** Empty when the run starts past the document's end. */
  texts: string[];
}

function pageRangeSql(columns: string, first: number, count: number): ScopedSql {
  return {
    sql: `SELECT scope.copy, ${columns} FROM scope CROSS JOIN pages
      ON pages.id BETWEEN scope.copy * ${COPY_SPAN} + (?3 ->> 0) AND scope.copy * ${COPY_SPAN} + (?3 ->> 1) ORDER BY pages.id`,
    parameter: [first, Math.min(first + count, COPY_SPAN) - 1],
  };
}

/** The text of consecutive pages of the document that a report type or an id names. */
export function readPageRun(
  env: Env,
  request: CompanyRequest,
  name: string,
  first: number,
  count: number,
): Promise<PageRun> {
  return retryIfCopyChanged(async () => {
    const read = pageRangeSql("text", first, count);
    const { company, documents, rows } = await readScoped<ScopedRow & { text: string }>(
      env,
      request,
      { names: [name] },
      read,
    );
    const document = documents[0] as StoredDocument;
    if (rows.length === 0 && first <= document.pageCount) throw new CopyChanged();
    return { company, document, texts: rows.map(({ text }) => text) };
  });
}

export type PageRow = Pick<StoredPage, "text" | "detail" | "tables">;

/** Consecutive pages as they are stored. Throws `CopyChanged` if the copy has gone. */
export async function readPageRows(env: Env, document: HeldCopy, first: number, count: number): Promise<PageRow[]> {
  const rows = await readFromHolders<ScopedRow & PageRow>(
    env,
    [document],
    pageRangeSql("text, detail, tables", first, count),
  );
  if (rows.length === 0 && first <= document.pageCount) throw new CopyChanged();
  return rows.map(({ text, detail, tables }) => ({ text, detail, tables }));
}

/** Consecutive pages with their layout. */
export async function readPages(env: Env, document: HeldCopy, first: number, count: number): Promise<Page[]> {
  return (await readPageRows(env, document, first, count)).map(({ text, detail }) => ({ text, ...JSON.parse(detail) }));
}

/** The given pages, in the same order. */
export async function readPageTexts(env: Env, pages: { document: HeldCopy; page: number }[]): Promise<PageText[]> {
  const wanted = pages.map(({ document, page }) => ({ holder: document.holder, id: document.copy * COPY_SPAN + page }));
  const reads = byHolder(wanted).map(async ([holder, held]) =>
    (await openDatabase(env, holder))
      .prepare(
        `SELECT pages.id, pages.text, pages.carried, pages.tables, start.tables AS earlier FROM json_each(?) AS wanted
         CROSS JOIN pages ON pages.id = wanted.value
         LEFT JOIN pages AS start ON start.id = pages.id - pages.id % ${COPY_SPAN} + pages.table_start`,
      )
      .bind(JSON.stringify(held.map(({ id }) => id)))
      .raw<[id: number, text: string, carried: string, tables: string, earlier: string | null]>(),
  );
  const rows = new Map((await Promise.all(reads)).flat().map(([id, ...columns]) => [id, columns]));
  return wanted.map(({ id }) => {
    const row = rows.get(id);
    if (!row) throw new CopyChanged();
    const [text, carried, tables, earlier] = row;
    const number = id % COPY_SPAN;
    const continued = unpackOutlines(earlier ?? "[]").filter(({ lastPage }) => lastPage >= number);
    return { number, text, carried, tables: [...continued, ...unpackOutlines(tables)] };
  });
}
