// Has a released Folio write the fixtures that the upgrade tests open:
//   npx tsx scripts/dev/release-fixtures.ts CHECKOUT_OF_THE_RELEASE test/fixtures/format-1
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { execaNode } from "execa";
import { zipSync } from "fflate";
import { Miniflare } from "miniflare";
import { callTool, connectMcp } from "../server/mcp-client.ts";

const [checkout = "", folder = ""] = process.argv.slice(2);
const folio = join(checkout, "scripts/folio.mjs");

const SAMPLES = { "999001": "营业收入", "99001": "revenue", SAMPLE: "gross profit" };
const METRICS = [
  ["revenue", "cost_of_revenue", "operating_profit", "rd_expense", "net_profit", "net_profit_attributable"],
  ["basic_eps", "total_assets", "total_liabilities", "total_equity", "cash_and_equivalents", "operating_cash_flow"],
  ["gross_margin", "net_margin", "debt_to_assets", "revenue_growth", "net_profit_growth"],
];

type Call = [name: string, args: Record<string, unknown>];

const CALLS = Object.entries(SAMPLES).flatMap(([stockCode, keyword]): Call[] => [
  ["getFinancialReportPages", { stockCode, reportType: "2024a4", startPage: 6 }],
  ["financialKeywordSearch", { stockCode, reportType: "2025a4", keywords: [keyword] }],
  ["listFinancialReports", { stockCode, reportType: "2023a4" }],
  ...METRICS.map(
    (metrics): Call => [
      "getFinancialMetrics",
      { stockCodes: [stockCode], metrics, reportTypes: ["2022a4", "2023a4", "2025a4"] },
    ],
  ),
]);

/** Serves the samples from a new store while `work` runs, and returns the store's folder. */
async function withStore(databases: number, work?: (origin: string) => Promise<void>): Promise<string> {
  const store = mkdtempSync(join(tmpdir(), "folio-fixture-"));
  const flags = ["serve", "--port", "0", "--data", store, "--databases", String(databases)];
  const server = execaNode(folio, flags, { nodeOptions: [], reject: false });
  for await (const line of server.iterable({ preserveNewlines: false })) {
    const origin = /(http:\S+)\/charts\//.exec(line)?.[1];
    if (!origin) continue;
    await work?.(origin);
    server.kill("SIGINT");
  }
  return store;
}

async function recordAnswers(origin: string): Promise<void> {
  const mcp = await connectMcp(origin);
  const answers = [];
  for (const [name, args] of CALLS) answers.push({ name, args, text: (await callTool(mcp, name, args))[0] ?? "" });
  const dataId = JSON.parse(answers.at(-1)?.text ?? "").data_id;
  const [link = "", details = ""] = await callTool(mcp, "createLineChart", { data_id: dataId });
  await mcp.close();
  const chart = { path: new URL(link).pathname, dataId: JSON.parse(details).data_id };
  writeFileSync(join(folder, "answers.json"), JSON.stringify({ answers, dataId, chart }));
  const target = join(folder, "export.jsonl.gz");
  await execaNode(folio, ["export", target, "--charts", "--force", "--url", origin], { nodeOptions: [] });
}

function zipStore(store: string, name: string, wanted: RegExp): void {
  const files = readdirSync(store, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(store, join(entry.parentPath, entry.name)))
    .filter((path) => wanted.test(path) && !path.endsWith("-shm"));
  const entries = files.map((path) => [path, readFileSync(join(store, path))]);
  writeFileSync(join(folder, name), zipSync(Object.fromEntries(entries), { level: 9 }));
}

/** The catalogue's definitions and rows, for the tests that need a database of the Workers runtime. */
async function dumpCatalogue(store: string): Promise<void> {
  const d1Databases = { DB: JSON.parse(readFileSync(join(store, "databases.json"), "utf8")).DB };
  const runtime = new Miniflare({
    modules: true,
    script: "",
    cf: false,
    d1Databases,
    defaultPersistRoot: join(store, "v3"),
  });
  const database = await runtime.getD1Database("DB");
  const rowsOf = async (table: string): Promise<unknown[]> =>
    (await database.prepare(`SELECT * FROM ${table}`).all()).results;
  const schema = readFileSync(join(checkout, "schema.sql"), "utf8");
  const rows = { companies: await rowsOf("companies"), reports: await rowsOf("reports") };
  writeFileSync(join(folder, "catalogue.json"), JSON.stringify({ schema, rows }));
  await runtime.dispose();
}

mkdirSync(folder, { recursive: true });
const [single, spread] = [await withStore(1, recordAnswers), await withStore(3)];
zipStore(single, "one-database.zip", /^(v3.(d1|r2)|databases\.json|samples\.txt)/);
zipStore(spread, "three-databases.zip", /^(v3.d1|databases\.json|samples\.txt)/);
await dumpCatalogue(single);
for (const store of [single, spread]) rmSync(store, { recursive: true });
