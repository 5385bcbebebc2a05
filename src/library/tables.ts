import { unpackTables } from "../core/stored-tables.ts";
import type { StatementKind, Table } from "../core/table.ts";
import type { Env } from "../env.ts";
import type { CompanyDocuments } from "./catalog.ts";
import { COPY_SPAN } from "./databases.ts";
import type { DocumentFilter } from "./document-rows.ts";
import { type CompanyRequest, CopyChanged, retryIfCopyChanged } from "./lookup-error.ts";
import { type HeldCopy, readFromHolders, readScoped, type ScopedRow, type ScopedSql } from "./scoped-read.ts";

interface TableRow extends ScopedRow {
  page: number;
  tables: string;
}

/** Reads the pages of `wanted (copy, first_page, last_page)`, and the page where a table that runs onto them starts. */
const tablesSql = (wanted: string, parameter: unknown): ScopedSql => ({
  sql: `, wanted (copy, first_page, last_page) AS (${wanted})
    SELECT DISTINCT wanted.copy, start.id % ${COPY_SPAN} AS page, start.tables FROM wanted
    CROSS JOIN pages ON pages.id BETWEEN wanted.copy * ${COPY_SPAN} + first_page AND wanted.copy * ${COPY_SPAN} + last_page
    CROSS JOIN pages AS start ON start.id IN (pages.id, wanted.copy * ${COPY_SPAN} + pages.table_start)`,
  parameter,
});

function tablesOf(rows: TableRow[], copy: number): Table[] {
  const own = rows.filter((row) => row.copy === copy).sort((a, b) => a.page - b.page);
  return own.flatMap((row) => unpackTables(row.tables));
}

export interface PageRange {
  document: HeldCopy;
  page: number;
  /** Default: `page`. */
  lastPage?: number;
}

/** For each range, the tables on its pages in printed order, whole even if they run beyond them. */
export async function readTablesOnPages(env: Env, ranges: PageRange[]): Promise<Table[][]> {
  const documents = [...new Map(ranges.map(({ document }) => [document.copy, document])).values()];
  const wanted = ranges.map(({ document, page, lastPage = page }) => [
    document.copy,
    page,
    Math.min(lastPage, document.pageCount),
  ]);
  const read = tablesSql(
    "SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?3) WHERE value ->> 0 IN (SELECT copy FROM scope)",
    wanted,
  );
  const rows = await readFromHolders<TableRow>(env, documents, read);
  const byCopy = new Map(documents.map(({ copy }) => [copy, tablesOf(rows, copy)]));
  return ranges.map(({ document, page, lastPage = page }) => {
    if (page <= document.pageCount && !rows.some(({ copy }) => copy === document.copy)) throw new CopyChanged();
    return (byCopy.get(document.copy) ?? []).filter((table) => table.page <= lastPage && table.lastPage >= page);
  });
}

/** Finds a company's documents and, in the same round trip, the tables of one statement in each, by copy. */
export function readStatementTables(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter,
  kind: StatementKind,
): Promise<CompanyDocuments & { tables: Map<number, Table[]> }> {
  const read = tablesSql(
    `SELECT scope.copy, value ->> 'page', value ->> 'lastPage' FROM scope, json_each(scope.statements)
     WHERE value ->> 'kind' = ?3 ->> '$'`,
    kind,
  );
  return retryIfCopyChanged(async () => {
    const { rows, ...found } = await readScoped<TableRow>(env, request, filter, read);
    const entries = found.documents.map(({ copy, statements }): [number, Table[]] => {
      const hasStatement = statements.some((statement) => statement.kind === kind);
      if (hasStatement && !rows.some((row) => row.copy === copy)) throw new CopyChanged();
      return [copy, tablesOf(rows, copy).filter((table) => table.statements?.includes(kind))];
    });
    return { ...found, tables: new Map(entries) };
  });
}
