import { statSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import pMap from "p-map";
import { callTool } from "../../server/mcp-client.ts";
import { loadCorpus, readCases, type SearchCase, searchCaseSchema } from "../shared/corpus.ts";
import { type BenchOptions, report, time } from "../shared/measure.ts";
import { mustRun } from "./stress/fictional-files.ts";
import { withFolder, withServer } from "./stress/scratch.ts";

type Call = [tool: string, args: Record<string, unknown>];

/** Each labelled search, in its report and across companies, with the look-ups that go with it. */
function callsOf({ keywords, matchMode, market, stockCode, reportType, pages }: SearchCase): Call[] {
  return [
    ["financialKeywordSearch", { keywords, matchMode, market, stockCode, reportType }],
    ["financialKeywordSearch", { keywords, matchMode, reportType }],
    ["getFinancialReportPages", { market, stockCode, reportType, startPage: pages[0] }],
    ["listFinancialReports", { market, stockCode, reportType }],
    ["searchCompanyInfo", { market, query: stockCode }],
  ];
}

/** The answers, without the origin in their links, which differs between the two servers. */
function answer(origin: string, mcp: Client, calls: Call[]): Promise<string[]> {
  return pMap(calls, async (call) => (await callTool(mcp, ...call)).join("\n").replaceAll(origin, ""), {
    concurrency: 4,
  });
}

export async function run({ corpus }: BenchOptions): Promise<void> {
  if (!corpus) return console.log("  Not run: it needs --corpus, a folder with reports.csv and search.jsonl.");
  const calls = (await readCases(corpus, "search.jsonl", searchCaseSchema)).flatMap(callsOf);
  await withFolder(async (folder) => {
    const file = join(folder, "library.jsonl.gz");
    const timeCommand = async (command: string, origin: string): Promise<void> => {
      const took = await time(() => mustRun(command, file, "--url", origin));
      report(`folio ${command}`, `${(took / 1000).toFixed(1)} s for ${(statSync(file).size / 1e6).toFixed(1)} MB`);
    };
    const before = await withServer(async (origin, mcp) => {
      await loadCorpus(corpus, origin);
      await timeCommand("export", origin);
      return answer(origin, mcp, calls);
    });
    const after = await withServer(async (origin, mcp) => {
      await timeCommand("import", origin);
      return answer(origin, mcp, calls);
    });

    const changed = calls.filter((_, index) => before[index] !== after[index]);
    const met = changed.length === 0 && calls.length > 0;
    report("Answers that differ after the import", `${changed.length} of ${calls.length}`, { text: "none", met });
    for (const call of changed.slice(0, 5)) console.log(`    ${JSON.stringify(call)}`);
  });
}
