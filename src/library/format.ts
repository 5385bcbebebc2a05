import { refuse } from "../core/refusal.ts";

/** Rows that a migration set aside because there may be too many to move in one transaction. */
export interface Backlog {
  table: string;
  /** Moves some of the table's rows to their new place and deletes them from it. */
  moveSome: string[];
}

export interface Format {
  /** The statements that create an empty store of the latest version. */
  schema: string[];
  /** `migrations[0]` takes version 1 to 2, and so on; the latest version is one more than their count. */
  migrations: string[][];
  backlog?: Backlog;
}

/** schema.sql keeps one statement to a paragraph, because a trigger holds semicolons of its own. */
export function splitStatements(sql: string): string[] {
  return sql
    .replaceAll("\r\n", "\n")
    .replace(/^[ \t]*--.*\n/gm, "")
    .split(/\n{2,}/)
    .filter((statement) => statement.trim() !== "");
}

const runTogether = (database: D1Database, statements: string[]): Promise<D1Result[]> =>
  database.batch(statements.map((sql) => database.prepare(sql)));

async function tableNames(database: D1Database): Promise<string[]> {
  return (await database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").raw<[string]>()).flat();
}

export async function storedVersion(database: D1Database): Promise<number> {
  return (await database.prepare("SELECT version FROM store_format").first<number>("version")) as number;
}

/** Each round is one transaction, so a request that is cut off leaves the rest to the next. */
async function workOff(database: D1Database, { table, moveSome }: Backlog): Promise<void> {
  try {
    let rowsLeft = true;
    while (rowsLeft) {
      const results = await runTogether(database, [...moveSome, `SELECT 1 FROM ${table} LIMIT 1`]);
      rowsLeft = results.at(-1)?.results.length === 1;
    }
    await database.prepare(`DROP TABLE IF EXISTS ${table}`).run();
  } catch (error) {
    // The table is gone when another request finished the work first.
    if ((await tableNames(database)).includes(table)) throw error;
  }
}

/** Creates or migrates a database's tables, and refuses a newer format. */
export async function bringUpToDate(database: D1Database, { schema, migrations, backlog }: Format): Promise<void> {
  if (!(await tableNames(database)).includes("store_format")) {
    await runTogether(database, schema);
    return;
  }
  const latest = migrations.length + 1;
  const version = await storedVersion(database);
  if (version > latest) {
    refuse(
      `This store has format version ${version}, but this release of Folio reads only up to version ${latest}.`,
      "Upgrade Folio to the release that wrote the store. Nothing in the store was changed.",
    );
  }
  for (let from = version; from < latest; from++) {
    // Setting NULL fails the batch, so a request that lost the race cannot apply a step twice.
    const claim = `UPDATE store_format SET version = CASE WHEN version = ${from} THEN ${from + 1} END`;
    await runTogether(database, [claim, ...(migrations[from - 1] ?? [])]).catch(async (error: unknown) => {
      if ((await storedVersion(database)) === from) throw error;
    });
  }
  if (backlog && (await tableNames(database)).includes(backlog.table)) await workOff(database, backlog);
}
