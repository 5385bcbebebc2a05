import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import pMap from "p-map";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { type BenchOptions, median, report, reportFaults, scaled, time } from "../shared/measure.ts";
import {
  fictionalCodes,
  fileNameOf,
  folio,
  mustRun,
  REPORT_TYPE,
  reportText,
  writeReports,
} from "./stress/fictional-files.ts";
import { jobFaults, uploadFile, waitForJobs, withStandIn } from "./stress/jobs.ts";
import { withFolder, withServer } from "./stress/scratch.ts";

const CALLS = 10_000;
const CONCURRENCY = 50;
const CODES = fictionalCodes(12);
/** The stand-in's companies. */
const ON_REQUEST = ["KITE-A", "MARTZ", "DEPOZ"];
/** "Found 0 matching fragments", "[]", or a result with an empty list such as `"figures":[]`. */
const FOUND_NOTHING = /^(Found 0|\[\])|"(figures|companies|tables|changes|reports)":\s*\[\](?!.*"loading")/;

type Call = [tool: string, args: Record<string, unknown>];

function toolCalls(index: number, stockCode: string): Call[] {
  const where = { stockCode, reportType: REPORT_TYPE, market: "US" };
  const data = { title: `Chart ${index}`, categories: ["A", "B", "C"], series_data: [[index, 2, 3]] };
  return [
    ["financialKeywordSearch", { ...where, keywords: ["net profit", "dividends"] }],
    ["getFinancialReportPages", { ...where, startPage: 1 + (index % 38), pageCount: 2 }],
    ["createBarChart", data],
    ["searchCompanyInfo", { query: stockCode, market: "US" }],
    ["financialKeywordSearch", { ...where, keywords: ["goodwill", "total assets"], matchMode: "ALL" }],
    ["listFinancialReports", { stockCode, market: "US" }],
    ["createLineChart", data],
    ["financialKeywordSearch", { reportType: REPORT_TYPE, keywords: ["inventories"] }],
    ["getFinancialMetrics", { stockCodes: [stockCode], metrics: ["revenue", "(revenue - net_profit) / revenue"] }],
    ["getFinancialTable", { stockCode, table: "income_statement", reportTypes: ["2023a4", REPORT_TYPE] }],
    ["getFinancialTable", { stockCode, page: 4 + (index % 30) }],
    ["screenCompanies", { market: "US", reportType: REPORT_TYPE, metrics: ["revenue"], where: ["gross_margin > 10"] }],
    ["compareReports", { stockCode, section: "Item 1A" }],
  ];
}

async function open(url: string, expected: RegExp): Promise<void> {
  const response = await fetch(url);
  const text = await response.text();
  if (!response.ok || !expected.test(text))
    throw new Error(`${url} gave status ${response.status} without ${expected}`);
}

/** A cited figure's link to its cell, and the link to its data page. */
async function citedLinks(mcp: Client, stockCode: string): Promise<{ cell: URL; data: string }> {
  const request = { stockCodes: [stockCode], metrics: ["revenue"], reportTypes: [REPORT_TYPE] };
  const { url, figures } = JSON.parse((await callTool(mcp, "getFinancialMetrics", request))[0] ?? "");
  return { cell: new URL(figures[0].url), data: url };
}

/** Returns each chart's link with its title. */
async function makeCalls(origin: string, count: number): Promise<Map<string, string>> {
  const charts = new Map<string, string>();
  const failures: string[] = [];
  const clients = await Promise.all(Array.from({ length: CONCURRENCY }, () => connectMcp(origin)));
  const links = await Promise.all(CODES.map((code) => citedLinks(clients[0] as Client, code)));
  const call = async (index: number): Promise<void> => {
    const mcp = clients[index % CONCURRENCY] as Client;
    const { cell, data } = links[index % CODES.length] as (typeof links)[number];
    const callAndCheck = async ([tool, args]: Call): Promise<void> => {
      const [text = ""] = await callTool(mcp, tool, args);
      if (FOUND_NOTHING.test(text)) throw new Error(`${tool} found nothing in a loaded report`);
      const isOfOneReport = args.stockCode && args.reportType;
      if (isOfOneReport && new Set(text.match(/revision\d+x/g)).size > 1)
        throw new Error(`${tool} mixed two revisions`);
      if (tool.startsWith("create")) charts.set(text, String(args.title));
    };
    const kinds = [
      ...toolCalls(index, CODES[index % CODES.length] as string).map((each) => () => callAndCheck(each)),
      () => open(cell.href, /<mark[^>]*>90\d,\d{3}</),
      () => open(`${origin}${cell.pathname}/original/1`, /^FORM 10-K/),
      () => open(data, /Revenue/),
      async () => {
        const load = { stockCode: ON_REQUEST[index % ON_REQUEST.length], market: "US", years: 1 };
        await callTool(mcp, "loadFinancialReports", load);
      },
    ];
    await kinds[index % kinds.length]?.().catch((error: Error) => failures.push(`${error} ${error.cause ?? ""}`));
  };
  const started = performance.now();
  const times = await pMap(Array(count).keys(), (index) => time(() => call(index)), { concurrency: CONCURRENCY });
  const rate = count / ((performance.now() - started) / 1000);
  await Promise.all(clients.map((client) => client.close()));
  report("Speed", `${rate.toFixed(0)} calls a second, median ${median(times).toFixed(0)} ms, ${CONCURRENCY} at a time`);
  reportFaults("Failed calls", failures, count);
  return charts;
}

async function callDuringIngestion(origin: string, folder: string, count: number): Promise<void> {
  const revise = (revision: number): string => writeReports(join(folder, "reports"), CODES, revision);
  await mustRun("ingest", revise(0), writeReports(join(folder, "earlier"), CODES, 0, 2023), "--url", origin);

  let isCalling = true;
  const calls = makeCalls(origin, count).finally(() => {
    isCalling = false;
  });
  const failures: string[] = [];
  let rounds = 0;
  while (isCalling) {
    const code = CODES[++rounds % CODES.length] as string;
    await uploadFile(origin, fileNameOf(code), reportText(code, { revision: 1000 + rounds }));
    const runs = await Promise.all([
      folio("ingest", revise(rounds), "--url", origin),
      folio("reanalyse", "US", "--all", "--url", origin),
    ]);
    failures.push(...runs.flatMap(({ failed, all }) => (failed ? all : [])));
  }
  reportFaults("Failed ingestions and reanalyses meanwhile", failures, 2 * rounds);
  const jobs = await waitForJobs(origin);
  reportFaults("Failed jobs meanwhile", jobFaults(jobs), jobs.length);

  const charts = await calls;
  const openChart = ([link, title]: [string, string]): Promise<string[]> =>
    open(link, new RegExp(`${title}\\b`)).then(
      () => [],
      (error) => [String(error)],
    );
  reportFaults(
    "Chart links that do not open",
    (await pMap(charts, openChart, { concurrency: 10 })).flat(),
    charts.size,
  );
}

/** Mixed calls from real clients, while the command and jobs keep replacing the very reports that they read. */
export function run(options: BenchOptions): Promise<void> {
  return withStandIn(({ env }) =>
    withFolder((folder) =>
      withServer((origin) => callDuringIngestion(origin, folder, scaled(options, CALLS)), {
        ...env,
        LOAD_ON_REQUEST: "US",
      }),
    ),
  );
}
