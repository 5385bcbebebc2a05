import schemaSql from "../../schema.sql";
import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { bringUpToDate, type Format, splitStatements } from "./format.ts";

/** A change to schema.sql raises the version it inserts and adds its migration here. */
const FORMAT: Format = { schema: splitStatements(schemaSql), migrations: [] };

/** The database that holds the catalogue, and pages like any other. */
export const PRIMARY = "DB";

/** The rows of report N have the ids from `N * REPORT_SPAN` up. */
export const REPORT_SPAN = 8192;

/** Leaves a tenth of D1's 10 GB for the index to merge in. */
const DEFAULT_CAPACITY_MB = 9000;

const upToDate = new WeakSet<D1Database>();

export function databaseNames(env: Env): string[] {
  const extra = Object.keys(env).filter((name) => /^DB_\d+$/.test(name));
  return [PRIMARY, ...extra.sort((a, b) => a.localeCompare(b, "en", { numeric: true }))];
}

export async function openDatabase(env: Env, name: string = PRIMARY): Promise<D1Database> {
  const database = env[name as `DB_${number}`];
  if (!database) {
    refuse(
      `The database ${name} holds reports of this library but is not bound to the server.`,
      `The server's operator must restore the D1 binding ${name}.`,
    );
  }
  if (!upToDate.has(database)) {
    await bringUpToDate(database, FORMAT);
    upToDate.add(database);
  }
  return database;
}

/** Asks every database for its size in bytes, which also proves that it answers. */
export function measureDatabases(env: Env): Promise<{ name: string; bytes: number }[]> {
  return Promise.all(
    databaseNames(env).map(async (name) => {
      const { meta } = await (await openDatabase(env, name)).prepare("SELECT version FROM store_format").run();
      return { name, bytes: meta.size_after };
    }),
  );
}

/** The emptiest database, which also spreads the load: each runs one query at a time. */
export async function databaseWithRoom(env: Env): Promise<string> {
  const capacity = Number(env.DATABASE_CAPACITY_MB || DEFAULT_CAPACITY_MB);
  if (!(capacity > 0)) refuse("DATABASE_CAPACITY_MB is not a positive number.", "Set it in megabytes, such as 450.");
  const sizes = await measureDatabases(env);
  const emptiest = sizes.reduce((best, next) => (next.bytes < best.bytes ? next : best));
  if (emptiest.bytes >= capacity * 1e6) {
    refuse(
      `Every database has reached its capacity of ${capacity} MB.`,
      `Add the D1 binding DB_${sizes.length + 1}, or remove reports.`,
    );
  }
  return emptiest.name;
}
