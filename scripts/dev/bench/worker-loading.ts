import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Client } from "@modelcontextprotocol/client";
import { MARKETS } from "../../../src/core/identifiers.ts";
import { type ListedReport, readReportList } from "../../ingest/report-list.ts";
import { LibraryClient, type ReadDocument } from "../../library/client.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { isInSplit } from "../eval/held-out.ts";
import { type BenchOptions, report, reportFaults, scaled } from "../shared/measure.ts";
import { startMeteredRuntime } from "../shared/metered-runtime.ts";
import { mustRun } from "./stress/fictional-files.ts";
import { check } from "./stress/first-use.ts";
import { jobFaults, type StandIn, uploadFile, waitForJobs, withStandIn } from "./stress/jobs.ts";
import { reportMemory } from "./stress/memory.ts";
import { withServer } from "./stress/scratch.ts";

const REPORTS = 10;

/** Where each source serves the corpus's company lists. */
const LISTS: [RegExp, string][] = [
  [/company_tickers_exchange/, "sec_company_tickers_exchange.json"],
  [/szse\.cn\/api/, "cn_szse_a_list.xlsx"],
  [/ListOfSecurities\.xlsx/, "hkex_ListOfSecurities.xlsx"],
];

type Loaded = ListedReport & { document: ReadDocument };

/** One annual report of each tuning company, with the markets taking turns. */
async function chooseReports(corpus: string, count: number): Promise<ListedReport[]> {
  const { items } = await readReportList(join(corpus, "reports.csv"));
  const annual = items.filter(
    ({ claim }) => isInSplit("tuning", claim.stockCode ?? "") && claim.reportType?.endsWith("a4"),
  );
  const byCompany = [...new Map(annual.map((item) => [item.claim.stockCode, item])).values()];
  const turnOf = (item: ListedReport): number =>
    byCompany.filter(({ claim }) => claim.market === item.claim.market).indexOf(item);
  return byCompany.toSorted((a, b) => turnOf(a) - turnOf(b)).slice(0, count);
}

/** Loads the files into an empty library, which knows the corpus's companies, and reads them back. */
function loadWith(
  corpus: string,
  reports: ListedReport[],
  load: (origin: string) => Promise<void>,
): Promise<(ReadDocument | undefined)[]> {
  return withServer(async (origin) => {
    await mustRun(
      "ingest",
      "--url",
      origin,
      "--companies",
      ...LISTS.map(([, name]) => join(corpus, "companies", name)),
    );
    await load(origin);
    const library = new LibraryClient(origin);
    const stored = await library.listDocuments();
    const ids = reports.map(({ path }) => stored.find(({ originals }) => originals?.[0]?.name === basename(path))?.id);
    return Promise.all(ids.map((id) => (id ? library.getDocument(id) : undefined)));
  });
}

async function compareWithCommand(corpus: string, reports: ListedReport[]): Promise<Loaded[]> {
  const byCommand = await loadWith(corpus, reports, (origin) =>
    mustRun("ingest", "--url", origin, ...reports.map(({ path }) => path)),
  );
  const byWorker = await loadWith(corpus, reports, async (origin) => {
    for (const { path } of reports) await uploadFile(origin, basename(path), readFileSync(path));
    reportFaults("Files that the Worker did not load", jobFaults(await waitForJobs(origin)), reports.length);
  });
  const parts: Record<string, (document?: ReadDocument) => unknown> = {
    headers: (document) => document?.header,
    "page texts": (document) => document?.pages.map(({ text }) => text),
    "page layouts": (document) => document?.pages,
    tables: (document) => document?.analysis.tables,
    figures: (document) => document?.analysis.figures,
  };
  report("Compared", `${byCommand.reduce((sum, document) => sum + (document?.pages.length ?? 0), 0)} pages`);
  for (const [name, partOf] of Object.entries(parts)) {
    const differing = reports.filter(
      (_, at) => !byCommand[at] || !isDeepStrictEqual(partOf(byCommand[at]), partOf(byWorker[at])),
    );
    reportFaults(
      `Reports whose ${name} differ from the command's`,
      differing.map(({ path }) => basename(path)),
      reports.length,
    );
  }
  return reports.map((item, at) => ({ ...item, document: byCommand[at] as ReadDocument }));
}

/** Has the stand-in list and serve a real report. Its EDGAR knows only numbers of seven digits. */
function publish(sources: StandIn, { path, claim, document }: Loaded): void {
  const { market, stockCode, reportType = "", periodEnd = "", issuerId = "" } = document.stored;
  const year = Number(reportType.slice(0, 4));
  const date = `${year + 1}-03-30`;
  if (market === "CN-A") {
    sources.cn[`gssz0${stockCode}`] = {
      stocks: { [stockCode]: claim.name },
      announcements: [[date, `${year}年年度报告`]],
    };
  } else if (market === "HK") {
    sources.hk[7100] = {
      code: stockCode,
      names: [claim.name, claim.name],
      notices: [["40100", date, `ANNUAL REPORT ${year}`]],
    };
  } else {
    const filing = { form: "10-K", reportDate: periodEnd, filingDate: date, label: `${year} FY`, exhibits: [] };
    sources.us[issuerId.replace("cik:", "")] = {
      tickers: [stockCode],
      fiscalYearEnd: periodEnd.slice(5).replace("-", ""),
      pages: [[filing]],
    };
  }
  const address = { "CN-A": /finalpage/, HK: /listconews/, US: /Archives.*report\.htm/ }[market];
  sources.fail(address, (response) => response.end(readFileSync(path)));
}

/** Asks again while the reply says that the company lists are still being fetched. */
async function findCode(mcp: Client, query?: string, market?: string): Promise<string> {
  for (let calls = 1; ; calls++) {
    const [found = "", note = ""] = await callTool(mcp, "searchCompanyInfo", { query, market });
    if (note.includes("still being fetched") && calls < 10) continue;
    const [company] = JSON.parse(found);
    if (!company) throw new Error(note);
    return company.stockCode;
  }
}

/** What an assistant does when it is given only a company's name. */
async function fromNameToChart(mcp: Client, { claim: { name, market }, document }: Loaded): Promise<void> {
  const json = async (tool: string, args: Record<string, unknown>) =>
    JSON.parse((await callTool(mcp, tool, args))[0] ?? "");
  const stockCode = await findCode(mcp, name, market);
  let job = { status: "loading" };
  for (let calls = 0; job.status === "loading" && calls < 20; calls++)
    job = await json("loadFinancialReports", { stockCode, market });
  if (job.status !== "done") throw new Error(JSON.stringify(job));
  const { data_id, figures } = await json("getFinancialMetrics", {
    stockCodes: [stockCode],
    market,
    metrics: ["net_profit"],
  });
  const [{ value, url, reportType }] = figures;
  const isSame = document.analysis.figures.some(
    (each) => each.metric === "net_profit" && each.period === reportType && each.value === value,
  );
  if (!isSame) throw new Error(`${value} is not the figure that the command reads.`);
  const [chart = ""] = await callTool(mcp, "createBarChart", { data_id });
  if (!(await (await fetch(chart)).text()).includes(new URL(url).pathname))
    throw new Error("The chart does not cite the report.");
  if (!(await (await fetch(url)).text()).includes("<mark")) throw new Error("The cited cell is not marked.");
}

async function tryEmptyLibrary(corpus: string, sources: StandIn, loaded: Loaded[]): Promise<void> {
  for (const [address, name] of LISTS)
    sources.fail(address, (response) => response.end(readFileSync(join(corpus, "companies", name))));
  const vars = { ...sources.env, LOAD_ON_REQUEST: MARKETS.join() };
  await withServer(async (_, mcp) => {
    for (const market of MARKETS) {
      const chosen = loaded.find(
        ({ claim, document }) =>
          claim.market === market && (market !== "US" || /^cik:\d{7}$/.test(document.header.issuerId ?? "")),
      );
      if (chosen) publish(sources, chosen);
      await check(`${market}, from the name ${chosen?.claim.name} to a cited chart`, () =>
        fromNameToChart(mcp, chosen as Loaded),
      );
    }
  }, vars);

  const runtime = await startMeteredRuntime({ vars });
  try {
    const mcp = await connectMcp(runtime.origin);
    await reportMemory("The company lists of three markets, read in the Worker", runtime, async () => {
      await Promise.all(
        MARKETS.map((market) => callTool(mcp, "searchCompanyInfo", { query: "1", market }).catch(String)),
      );
      await waitForJobs(runtime.origin);
    });
    const companies = await new LibraryClient(runtime.origin).listCompanies();
    report(
      "Companies",
      MARKETS.map((market) => `${companies.filter((each) => each.market === market).length} in ${market}`).join(", "),
    );
    reportFaults("Lists that failed", jobFaults(await waitForJobs(runtime.origin)), MARKETS.length);
    await mcp.close();
  } finally {
    await runtime.stop();
  }
}

export async function run(options: BenchOptions): Promise<void> {
  const { corpus } = options;
  if (!corpus) return console.log("  Not run: it needs --corpus, a folder with reports.csv and companies.");
  const loaded = await compareWithCommand(corpus, await chooseReports(corpus, scaled(options, REPORTS)));
  await withStandIn((sources) => tryEmptyLibrary(corpus, sources, loaded));
}
