import type { Client } from "@modelcontextprotocol/client";
import { Agent, setGlobalDispatcher } from "undici";
import type { Document, StoredDocument } from "../../../src/core/document.ts";

import { buildIndex } from "../../../src/search/index/build-index.ts";
import { LibraryClient } from "../../library/client.ts";
import { connectMcp, textsOf } from "../../server/mcp-client.ts";
import { type BenchOptions, report, scaled } from "../shared/measure.ts";
import { type MeteredRuntime, startMeteredRuntime } from "../shared/metered-runtime.ts";
import { fictionalCodes, fileNameOf, prepareReport, REPORT_TYPE, reportText } from "./stress/fictional-files.ts";
import { reportMemory } from "./stress/memory.ts";

/** As in src/library/databases.ts, which only the Worker can import. */
const COPY_SPAN = 8192;
const REPORTS = 10_000;
const AT_ONCE = 20;
/** These companies have ten years of reports, and the first of them long ones. The others have two short ones. */
const DEEP = fictionalCodes(10);
const YEARS = Array.from({ length: 10 }, (_, at) => 2015 + at);
const PATIENCE_MS = 600_000;
const COPIES_PER_BATCH = 500;

const KEYWORDS = ["revenue", "net profit", "total assets", "dividends", "goodwill"];
const FORMULAS = Array.from(
  { length: 30 },
  (_, at) => `(revenue - cost_of_revenue + net_profit) / revenue * ${at + 1}`,
);
const periods = YEARS.map((year) => `${year}a4`);

/** Each at the largest that its tool allows, or that this library holds. */
const WORST_CALLS: Record<string, [tool: string, args: Record<string, unknown>]> = {
  "searches of every company": ["financialKeywordSearch", { keywords: KEYWORDS, reportType: REPORT_TYPE, size: 1000 }],
  "searches of one company": ["financialKeywordSearch", { keywords: KEYWORDS, stockCode: DEEP[0], size: 1000 }],
  screens: [
    "screenCompanies",
    { market: "US", reportType: REPORT_TYPE, metrics: ["revenue_growth", ...FORMULAS.slice(0, 7)], size: 200 },
  ],
  "grids of metrics": ["getFinancialMetrics", { stockCodes: DEEP, metrics: FORMULAS, reportTypes: periods }],
  "joined tables": ["getFinancialTable", { stockCode: DEEP[0], table: "fictional segments", reportTypes: periods }],
  comparisons: ["compareReports", { stockCode: DEEP[0], section: "Item 1A" }],
  charts: [
    "createLineChart",
    {
      title: "The most values that a chart takes",
      categories: Array.from({ length: 10_000 }, (_, at) => `Day ${at}`),
      series_names: Array.from({ length: 10 }, (_, at) => `Series ${at}`),
      series_data: Array.from({ length: 10 }, (_, series) =>
        Array.from({ length: 10_000 }, (_, at) => at * series + 0.25),
      ),
    },
  ],
};

/** ZAAA, ZAAB and so on. */
const copyCode = (index: number): string =>
  `Z${[676, 26, 1].map((step) => String.fromCharCode(65 + (Math.floor(index / step) % 26))).join("")}`;

/** Copies a report's rows to each of `[copy, stock code]`, which is a hundred times quicker than uploading it. */
async function copyReport(
  { catalog }: MeteredRuntime,
  stored: StoredDocument,
  document: Document,
  copies: [number, string][],
): Promise<void> {
  const ofCopy = `copy = ${stored.copy}`;
  const inSpan = `source.id BETWEEN ${stored.copy * COPY_SPAN} AND ${(stored.copy + 1) * COPY_SPAN - 1}`;
  const rowId = `source.id % ${COPY_SPAN} + (target.value ->> 0) * ${COPY_SPAN}`;
  const catalogue = {
    copy: "target.value ->> 0",
    id: "printf('doc_%012x', target.value ->> 0)",
    stock_code: "target.value ->> 1",
  };
  const tables: [string, string, Record<string, string>][] = [
    ["documents", ofCopy, catalogue],
    ["figures", `market = 'US' AND report_type = '${stored.reportType}' AND ${ofCopy}`, catalogue],
    ["pages", inSpan, { id: rowId }],
    ["report_index", inSpan, { id: rowId }],
  ];
  for (const [table, condition, changed] of tables) {
    const { results } = await catalog.prepare(`PRAGMA table_info(${table})`).all<{ name: string }>();
    const columns = results.map(({ name }) => changed[name] ?? `source.${name}`);
    const sql = `WITH source AS MATERIALIZED (SELECT * FROM ${table} AS source WHERE ${condition})
      INSERT INTO ${table} SELECT ${columns} FROM json_each(?) AS target CROSS JOIN source`;
    await catalog.prepare(sql).bind(JSON.stringify(copies)).run();
  }
  const terms = buildIndex(document).pages.map(({ number, body, labels }) => [number, body, labels]);
  await catalog
    .prepare(
      `INSERT INTO page_index (rowid, body, labels) SELECT (target.value ->> 0) * ${COPY_SPAN} + (page.value ->> 0), page.value ->> 1, page.value ->> 2
       FROM json_each(?) AS target CROSS JOIN json_each(?) AS page`,
    )
    .bind(JSON.stringify(copies), JSON.stringify(terms))
    .run();
}

async function fill(runtime: MeteredRuntime, options: BenchOptions): Promise<void> {
  const reports = scaled(options, REPORTS);
  const library = new LibraryClient(runtime.origin);
  const codes = Array.from({ length: Math.max(0, reports - DEEP.length * YEARS.length) / 2 }, (_, at) => copyCode(at));
  await library.putCompanies(
    codes.map((stockCode) => ({ market: "US", stockCode, names: [{ name: `Fictional ${stockCode}`, kind: "given" }] })),
  );
  const shortReports: [StoredDocument, Document][] = [];
  for (const code of DEEP) {
    for (const year of YEARS) {
      const shape =
        code === DEEP[0] ? { pageCount: scaled(options, 150) + 3, riskPages: scaled(options, 30) } : { pageCount: 3 };
      const document = await prepareReport(
        fileNameOf(code, year),
        reportText(code, { revision: year, year, ...shape }),
      );
      const stored = await library.putDocument({ ...document, header: { ...document.header, originals: undefined } });
      if (stored && code === DEEP[1] && year >= 2023) shortReports.push([stored, document]);
    }
  }
  let copy = 1000;
  for (const [stored, document] of shortReports) {
    for (let start = 0; start < codes.length; start += COPIES_PER_BATCH) {
      await copyReport(
        runtime,
        stored,
        document,
        codes.slice(start, start + COPIES_PER_BATCH).map((code) => [copy++, code]),
      );
    }
  }
  report(
    "Library",
    `${(await library.listDocuments()).length} reports, ${((await runtime.takeUsage()).bytes / 1e6).toFixed(0)} MB`,
  );
}

export async function run(options: BenchOptions): Promise<void> {
  // The runtime closes a kept connection after five seconds, even if it was too busy to read the request waiting on it.
  setGlobalDispatcher(new Agent({ pipelining: 0 }));
  const runtime = await startMeteredRuntime();
  try {
    await fill(runtime, options);
    const mcp: Client = await connectMcp(runtime.origin);
    const calls = Object.values(WORST_CALLS);
    const groups = Object.entries(WORST_CALLS).map(([name, call]) => [name, [call]] as const);
    for (const [name, group] of [["mixed calls", calls] as const, ...groups]) {
      const makeCalls = (): Promise<unknown> =>
        Promise.all(
          Array.from({ length: AT_ONCE }, async (_, at) => {
            const [tool, args] = group[at % group.length] as (typeof calls)[number];
            // Equal charts would be saved only once.
            const call = { name: tool, arguments: args.title ? { ...args, subtitle: `${name} ${at}` } : args };
            const result = await mcp.callTool(call, { timeout: PATIENCE_MS });
            if (result.isError) throw new Error(`${tool} failed: ${textsOf(result)}`);
          }),
        );
      await reportMemory(`${AT_ONCE} ${name} at once`, runtime, makeCalls);
    }
    await mcp.close();
  } finally {
    await runtime.stop();
  }
}
