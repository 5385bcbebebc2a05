import { env } from "cloudflare:workers";
import { beforeAll, expect, it } from "vitest";
import { LibraryClient } from "../../../scripts/library/client.ts";
import { COPY_SPAN } from "../../../src/library/databases.ts";
import { matchPages } from "../../../src/library/page-index.ts";
import { libraryClient, loadReport } from "../../support/library.ts";
import { call, failure, ORIGIN } from "../../support/worker.ts";

const DISK_FULL = "database or disk is full: SQLITE_FULL";

/** A binding whose `method` throws `message` when `fails` holds for its first argument. */
function failing(binding, method, message, fails = () => true) {
  const get = (target, name) => {
    if (typeof target[name] !== "function") return target[name];
    return (...args) => {
      if (name === method && fails(args[0])) throw new Error(message);
      return target[name](...args);
    };
  };
  return new Proxy(binding, { get });
}
const databaseThatRefuses = (sql, message) => ({ DB: failing(env.DB, "prepare", message, (text) => sql.test(text)) });
const fullBucket = { settings: { CHARTS: failing(env.CHARTS, "put", DISK_FULL) } };

beforeAll(() => {
  const figures = [{ metric: "revenue", period: "2024a4", value: 120, currency: "USD", page: 1, label: "Revenue" }];
  return loadReport("US KITEZ 2024a4", ["Revenue\t120"], { analysis: { figures } });
});

it.each([
  [DISK_FULL, /disk .* is full/],
  ["D1_ERROR: Exceeded maximum DB size.", /database of the library is full/],
  ["D1_ERROR: Your account has exceeded D1's maximum account storage limit", /D1 storage is full/],
  ["D1_ERROR: Your account has exceeded D1's free tier daily row write limit.", /full daily D1 quota/],
])("names the limit behind '%s', and goes on reading", async (message, cause) => {
  const settings = databaseThatRefuses(/^INSERT INTO documents/, message);
  await expect(loadReport("US KITEZ 2023a4", ["Revenue"], { settings })).rejects.toThrow(cause);
  const args = { stockCode: "KITEZ", reportType: "2024a4", startPage: 1 };
  expect((await call("getFinancialReportPages", args, { settings }))[0]).toContain("Revenue\t120");
});

it("tells a model when the quota of reads is used up", async () => {
  const settings = databaseThatRefuses(/./, "Your account has exceeded D1's free tier daily row read limit.");
  expect((await failure("listFinancialReports", { stockCode: "KITEZ" }, { settings })).suggestion).toMatch(
    /midnight UTC/,
  );
});

it.each([
  ["getFinancialMetrics", { stockCodes: ["KITEZ"], metrics: ["revenue", "revenue * 2"] }],
  ["screenCompanies", { market: "US", reportType: "2024a4", metrics: ["revenue"] }],
])("%s answers without a data id when none can be saved", async (tool, args) => {
  const [text] = await call(tool, args, fullBucket);
  expect(text).toContain("120");
  expect(text).not.toMatch(/"data_id"|\/data\/|undefined/);
  expect(JSON.parse(text).warnings.at(-1)).toMatch(/is full.*no data_id/);
});

it("refuses a chart that cannot be saved, with the cause", async () => {
  expect((await failure("createBarChart", { categories: ["A"], series_data: [[1]] }, fullBucket)).error).toMatch(
    /is full/,
  );
});

it("removes a report even if its rows cannot be freed yet, and frees them later", async () => {
  const pageRows = () => env.DB.prepare("SELECT count(*) AS pages FROM pages").first("pages");
  const before = await pageRows();
  const { header } = await loadReport("US KITEZ 2022a4", ["Revenue"]);
  await libraryClient(databaseThatRefuses(/^DELETE FROM page_index/, DISK_FULL)).removeReport(header);
  expect((await libraryClient().listReports()).map(({ reportType }) => reportType)).toEqual(["2024a4"]);
  await libraryClient().removeReport((await loadReport("US KITEZ 2021a4", ["Revenue"])).header);
  expect(await pageRows()).toBe(before);
});

it("explains Cloudflare's error 1102", async () => {
  const client = new LibraryClient(ORIGIN, undefined, async () => new Response("error code: 1102", { status: 503 }));
  await expect(client.listReports()).rejects.toThrow(/CPU time or memory \(error 1102\)/);
});

it("finds every match when together they would pass D1's 2 MB for a reply", async () => {
  // 6,000 rowids of ten digits, for each of 32 expressions.
  const documents = [1_000_000, 1_000_001].map((copy) => ({ copy, holder: "DB", pageCount: 3000 }));
  const fill = env.DB.prepare(
    `WITH RECURSIVE page (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM page WHERE n < 3000)
     INSERT INTO page_index (rowid, body, labels) SELECT ? + n, 'string', '' FROM page`,
  );
  await env.DB.batch(documents.map(({ copy }) => fill.bind(copy * COPY_SPAN)));
  const queries = [];
  const DB = failing(env.DB, "prepare", "", (sql) => void queries.push(sql));
  const matched = await matchPages({ ...env, DB }, documents, Array(32).fill("string"));
  expect(matched.map(({ bits }) => bits.filter((page) => page === 0xffffffff).length)).toEqual([3000, 3000]);
  // The whole is withheld, and then each half is asked for.
  expect(queries.filter((sql) => sql.includes("MATCH"))).toHaveLength(3);
});
