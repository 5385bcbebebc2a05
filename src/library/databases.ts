import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { readSetting } from "../settings.ts";
import { bringUpToDate } from "./format.ts";
import { FORMAT } from "./migrations.ts";

/** The database that holds the catalogue, and pages like any other. */
export const PRIMARY = "DB";

/** The pages and index rows of copy N have the ids from `N * COPY_SPAN` up. */
export const COPY_SPAN = 8192;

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
  const capacity = readSetting(env, "DATABASE_CAPACITY_MB");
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

/** Groups documents by the database that holds them, so that each is asked once. */
export function byHolder<Entry extends { holder: string }>(entries: Entry[]): [string, Entry[]][] {
  const holders = [...new Set(entries.map(({ holder }) => holder))];
  return holders.map((holder) => [holder, entries.filter((entry) => entry.holder === holder)]);
}
