import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Document } from "../../../src/core/document.ts";
import { LibraryClient } from "../../library/client.ts";
import { startLocalServer } from "../../server/local-server.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { type BenchOptions, report, reportFaults, scaled, seededRandom, time } from "../shared/measure.ts";
import { fictionalCodes, fileNameOf, prepareReport, reportText, revisionMark } from "./stress/fictional-files.ts";
import { jobFaults, listJobs, uploadFile, waitForJobs, withStandIn } from "./stress/jobs.ts";
import { withFolder } from "./stress/scratch.ts";
import { missingParts } from "./stress/wholeness.ts";

const KILLS = 10;
const YEARS = [2024, 2023, 2022];

/** The SEC serves HTML, so the reports are that too. */
const htmlNameOf = (code: string, year: number): string => fileNameOf(code, year).replace(".txt", ".htm");

/** A company of the SEC's stand-in with a 10-K for each year. */
function issuerOf(ticker: string): object {
  const filings = YEARS.map((year) => ({
    form: "10-K",
    reportDate: `${year}-12-31`,
    filingDate: `${year + 1}-02-20`,
    label: `${year} FY`,
    exhibits: [],
  }));
  return { tickers: [ticker], fiscalYearEnd: "1231", pages: [filings] };
}

/** What is partial or doubled among the documents that the library shows. */
async function inspect(origin: string, expected: Map<string, Document>): Promise<{ count: number; faults: string[] }> {
  const [library, mcp] = [new LibraryClient(origin), await connectMcp(origin)];
  const stored = await library.listDocuments();
  const faults: string[] = [];
  for (const document of stored) {
    const name = `${document.stockCode} ${document.reportType}`;
    if (!document.isBest) faults.push(`${name} is doubled`);
    const whole = expected.get(document.sourceHash);
    const missing = whole ? await missingParts({ library, mcp }, document, whole, revisionMark(0)) : ["own file"];
    if (missing.length > 0) faults.push(`${name} lacks its ${missing.join(", ")}`);
  }
  await mcp.close();
  return { count: stored.length, faults };
}

/** Each round uploads a file and asks for a company, and the server is killed while it loads them. */
export function run(options: BenchOptions): Promise<void> {
  const kills = scaled(options, KILLS);
  return withStandIn((sources) =>
    withFolder(async (folder) => {
      const expected = new Map<string, Document>();
      const textOf = async (code: string, year: number): Promise<string> => {
        const pages = reportText(code, { revision: 0, year, pageCount: 20 }).split("\f");
        const text = `<html>${pages.map((page) => `<pre style="page-break-after:always">${page}</pre>`).join("")}</html>`;
        const document = await prepareReport(htmlNameOf(code, year), text);
        expected.set(document.header.sourceHash, document);
        return text;
      };
      const startJobs = async (origin: string, round: number): Promise<void> => {
        const [code, cik] = [fictionalCodes(round + 1)[round] as string, 9_800_000 + round];
        sources.us[cik] = issuerOf(code);
        for (const year of YEARS) {
          const text = await textOf(code, year);
          sources.fail(new RegExp(`${cik}${(year + 1) % 100}000220/report`), (response) => response.end(text));
        }
        const upload = await textOf(code, 2020);
        const mcp = await connectMcp(origin);
        // The call waits for its job, and so is cut off by the kill.
        void callTool(mcp, "loadFinancialReports", { stockCode: code, market: "US" }).catch(() => mcp.close());
        while (!(await listJobs(origin)).some(({ name }) => name === `US:${code}`)) await sleep(10);
        await uploadFile(origin, htmlNameOf(code, 2020), upload);
      };

      const store = { dataDir: join(folder, "store"), vars: { ...sources.env, LOAD_ON_REQUEST: "US" } };
      let server = await startLocalServer(store);
      try {
        await startJobs(server.origin, 0);
        const loadingMs = await time(() => waitForJobs(server.origin));
        const faults: string[] = [];
        let killedMidway = 0;
        for (let round = 1; round <= kills; round++) {
          await startJobs(server.origin, round);
          await sleep(0.7 * loadingMs * seededRandom(`job ${round}`)());
          if ((await listJobs(server.origin)).some(({ status }) => status === "loading")) killedMidway += 1;
          process.kill(server.pid, "SIGKILL");
          server = await server.ended.then(() => startLocalServer(store));
          await waitForJobs(server.origin);
        }
        const [jobs, library] = [await listJobs(server.origin), await inspect(server.origin, expected)];
        if (library.count !== expected.size) faults.push(`${library.count} documents are loaded`);
        report("Kills that fell during a job", `${killedMidway} of ${kills}`);
        reportFaults("Jobs that did not finish", jobFaults(jobs), jobs.length);
        reportFaults("Partial, doubled or lost documents", [...faults, ...library.faults], expected.size);
      } finally {
        await server.stop();
      }
    }),
  );
}
