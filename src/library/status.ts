import type { ServerStatus } from "../core/status.ts";
import { ANALYSER_VERSION, GLOSSARY_VERSION } from "../core/versions.ts";
import type { Env } from "../env.ts";
import { readSetting } from "../settings.ts";
import { databaseNames, measureDatabases, openDatabase } from "./databases.ts";
import { storedVersion } from "./format.ts";

export async function readStatus(env: Env): Promise<ServerStatus> {
  const catalog = await openDatabase(env);
  const { results: held } = await catalog
    .prepare(
      `SELECT holder, count(*) AS documents, sum(analyser_version < ? OR glossary_version < ?) AS stale
       FROM documents WHERE state = 'live' GROUP BY holder`,
    )
    .bind(ANALYSER_VERSION, GLOSSARY_VERSION)
    .all<{ holder: string; documents: number; stale: number }>();
  const readerScript = await env.ASSETS.fetch("https://assets.invalid/reader/reader.js", { method: "HEAD" });
  const watched = readSetting(env, "WATCHLIST").map(({ market }) => market);
  return {
    format: await storedVersion(catalog),
    databases: await measureDatabases(env),
    capacityMb: readSetting(env, "DATABASE_CAPACITY_MB"),
    documents: held.reduce((sum, { documents }) => sum + documents, 0),
    staleDocuments: held.reduce((sum, { stale }) => sum + stale, 0),
    unboundDatabases: held.map(({ holder }) => holder).filter((name) => !databaseNames(env).includes(name)),
    hasReaderFiles: readerScript.ok,
    hasQueue: env.LOAD_QUEUE !== undefined,
    loadsFrom: [...new Set([...readSetting(env, "LOAD_ON_REQUEST"), ...watched])],
    hasSecContact: readSetting(env, "SEC_CONTACT") !== undefined,
  };
}
