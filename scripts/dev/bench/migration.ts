import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../server/package.ts";
import { type BenchOptions, report, scaled, time } from "../shared/measure.ts";
import { type MeteredRuntime, startMeteredRuntime } from "../shared/metered-runtime.ts";

const REPORTS = 10_000;
/** A real annual report's outline has up to about this many, and the samples' far fewer. */
const CHAPTERS = 60;
// D1's limits.
const MAX_TRANSACTION_MS = 30_000;
const QUERIES_PER_REQUEST = { free: 50, paid: 1000 };
const FREE_ROWS_WRITTEN_PER_DAY = 100_000;

/** The catalogue that the release of format 1 wrote for the samples, with its reports copied up to `count`. */
async function writeFormat1({ catalog }: MeteredRuntime, count: number): Promise<void> {
  const fixture: { schema: string; rows: Record<string, object[]> } = JSON.parse(
    readFileSync(join(PACKAGE_ROOT, "test/fixtures/format-1/catalogue.json"), "utf8"),
  );
  const inserts = Object.entries(fixture.rows).flatMap(([table, rows]) =>
    rows.map((row) =>
      catalog.prepare(`INSERT INTO ${table} VALUES (${Object.keys(row).map(() => "?")})`).bind(...Object.values(row)),
    ),
  );
  const chapters = Array.from({ length: CHAPTERS }, (_, at) => ({
    title: `The fictional chapter that is number ${at}`,
    page: 1,
  }));
  await catalog.batch([
    // The schema has one statement to a paragraph.
    ...fixture.schema
      .replace(/^[ \t]*--.*\n/gm, "")
      .trim()
      .split(/\n{2,}/)
      .map((sql) => catalog.prepare(sql)),
    ...inserts,
    catalog
      .prepare("UPDATE reports SET analysis = json_set(analysis, '$.outline.chapters', json(?))")
      .bind(JSON.stringify(chapters)),
    catalog
      .prepare(
        `WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?1)
         INSERT INTO reports (market, stock_code, report_type, state, holder, page_count, started_at, forced, header, analysis)
         SELECT market, stock_code || '-' || n, report_type, state, holder, page_count, started_at, forced, header, analysis
         FROM copies CROSS JOIN reports LIMIT ?1 - (SELECT count(*) FROM reports)`,
      )
      .bind(count),
  ]);
}

/** The first request to a large store of format 1, which migrates it. */
export async function run(options: BenchOptions): Promise<void> {
  const count = scaled(options, REPORTS);
  const runtime = await startMeteredRuntime();
  try {
    await writeFormat1(runtime, count);
    const measure = (sql: string): Promise<number | null> =>
      runtime.catalog.prepare(`SELECT (${sql}) AS value`).first("value");
    const figures = await measure("SELECT sum(json_array_length(analysis, '$.figures')) FROM reports");
    const rowBytes = await measure("SELECT round(avg(length(header) + length(analysis))) FROM reports");
    const tookMs = await time(() => fetch(`${runtime.origin}/health`));
    const { rowsWritten, queries, longestBatchMs } = await runtime.takeUsage();

    const moved = await measure("SELECT count(*) FROM documents WHERE state = 'live'");
    report("Reports moved", `${moved} of ${count}, with rows of ${rowBytes} bytes and ${figures} figures in all`, {
      text: "all",
      met: moved === count,
    });
    report("Rows written", `${rowsWritten}; the free plan allows ${FREE_ROWS_WRITTEN_PER_DAY} a day`);
    report(
      "Queries",
      `${queries}; the free plan allows ${QUERIES_PER_REQUEST.free} a request, and the next request goes on`,
      {
        text: `at most the paid plan's ${QUERIES_PER_REQUEST.paid}`,
        met: queries <= QUERIES_PER_REQUEST.paid,
      },
    );
    report("Longest transaction", `${longestBatchMs} of ${tookMs.toFixed(0)} ms`, {
      text: `under ${MAX_TRANSACTION_MS}`,
      met: longestBatchMs < MAX_TRANSACTION_MS,
    });
  } finally {
    await runtime.stop();
  }
}
