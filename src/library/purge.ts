import { storeLimitOf } from "../core/store-limits.ts";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { byHolder, COPY_SPAN, openDatabase } from "./databases.ts";
import { deleteFigures } from "./figures.ts";
import { releaseOriginals } from "./originals.ts";

const ABANDONED_AFTER_MS = 60 * 60 * 1000;
/** Keeps one purge short, since a database answers nothing else meanwhile. */
const MAX_COPIES_PER_PURGE = 10;

/** Deletes the pages and index rows of these copies from the database that holds them. */
export async function deletePages(env: Env, holder: string, copies: number[]): Promise<void> {
  const database = await openDatabase(env, holder);
  const idsIn = (table: string): string =>
    `SELECT ${table}.id FROM json_each(?) AS copy CROSS JOIN ${table}
     ON ${table}.id BETWEEN copy.value * ${COPY_SPAN} AND (copy.value + 1) * ${COPY_SPAN} - 1`;
  await database.batch(
    [
      `DELETE FROM page_index WHERE rowid IN (${idsIn("pages")})`,
      `DELETE FROM pages WHERE id IN (${idsIn("pages")})`,
      `DELETE FROM report_index WHERE id IN (${idsIn("report_index")})`,
    ].map((sql) => database.prepare(sql).bind(JSON.stringify(copies))),
  );
}

/**
 * Frees what some replaced, removed and abandoned copies hold, and says whether more are waiting. Their rows in the
 * catalogue go last, so a purge that is cut off is finished by the next.
 */
export async function purge(env: Env): Promise<boolean> {
  try {
    return await purgeSome(env);
  } catch (error) {
    // The load or removal that came before has taken effect, and must not be reported as failed.
    if (!storeLimitOf(error)) throw error;
    log("purge_postponed", { cause: String(error) });
    return false;
  }
}

async function purgeSome(env: Env): Promise<boolean> {
  const catalog = await openDatabase(env);
  // Saying `state <> 'live'` lets SQLite use the small index of unfinished copies.
  const [, found] = await catalog.batch<{ copy: number; holder: string }>([
    catalog
      .prepare("UPDATE documents SET state = 'retired' WHERE state <> 'live' AND state = 'loading' AND started_at < ?")
      .bind(Date.now() - ABANDONED_AFTER_MS),
    catalog.prepare(
      `SELECT copy, holder FROM documents WHERE state <> 'live' AND state = 'retired' LIMIT ${MAX_COPIES_PER_PURGE}`,
    ),
  ]);
  const retired = found?.results ?? [];
  if (retired.length === 0) return false;
  const copies = retired.map(({ copy }) => copy);
  for (const [holder, held] of byHolder(retired))
    await deletePages(
      env,
      holder,
      held.map(({ copy }) => copy),
    );
  await releaseOriginals(env, copies);
  await catalog.batch([
    deleteFigures(catalog, copies),
    catalog
      .prepare("DELETE FROM documents WHERE copy IN (SELECT value FROM json_each(?))")
      .bind(JSON.stringify(copies)),
  ]);
  return retired.length === MAX_COPIES_PER_PURGE;
}

/** Each round makes four or more queries, and a scheduled run on the free plan may make 50. */
const MAX_ROUNDS_PER_CLEAN_UP = 5;

/** The daily purge, for what no later load or removal has freed. */
export async function cleanUpLibrary(env: Env): Promise<void> {
  let moreAreWaiting = true;
  for (let round = 0; moreAreWaiting && round < MAX_ROUNDS_PER_CLEAN_UP; round++) moreAreWaiting = await purge(env);
}
