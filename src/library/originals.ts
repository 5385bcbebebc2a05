// The files that documents were read from, in R2 under their SHA-256. The `originals` table says who uses each.
import type { Original } from "../core/document.ts";
import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { openDatabase } from "./databases.ts";

const keyOf = (hash: string): string => `originals/${hash}`;

/** The whole file as a stream, or the part of it that a request's Range header asks for. */
export function readOriginal(env: Env, hash: string, range?: R2Range | Headers): Promise<R2ObjectBody | null> {
  return env.CHARTS.get(keyOf(hash), { range });
}

async function hasOriginal(env: Env, { hash, size }: Pick<Original, "hash" | "size">): Promise<boolean> {
  return (await env.CHARTS.head(keyOf(hash)))?.size === size;
}

export async function requireOriginals(env: Env, originals: Original[] = []): Promise<void> {
  for (const original of originals) {
    if (!(await hasOriginal(env, original)))
      refuse(`The original ${original.name} was not stored.`, "Load the document again.");
  }
}

/** R2 checks the bytes against the hash. */
export async function putOriginal(env: Env, hash: string, bytes: ArrayBuffer | Uint8Array): Promise<void> {
  await env.CHARTS.put(keyOf(hash), bytes, { sha256: hash });
}

export async function beginOriginal(env: Env, hash: string): Promise<string> {
  return (await env.CHARTS.createMultipartUpload(keyOf(hash))).uploadId;
}

/** The upload of a large file, to add parts to and to complete. */
export function resumeOriginal(env: Env, hash: string, uploadId: string): R2MultipartUpload {
  return env.CHARTS.resumeMultipartUpload(keyOf(hash), uploadId);
}

/** Deletes those of the files that no copy uses, and that no job has yet to load. */
export async function deleteUnusedOriginals(env: Env, hashes: string[]): Promise<void> {
  if (hashes.length === 0) return;
  const unused = await (await openDatabase(env))
    .prepare(
      `SELECT DISTINCT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM originals WHERE hash = value)
       AND NOT EXISTS (SELECT 1 FROM jobs WHERE name = 'file:' || value AND status <> 'done') LIMIT 1000`,
    )
    .bind(JSON.stringify(hashes))
    .raw<[string]>();
  if (unused.length > 0) await env.CHARTS.delete(unused.map(([hash]) => keyOf(hash)));
}

/** Ends these copies' use of their originals, and deletes the files that no other copy uses. */
export async function releaseOriginals(env: Env, copies: number[]): Promise<void> {
  const catalog = await openDatabase(env);
  const theirHashes = `SELECT original.value ->> 'hash' AS hash FROM documents, json_each(documents.details, '$.originals') AS original
    WHERE copy IN (SELECT value FROM json_each(?1))`;
  const release = `DELETE FROM originals WHERE hash IN (${theirHashes}) AND copy IN (SELECT value FROM json_each(?1))`;
  const [theirs] = await catalog.batch<{ hash: string }>(
    [theirHashes, release].map((sql) => catalog.prepare(sql).bind(JSON.stringify(copies))),
  );
  await deleteUnusedOriginals(env, theirs?.results.map(({ hash }) => hash) ?? []);
}

/** Records that a copy uses the originals in its header. `copySql` gives its number from the bound values. */
export function claimOriginals(catalog: D1Database, copySql: string, ...values: unknown[]): D1PreparedStatement {
  return catalog
    .prepare(
      `INSERT OR IGNORE INTO originals (hash, copy)
       SELECT value ->> 'hash', copy FROM documents, json_each(documents.details, '$.originals') WHERE copy = (${copySql})`,
    )
    .bind(...values);
}
