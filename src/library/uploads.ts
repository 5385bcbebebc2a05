// A document is written as a copy that nobody sees, part by part, and then made live in one transaction.
import { toHex } from "../core/digest.ts";
import { editionRank, type StoredDocument } from "../core/document.ts";
import type { CompanyKey } from "../core/identifiers.ts";
import { refuse } from "../core/refusal.ts";
import { INDEX_BUCKETS, NO_COPY, type Upload, type UploadPart } from "../core/upload.ts";
import type { Env } from "../env.ts";
import { chooseBest } from "./best-document.ts";
import { registerCompany } from "./companies.ts";
import { COPY_SPAN, databaseWithRoom, openDatabase } from "./databases.ts";
import { DOCUMENT_JSON, toDocument } from "./document-rows.ts";
import { insertFigures, toFigureRows } from "./figures.ts";
import { gatherWithDocument } from "./issuers.ts";
import { claimOriginals, requireOriginals } from "./originals.ts";
import { deletePages, purge } from "./purge.ts";

/** The upload gave way to a later write of the same document, or lay unfinished for an hour. */
export class UploadYielded extends Error {}

const randomHex = (bytes: number): string => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

/** Opens a copy and returns its number. */
export async function beginUpload(env: Env, upload: Upload): Promise<number> {
  const { header, analysis } = upload;
  const { market, stockCode: _, kind, reportType, publishedOn, sourceHash, ...details } = header;
  const figureRows = reportType ? toFigureRows(analysis) : [];
  const row = {
    state: "loading",
    id: upload.id ?? `doc_${randomHex(6)}`,
    link_key: upload.linkKey ?? randomHex(16),
    market,
    stock_code: await registerCompany(env, header),
    kind,
    report_type: reportType ?? null,
    edition_rank: editionRank(header),
    forced: Number(upload.force),
    loaded_at: upload.loadedAt ?? Date.now(),
    published_on: publishedOn ?? null,
    source_hash: sourceHash,
    holder: await databaseWithRoom(env),
    page_count: upload.pageCount,
    analyser_version: upload.analyserVersion,
    glossary_version: upload.glossaryVersion,
    started_at: Date.now(),
    expected_copy: upload.expectedCopy ?? null,
    period_end: analysis.periodEnd ?? null,
    details: JSON.stringify(details),
    statements: JSON.stringify(analysis.outline.statements),
    chapters: JSON.stringify(analysis.outline.chapters),
    metrics: JSON.stringify(figureRows.map(([metric]) => metric)),
  };
  const catalog = await openDatabase(env);
  const columns = Object.keys(row);
  const [inserted] = await catalog.batch([
    catalog
      .prepare(`INSERT INTO documents (${columns}) VALUES (${columns.map(() => "?")})`)
      .bind(...Object.values(row)),
    insertFigures(catalog, figureRows),
    claimOriginals(catalog, "SELECT max(copy) FROM documents"),
  ]);
  return inserted?.meta.last_row_id as number;
}

async function findUpload(env: Env, copy: number): Promise<(StoredDocument & { isLive: boolean }) | undefined> {
  const row = await (await openDatabase(env))
    .prepare(
      `SELECT state, ${DOCUMENT_JSON} AS document FROM documents AS document WHERE copy = ? AND state <> 'retired'`,
    )
    .bind(copy)
    .first<{ state: string; document: string }>();
  return row ? { ...toDocument(JSON.parse(row.document)), isLive: row.state === "live" } : undefined;
}

/** Sending a part twice stores it once. */
export async function addToUpload(env: Env, copy: number, { pages, buckets }: UploadPart): Promise<void> {
  const upload = await findUpload(env, copy);
  if (!upload) throw new UploadYielded();
  if (upload.isLive) refuse(`Upload ${copy} is already committed.`, "Start another upload to replace the document.");
  if (pages.some(({ number }) => number > upload.pageCount) || buckets.some(({ bucket }) => bucket >= INDEX_BUCKETS)) {
    refuse(`A part lies outside upload ${copy}, which has ${upload.pageCount} pages.`, "Load the document again.");
  }
  const database = await openDatabase(env, upload.holder);
  const insert = (sql: string, rows: unknown[][]): D1PreparedStatement =>
    database.prepare(sql).bind(copy * COPY_SPAN, JSON.stringify(rows));
  const idAndFirst = "SELECT ?1 + (value ->> 0), value ->> 1";
  await database.batch([
    insert(
      `INSERT INTO page_index (rowid, body, labels) ${idAndFirst}, value ->> 2 FROM json_each(?2) AS sent
       WHERE NOT EXISTS (SELECT 1 FROM pages WHERE pages.id = ?1 + (sent.value ->> 0))`,
      pages.map(({ number, body, labels }) => [number, body, labels]),
    ),
    insert(
      `INSERT OR IGNORE INTO pages (id, text, carried, detail, tables, table_start)
       ${idAndFirst}, value ->> 2, value ->> 3, value ->> 4, value ->> 5 FROM json_each(?2)`,
      pages.map(({ number, text, carried, detail, tables, tableStart }) => [
        number,
        text,
        carried,
        detail,
        tables,
        tableStart,
      ]),
    ),
    insert(
      `INSERT OR IGNORE INTO report_index (id, terms) ${idAndFirst} FROM json_each(?2)`,
      buckets.map(({ bucket, terms }) => [bucket, terms]),
    ),
  ]);
  // A copy that was purged while this part was written would keep these rows for ever.
  if (await findUpload(env, copy)) return;
  await deletePages(env, upload.holder, [copy]);
  throw new UploadYielded();
}

async function requireWhole(env: Env, { copy, holder, pageCount }: StoredDocument): Promise<void> {
  const counts = await (await openDatabase(env, holder))
    .prepare(
      `SELECT (SELECT count(*) FROM pages WHERE id BETWEEN ?1 AND ?2) AS pages,
              (SELECT count(*) FROM report_index WHERE id BETWEEN ?1 AND ?2) AS buckets`,
    )
    .bind(copy * COPY_SPAN, (copy + 1) * COPY_SPAN - 1)
    .first<{ pages: number; buckets: number }>();
  if (counts?.pages === pageCount && counts.buckets === INDEX_BUCKETS) return;
  refuse(
    `Upload ${copy} has ${counts?.pages} of ${pageCount} pages and ${counts?.buckets} of ${INDEX_BUCKETS} index rows.`,
    "Send the missing parts, then commit again.",
  );
}

/** Two copies are of one document when they have one id, or are the same file under the same company and period. */
const SAME_FILE = `other.market = mine.market AND other.stock_code = mine.stock_code
  AND other.report_type IS mine.report_type AND other.source_hash = mine.source_hash`;
const MINE = "(SELECT * FROM documents WHERE copy = ?1 AND state = 'loading') AS mine";

/** The live copy that the loading copy ?1 would replace. */
const LIVE_COPIES = `SELECT other.copy FROM ${MINE} CROSS JOIN documents AS other ON other.state = 'live' AND other.id = mine.id
  UNION ALL SELECT other.copy FROM ${MINE} CROSS JOIN documents AS other ON other.state = 'live' AND ${SAME_FILE}`;

const YIELD_TO_LATER_WRITE = `UPDATE documents SET state = 'retired' WHERE copy = ?1 AND state = 'loading'
  AND expected_copy <> coalesce((${LIVE_COPIES}), ${NO_COPY})`;

/** A reanalysis takes the live header too, which may have gained an original or a date since it was read. */
const INHERIT = `UPDATE documents SET id = live.id, link_key = live.link_key,
    forced = documents.forced OR live.forced, loaded_at = iif(documents.forced, documents.loaded_at, live.loaded_at),
    stock_code = iif(documents.expected_copy, live.stock_code, documents.stock_code),
    published_on = iif(documents.expected_copy, live.published_on, documents.published_on),
    details = iif(documents.expected_copy, live.details, documents.details)
  FROM (SELECT * FROM documents WHERE copy = (${LIVE_COPIES})) AS live WHERE documents.copy = ?1`;

const RETIRE_LIVE_COPY = `UPDATE documents SET state = 'retired', is_best = 0 WHERE copy IN (${LIVE_COPIES})`;

/**
 * Earlier attempts at this document were most likely cut off. One that may still be under way is left alone if it does
 * more than this one: a load beside a reanalysis, a forced load beside a plain one, or a load with another header.
 */
const RETIRE_EARLIER_ATTEMPTS = `UPDATE documents SET state = 'retired' WHERE copy IN (
  SELECT other.copy FROM ${MINE} CROSS JOIN documents AS other ON other.state <> 'live' AND other.copy < mine.copy
  WHERE ${SAME_FILE} AND (other.expected_copy IS NOT NULL OR (mine.expected_copy IS NULL
    AND other.forced <= mine.forced AND other.details = mine.details AND other.published_on IS mine.published_on)))`;

const MAKE_LIVE = "UPDATE documents SET state = 'live' WHERE copy = ?1 AND state = 'loading'";

/** The period that a document is filed under now, which a load with its id may move it from. */
function periodOf(catalog: D1Database, id: string): Promise<(CompanyKey & { reportType?: string }) | null> {
  return catalog
    .prepare(
      "SELECT market, stock_code AS stockCode, report_type AS reportType FROM documents WHERE state = 'live' AND id = ?",
    )
    .bind(id)
    .first();
}

/** Swaps the copy in for the document's earlier one, in one transaction. Committing twice does no harm. */
export async function commitUpload(env: Env, copy: number): Promise<StoredDocument> {
  const upload = await findUpload(env, copy);
  if (upload && !upload.isLive) {
    const catalog = await openDatabase(env);
    const [earlierPeriod] = await Promise.all([
      periodOf(catalog, upload.id),
      requireWhole(env, upload),
      requireOriginals(env, upload.originals),
    ]);
    const steps = [YIELD_TO_LATER_WRITE, INHERIT, RETIRE_LIVE_COPY, RETIRE_EARLIER_ATTEMPTS, MAKE_LIVE];
    await catalog.batch([
      ...steps.map((sql) => catalog.prepare(sql).bind(copy)),
      claimOriginals(catalog, "?", copy),
      ...(earlierPeriod ? chooseBest(catalog, earlierPeriod) : []),
      ...chooseBest(catalog, upload),
    ]);
    await gatherWithDocument(catalog, upload);
  }
  const committed = await findUpload(env, copy);
  await purge(env);
  if (!committed) throw new UploadYielded();
  const { isLive: _, ...document } = committed;
  return document;
}
