import { env } from "cloudflare:workers";
import { expect, it } from "vitest";
import { bringUpToDate, splitStatements } from "../../../src/library/format.ts";
import { FORMAT } from "../../../src/library/migrations.ts";
import catalogue from "../../fixtures/format-1/catalogue.json";
import { loadReport } from "../../support/library.ts";
import { call, failure, send } from "../../support/worker.ts";

const first = (database, sql) =>
  database
    .prepare(sql)
    .raw()
    .then(([[value]]) => value);
const count = (database, table) => first(database, `SELECT count(*) FROM ${table}`);
const version = (database) => first(database, "SELECT version FROM store_format");

/** The catalogue that the release of format 1 wrote for the samples. */
async function writeFormat1(database) {
  const inserts = Object.entries(catalogue.rows).flatMap(([table, rows]) =>
    rows.map((row) =>
      database.prepare(`INSERT INTO ${table} VALUES (${Object.keys(row).map(() => "?")})`).bind(...Object.values(row)),
    ),
  );
  await database.batch([...splitStatements(catalogue.schema).map((sql) => database.prepare(sql)), ...inserts]);
}

/** The same database as a new Worker would see it, losing its connection at the given batch. */
function reconnected(database, cutAt = Number.POSITIVE_INFINITY) {
  let batches = 0;
  return {
    prepare: (sql) => database.prepare(sql),
    batch: (statements) =>
      ++batches >= cutAt ? Promise.reject(new Error("Network connection lost.")) : database.batch(statements),
  };
}

const layoutOf = async (database) => {
  const sql = `SELECT m.name, c.name FROM sqlite_master AS m LEFT JOIN pragma_table_info(m.name) AS c
    WHERE m.name NOT GLOB '_cf_*' AND m.name NOT GLOB 'sqlite_*' ORDER BY 1, c.cid`;
  return database.prepare(sql).raw();
};

it("a migration that is cut off at any step is finished by the next request, and serves nothing in between", async () => {
  const database = env.SPARE_DB_A;
  await writeFormat1(database);
  // Copies of the nine samples make three rounds. The last two are an abandoned upload and a removed report.
  await database.batch(
    [
      `WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 230)
       INSERT INTO reports (market, stock_code, report_type, state, holder, page_count, started_at, forced, header, analysis)
       SELECT market, stock_code || '-' || n, report_type, state, holder, page_count, started_at, forced, header, analysis FROM copies, reports`,
      "UPDATE reports SET state = 'loading' WHERE id = 2078",
      "DELETE FROM reports WHERE id = 2079",
    ].map((sql) => database.prepare(sql)),
  );
  const figureCount = await first(database, "SELECT sum(json_array_length(analysis, '$.figures')) FROM reports");
  const revenue = { stockCodes: ["SAMPLE"], metrics: ["revenue"] };

  for (const [cutAt, moved] of [[1], [2, 0], [2, 1000], [2, 2000]]) {
    const settings = { DB: reconnected(database, cutAt) };
    expect((await failure("getFinancialMetrics", revenue, { settings })).suggestion).toContain("safe to retry");
    if (moved === undefined) expect(await version(database)).toBe(1);
    else expect(await count(database, "documents")).toBe(moved);
  }
  const settings = [1, 2].map(() => ({ DB: reconnected(database) }));
  const answers = await Promise.all(settings.map((each) => call("getFinancialMetrics", revenue, { settings: each })));
  for (const [text] of answers) expect(JSON.parse(text).figures).toHaveLength(3);

  const screen = { market: "US", reportType: "2025a4", metrics: ["revenue_growth", "capex"] };
  const [screened] = await call("screenCompanies", screen, { settings: settings[0] });
  expect(JSON.parse(screened)).toMatchObject({
    companies: [{ stockCode: "SAMPLE", values: [25.96, null] }],
    missing: [{ metric: "capex", reason: expect.stringContaining("folio reanalyse") }],
  });

  expect(await count(database, "documents WHERE state = 'live' AND is_best")).toBe(2077);
  expect(await first(database, "SELECT sum(json_array_length(printed)) FROM figures")).toBe(figureCount);
  await send("/health");
  expect(await layoutOf(database)).toEqual(await layoutOf(env.DB));

  // Rows of the removed report may be left in another database, so its number is not given out again.
  await loadReport("US ZZMA 2024a4", ["later"], { settings: settings[0] });
  expect(await first(database, "SELECT max(copy) FROM documents")).toBe(2080);
  expect(await count(database, "documents WHERE state <> 'live'")).toBe(0);
});

it("a step is applied whole or not at all, and once", async () => {
  const database = env.SPARE_DB_B;
  await writeFormat1(database);
  const step = ["CREATE TABLE added (n INTEGER)", "INSERT INTO added VALUES (1)"];
  await expect(bringUpToDate(database, { schema: [], migrations: [[...step, "NOT SQL"]] })).rejects.toThrow();
  expect(await version(database)).toBe(1);
  await Promise.all([1, 2].map(() => bringUpToDate(database, { schema: [], migrations: [step] })));
  expect([await version(database), await count(database, "added")]).toEqual([2, 1]);
});

it("a store that is newer than this release is refused", async () => {
  const database = env.SPARE_DB_C;
  await bringUpToDate(database, FORMAT);
  await database.prepare("UPDATE store_format SET version = 3").run();
  const settings = { DB: reconnected(database) };
  const health = await send("/health", {}, settings);
  expect(health.status).toBe(503);
  expect((await health.json()).error).toContain("format version 3");
  expect((await failure("searchCompanyInfo", { query: "a", market: "US" }, { settings })).suggestion).toContain(
    "Upgrade Folio",
  );
});

it("schema.sql splits the same with Windows line ends", () => {
  expect(splitStatements(catalogue.schema.replaceAll("\n", "\r\n"))).toEqual(splitStatements(catalogue.schema));
});
