import type { Upload, UploadPart } from "../core/document.ts";
import type { ReportKey } from "../core/identifiers.ts";
import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { BUCKETS } from "../search/index/postings.ts";
import { mergeCompanies } from "./companies.ts";
import { databaseWithRoom, openDatabase, REPORT_SPAN } from "./databases.ts";

const ABANDONED_AFTER_MS = 60 * 60 * 1000;
/** Keeps a clean-up within the queries that one request may make. */
const MAX_PURGED_AT_ONCE = 5;

interface Copy extends ReportKey {
  state: string;
  holder: string;
  pageCount: number;
}

const SAME_REPORT = "market = ?1 AND stock_code = ?2 AND report_type = ?3";
const keyValues = (key: ReportKey): string[] => [key.market, key.stockCode, key.reportType];
const idRange = (id: number): [number, number] => [id * REPORT_SPAN, (id + 1) * REPORT_SPAN - 1];

function refuseToReplaceFull(key: ReportKey): never {
  refuse(
    `The library has the full report ${keyValues(key).join(" ")}, and this file is a summary, announcement or amendment.`,
    "The full report was kept. Add --force to replace it all the same.",
  );
}

/** Deletes the rows of replaced, removed and abandoned copies. The catalogue row goes last, so a cut-off purge resumes. */
async function purge(env: Env): Promise<void> {
  const catalog = await openDatabase(env);
  const [, retired] = await catalog.batch<{ id: number; holder: string }>([
    catalog
      .prepare("UPDATE reports SET state = 'retired' WHERE state <> 'live' AND state = 'loading' AND started_at < ?")
      .bind(Date.now() - ABANDONED_AFTER_MS),
    catalog.prepare(
      `SELECT id, holder FROM reports WHERE state <> 'live' AND state = 'retired' LIMIT ${MAX_PURGED_AT_ONCE}`,
    ),
  ]);
  for (const { id, holder } of retired?.results ?? []) {
    const database = await openDatabase(env, holder);
    await database.batch(
      [
        "DELETE FROM page_index WHERE rowid IN (SELECT id FROM pages WHERE id BETWEEN ? AND ?)",
        "DELETE FROM pages WHERE id BETWEEN ? AND ?",
        "DELETE FROM report_index WHERE id BETWEEN ? AND ?",
      ].map((sql) => database.prepare(sql).bind(...idRange(id))),
    );
    await catalog.prepare("DELETE FROM reports WHERE id = ?").bind(id).run();
  }
}

/** Opens a copy that nobody sees until it is committed, and returns its id. */
export async function beginUpload(env: Env, { header, analysis, pageCount, force }: Upload): Promise<number> {
  const catalog = await openDatabase(env);
  if (header.edition !== "full" && !force) {
    const liveEdition = `SELECT header ->> 'edition' AS edition FROM reports WHERE ${SAME_REPORT} AND state = 'live'`;
    const edition = await catalog
      .prepare(liveEdition)
      .bind(...keyValues(header))
      .first("edition");
    if (edition === "full") refuseToReplaceFull(header);
  }
  const holder = await databaseWithRoom(env);
  await mergeCompanies(env, [{ market: header.market, stockCode: header.stockCode, names: [] }]);
  const { meta } = await catalog
    .prepare(
      `INSERT INTO reports (market, stock_code, report_type, state, holder, page_count, started_at, forced, header, analysis)
       VALUES (?, ?, ?, 'loading', ?, ?, ?, ?, ?, ?)`,
    )
    .bind(
      ...keyValues(header),
      holder,
      pageCount,
      Date.now(),
      Number(force),
      JSON.stringify(header),
      JSON.stringify(analysis),
    )
    .run();
  return meta.last_row_id;
}

async function findCopy(env: Env, id: number): Promise<Copy> {
  const copy = await (await openDatabase(env))
    .prepare(
      `SELECT market, stock_code AS stockCode, report_type AS reportType, state, holder, page_count AS pageCount
       FROM reports WHERE id = ? AND state <> 'retired'`,
    )
    .bind(id)
    .first<Copy>();
  return (
    copy ??
    refuse(`Upload ${id} has expired, or a later load of the same report replaced it.`, "Load the report again.")
  );
}

/** Sending a part twice stores it once. */
export async function addToUpload(env: Env, id: number, { pages, buckets }: UploadPart): Promise<void> {
  const copy = await findCopy(env, id);
  if (copy.state === "live")
    refuse(`Upload ${id} is already committed.`, "Start another upload to replace the report.");
  if (pages.some(({ number }) => number > copy.pageCount) || buckets.some(({ bucket }) => bucket >= BUCKETS)) {
    refuse(`A part lies outside upload ${id}, which has ${copy.pageCount} pages.`, "Load the report again.");
  }
  const database = await openDatabase(env, copy.holder);
  const insert = (sql: string, rows: unknown[][]): D1PreparedStatement =>
    database.prepare(sql).bind(id * REPORT_SPAN, JSON.stringify(rows));
  const columns = "SELECT ?1 + (value ->> 0), value ->> 1";
  await database.batch([
    insert(
      `INSERT INTO page_index (rowid, body, labels) ${columns}, value ->> 2 FROM json_each(?2) AS sent
       WHERE NOT EXISTS (SELECT 1 FROM pages WHERE pages.id = ?1 + (sent.value ->> 0))`,
      pages.map(({ number, body, labels }) => [number, body, labels]),
    ),
    insert(
      `INSERT OR IGNORE INTO pages (id, text, carried, detail) ${columns}, value ->> 2, value ->> 3 FROM json_each(?2)`,
      pages.map(({ number, text, carried, detail }) => [number, text, carried, detail]),
    ),
    insert(
      `INSERT OR IGNORE INTO report_index (id, terms) ${columns} FROM json_each(?2)`,
      buckets.map(({ bucket, terms }) => [bucket, terms]),
    ),
  ]);
}

async function requireWhole(env: Env, id: number, copy: Copy): Promise<void> {
  const counts = await (await openDatabase(env, copy.holder))
    .prepare(
      `SELECT (SELECT count(*) FROM pages WHERE id BETWEEN ?1 AND ?2) AS pages,
              (SELECT count(*) FROM report_index WHERE id BETWEEN ?1 AND ?2) AS buckets`,
    )
    .bind(...idRange(id))
    .first<{ pages: number; buckets: number }>();
  if (counts?.pages !== copy.pageCount || counts.buckets !== BUCKETS) {
    refuse(
      `Upload ${id} has ${counts?.pages} of ${copy.pageCount} pages and ${counts?.buckets} of ${BUCKETS} index rows.`,
      "Send the missing parts, then commit again.",
    );
  }
}

/** Swaps the copy in for the report's earlier one in one transaction. */
export async function commitUpload(env: Env, id: number): Promise<void> {
  const copy = await findCopy(env, id);
  if (copy.state === "live") return;
  await requireWhole(env, id, copy);
  const catalog = await openDatabase(env);
  const [, made] = await catalog.batch(
    [
      `UPDATE reports SET state = 'retired' WHERE ${SAME_REPORT} AND state = 'live' AND EXISTS (
         SELECT 1 FROM reports AS copy WHERE copy.id = ?4 AND copy.state = 'loading'
         AND (copy.forced OR copy.header ->> 'edition' = 'full' OR reports.header ->> 'edition' <> 'full'))`,
      `UPDATE reports SET state = 'live' WHERE id = ?4 AND state <> 'retired'
       AND NOT EXISTS (SELECT 1 FROM reports WHERE ${SAME_REPORT} AND state = 'live' AND id <> ?4)`,
    ].map((sql) => catalog.prepare(sql).bind(...keyValues(copy), id)),
  );
  if (made?.meta.changes === 0) {
    await findCopy(env, id);
    refuseToReplaceFull(copy);
  }
  await purge(env);
}

export async function removeReport(env: Env, key: ReportKey): Promise<boolean> {
  const { meta } = await (await openDatabase(env))
    .prepare(`UPDATE reports SET state = 'retired' WHERE ${SAME_REPORT} AND state = 'live'`)
    .bind(...keyValues(key))
    .run();
  await purge(env);
  return meta.changes > 0;
}
