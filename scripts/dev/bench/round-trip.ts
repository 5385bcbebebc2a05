import { createHash } from "node:crypto";
import { statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import pMap from "p-map";
import Papa from "papaparse";
import type { StoredDocument } from "../../../src/core/document.ts";
import { readReportList } from "../../ingest/report-list.ts";
import { LibraryClient } from "../../library/client.ts";
import { textsOf } from "../../server/mcp-client.ts";
import { PACKAGE_ROOT } from "../../server/package.ts";
import { readCases, type SearchCase, searchCaseSchema } from "../shared/corpus.ts";
import { type BenchOptions, report, reportFaults, scaled, time } from "../shared/measure.ts";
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

/** What the figures and tables of one report are asked for with. Each answer holds ids and reader links. */
function callsOfReport({ market, stockCode, reportType, id }: StoredDocument): Call[] {
  const metrics = ["revenue", "net_profit", "net_profit / total_assets"];
  return [
    ["getFinancialMetrics", { market, stockCodes: [stockCode], metrics, reportTypes: [id] }],
    ["getFinancialTable", { market, stockCode, table: "balance_sheet", reportTypes: [id] }],
    ["getFinancialTable", { market, stockCode, table: "income_statement", reportTypes: [id] }],
    ["screenCompanies", { market, reportType, metrics }],
    ["listFinancialReports", { market, stockCode }],
  ];
}

/** Each call saves its data anew: `"data_id":"d_…"` and `/data/….html`. */
const SAVED_DATA = /"d_[\w-]+"|\/data\/[\w-]+/g;
/** `/read/…?page=7&row=3`, up to the quotation mark that ends it. */
const READER_LINK = /\/read\/[^"\s]+/;

/** The answers, without the origin in their links, which differs between the two servers. A refusal is an answer. */
function answer(origin: string, mcp: Client, calls: Call[]): Promise<string[]> {
  const ask = async ([name, args]: Call): Promise<string> => {
    const texts = textsOf(await mcp.callTool({ name, arguments: args }));
    return texts.join("\n").replaceAll(origin, "").replace(SAVED_DATA, "");
  };
  return pMap(calls, ask, { concurrency: 4 });
}

/** A digest of what each path serves, or its status when that is not 200. */
function download(origin: string, paths: string[]): Promise<(string | number)[]> {
  const digest = async (path: string): Promise<string | number> => {
    const response = await fetch(origin + path);
    const bytes = Buffer.from(await response.arrayBuffer());
    return response.ok ? createHash("sha256").update(bytes).digest("hex") : response.status;
  };
  return pMap(paths, digest, { concurrency: 2 });
}

export async function run(options: BenchOptions): Promise<void> {
  const { corpus } = options;
  const searches = corpus ? await readCases(corpus, "search.jsonl", searchCaseSchema) : [];
  await withFolder(async (folder) => {
    const file = join(folder, "library.jsonl.gz");
    const timeCommand = async (command: string, origin: string): Promise<void> => {
      const took = await time(() => mustRun(command, file, "--url", origin));
      report(`folio ${command}`, `${(took / 1000).toFixed(1)} s for ${(statSync(file).size / 1e6).toFixed(1)} MB`);
    };
    const before = await withServer(async (origin, mcp) => {
      const { items } = await readReportList(join(corpus ?? join(PACKAGE_ROOT, "scripts/samples"), "reports.csv"));
      const step = items.length / scaled(options, items.length);
      const rows = items.filter((_, at) => at % step < 1).map(({ path, claim }) => ({ file: resolve(path), ...claim }));
      writeFileSync(join(folder, "reports.csv"), Papa.unparse(rows));
      await mustRun("ingest", join(folder, "reports.csv"), "--url", origin);
      await timeCommand("export", origin);

      const documents = await new LibraryClient(origin).listDocuments();
      const isLoaded = (search: SearchCase): boolean =>
        documents.some(
          ({ stockCode, reportType }) => stockCode === search.stockCode && reportType === search.reportType,
        );
      const calls = [...searches.filter(isLoaded).flatMap(callsOf), ...documents.flatMap(callsOfReport)];
      const answers = await answer(origin, mcp, calls);
      const links = answers.flatMap((text) => READER_LINK.exec(text)?.[0] ?? []);
      const paths = [...new Set(links.flatMap((link) => [link, `${link.split("?")[0]}/original/1`]))];
      const refused = answers.filter((text) => text.startsWith('{"error"')).length;
      report(
        "Loaded",
        `${documents.length} documents; ${refused} of ${calls.length} calls are refused before the export`,
      );
      return { calls, answers, paths, served: await download(origin, paths) };
    });
    await withServer(async (origin, mcp) => {
      await timeCommand("import", origin);
      const { calls, paths } = before;
      const [answers, served] = [await answer(origin, mcp, calls), await download(origin, paths)];
      const changed = calls.filter((_, at) => before.answers[at] !== answers[at]).map((call) => JSON.stringify(call));
      reportFaults("Answers that differ after the import", changed, calls.length);
      const broken = paths.filter((_, at) => typeof served[at] === "number" || served[at] !== before.served[at]);
      reportFaults("Earlier reader links and originals that differ or do not open", broken, paths.length);
    });
  });
}
