import { refuse } from "../core/refusal.ts";

export interface Format {
  /** The statements that create an empty store of the latest version. */
  schema: string[];
  /** `migrations[0]` takes version 1 to 2, and so on; the latest version is one more than their count. */
  migrations: string[][];
}

/** schema.sql keeps one statement to a paragraph, because a trigger holds semicolons of its own. */
export function splitStatements(sql: string): string[] {
  return sql
    .replace(/^[ \t]*--.*\r?\n/gm, "")
    .split(/(?:\r?\n){2,}/)
    .filter((statement) => statement.trim() !== "");
}

async function storedVersion(database: D1Database): Promise<number | null> {
  const table = await database.prepare("SELECT 1 FROM sqlite_master WHERE name = 'store_format'").first();
  return table && database.prepare("SELECT version FROM store_format").first<number>("version");
}

/** Creates or migrates a database's tables, each step in one transaction, and refuses a newer format. */
export async function bringUpToDate(database: D1Database, { schema, migrations }: Format): Promise<void> {
  const run = (statements: string[]): Promise<unknown> =>
    database.batch(statements.map((sql) => database.prepare(sql)));
  const latest = migrations.length + 1;
  const version = await storedVersion(database);
  if (version === null) {
    await run(schema);
    return;
  }
  if (version > latest) {
    refuse(
      `This store has format version ${version}, but this release of Folio reads only up to version ${latest}.`,
      "Upgrade Folio to the release that wrote the store. Nothing in the store was changed.",
    );
  }
  for (let from = version; from < latest; from++) {
    // Setting NULL fails the batch, so a request that lost the race cannot apply a step twice.
    const claim = `UPDATE store_format SET version = CASE WHEN version = ${from} THEN ${from + 1} END`;
    await run([claim, ...(migrations[from - 1] ?? [])]).catch(async (error: unknown) => {
      if ((await storedVersion(database)) === from) throw error;
    });
  }
}
