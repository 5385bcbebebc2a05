import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import pMap from "p-map";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { median, report, time } from "../shared/measure.ts";
import { fictionalCodes, folio, mustRun, REPORT_TYPE, writeReports } from "./stress/fictional-files.ts";
import { withFolder, withServer } from "./stress/scratch.ts";

const CALLS = 10_000;
const CONCURRENCY = 50;
const CODES = fictionalCodes(12);

type Call = [tool: string, args: Record<string, unknown>];

function mixedCall(index: number): Call {
  const stockCode = CODES[index % CODES.length];
  const where = { stockCode, reportType: REPORT_TYPE, market: "US" };
  const data = { title: `Chart ${index}`, categories: ["A", "B", "C"], series_data: [[index, 2, 3]] };
  const calls: Call[] = [
    ["financialKeywordSearch", { ...where, keywords: ["net profit", "dividends"] }],
    ["getFinancialReportPages", { ...where, startPage: 1 + (index % 100), pageCount: 2 }],
    ["createBarChart", data],
    ["searchCompanyInfo", { query: stockCode, market: "US" }],
    ["financialKeywordSearch", { ...where, keywords: ["goodwill", "total assets"], matchMode: "ALL" }],
    ["listFinancialReports", { stockCode, market: "US" }],
    ["createLineChart", data],
    ["financialKeywordSearch", { reportType: REPORT_TYPE, keywords: ["inventories"] }],
    ["getFinancialReportPages", { ...where, startPage: 1 }],
    ["createPieChart", data],
    ["getFinancialMetrics", { stockCodes: [stockCode], metrics: ["revenue"], market: "US" }],
  ];
  return calls[index % calls.length] as Call;
}

function reportFailures(what: string, failures: string[], total: number): void {
  report(what, `${failures.length} of ${total}`, { text: "none", met: failures.length === 0 && total > 0 });
  for (const failure of [...new Set(failures)].slice(0, 5)) console.log(`    ${failure.slice(0, 300)}`);
}

/** Returns each chart's link with its title. */
async function makeCalls(origin: string): Promise<Map<string, string>> {
  const links = new Map<string, string>();
  const failures: string[] = [];
  const clients = await Promise.all(Array.from({ length: CONCURRENCY }, () => connectMcp(origin)));
  const call = async (index: number): Promise<void> => {
    const [tool, args] = mixedCall(index);
    try {
      const [text = ""] = await callTool(clients[index % CONCURRENCY] as Client, tool, args);
      if (/^(Found 0|\[\])/.test(text)) failures.push(`${tool} found nothing in a loaded report`);
      if (args.stockCode && new Set(text.match(/revision\d+x/g)).size > 1) failures.push(`${tool} mixed two revisions`);
      if (tool.startsWith("create")) links.set(text, String(args.title));
    } catch (error) {
      failures.push(`${error} ${(error as Error).cause ?? ""}`);
    }
  };
  const started = performance.now();
  const times = await pMap(Array(CALLS).keys(), (index) => time(() => call(index)), { concurrency: CONCURRENCY });
  const rate = CALLS / ((performance.now() - started) / 1000);
  await Promise.all(clients.map((client) => client.close()));
  report("Speed", `${rate.toFixed(0)} calls a second, median ${median(times).toFixed(0)} ms, ${CONCURRENCY} at a time`);
  reportFailures("Failed calls", failures, CALLS);
  return links;
}

async function openLinks(links: Map<string, string>): Promise<void> {
  const open = async ([link, title]: [string, string]): Promise<string[]> => {
    const response = await fetch(link);
    if (!response.ok) return [`status ${response.status}`];
    return new RegExp(`${title}\\b`).test(await response.text()) ? [] : ["the page of another chart"];
  };
  const failures = await pMap(links, (link) => open(link).catch((error) => [String(error)]), { concurrency: 10 });
  reportFailures("Links that do not open", failures.flat(), links.size);
}

/** Mixed calls from real clients, while ingestion keeps replacing the very reports that they read. */
export function run(): Promise<void> {
  return withFolder((folder) =>
    withServer(async (origin) => {
      const revise = (revision: number): string => writeReports(join(folder, "reports"), CODES, revision);
      await mustRun("ingest", revise(0), "--url", origin);

      let calling = true;
      const calls = makeCalls(origin).finally(() => {
        calling = false;
      });
      const failures: string[] = [];
      let runs = 0;
      while (calling) {
        const { failed, all } = await folio("ingest", revise(++runs), "--url", origin);
        if (failed) failures.push(all);
      }
      reportFailures("Failed ingestions meanwhile", failures, runs);
      await openLinks(await calls);
    }),
  );
}
