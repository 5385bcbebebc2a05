import { createHash } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LibraryClient } from "../../library/client.ts";
import { borrowLocalServer, startLocalServer } from "../../server/local-server.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { report, time } from "../shared/measure.ts";
import {
  fictionalCodes,
  folio,
  mustRun,
  pageCountOf,
  REPORT_TYPE,
  revisionMark,
  writeReports,
} from "./stress/fictional-files.ts";
import { withFolder } from "./stress/scratch.ts";

const KILLS = 20;
const FIRST_REPORTS = 8;

/** Between 0 and 1, and the same on every run. */
function seededFraction(round: number): number {
  return createHash("sha256").update(`kill ${round}`).digest().readUInt32BE() / 2 ** 32;
}

/** How many reports are at `revision`, and what is wrong with any that is not wholly at it or at the one before. */
async function inspect(dataDir: string, revision: number): Promise<{ current: number; faults: string[] }> {
  const { origin, release } = await borrowLocalServer({ dataDir });
  const library = new LibraryClient(origin);
  const mcp = await connectMcp(origin);
  const countMatches = async (stockCode: string, wanted: number): Promise<number> => {
    const search = { keywords: [revisionMark(wanted)], stockCode, reportType: REPORT_TYPE, size: 1000 };
    return (await callTool(mcp, "financialKeywordSearch", search)).join().match(/^--- Fragment/gm)?.length ?? 0;
  };
  const faults: string[] = [];
  const listings = await library.listReports();
  let current = 0;
  for (const listing of listings) {
    const { pages } = await library.getReport(listing);
    const isCurrent = pages[0]?.text.includes(revisionMark(revision));
    const [stored, other] = isCurrent ? [revision, revision - 1] : [revision - 1, revision];
    const marked = pages.filter(({ text }) => text.includes(revisionMark(stored))).length;
    const counts = [listing.pageCount, marked, await countMatches(listing.stockCode, stored)];
    if (counts.some((count) => count !== pageCountOf(stored)))
      faults.push(`${listing.stockCode} is partial: ${counts}`);
    if ((await countMatches(listing.stockCode, other)) > 0) faults.push(`${listing.stockCode} matches two revisions`);
    if (isCurrent) current += 1;
  }
  if (listings.length < FIRST_REPORTS + revision - 1) faults.push("a report that was loaded has gone");
  await mcp.close();
  release();
  return { current, faults };
}

/** Starts an ingestion and, `delay` ms later, sends SIGKILL to it or to the server. */
async function interrupt(victim: "ingestion" | "server", files: string, dataDir: string, delay: number): Promise<void> {
  const server = await startLocalServer({ dataDir });
  const ingestion = folio("ingest", files, "--url", server.origin);
  await sleep(delay);
  if (victim === "server") process.kill(server.pid, "SIGKILL");
  else ingestion.kill("SIGKILL");
  await ingestion;
  await server.stop();
}

/** Each round replaces every report and adds one, is killed on the way, and is then run again. */
export function run(): Promise<void> {
  return withFolder(async (folder) => {
    const dataDir = join(folder, "store");
    const revise = (round: number): string =>
      writeReports(join(folder, "reports"), fictionalCodes(FIRST_REPORTS + round), round);
    const server = await startLocalServer({ dataDir });
    const wholeRun = await time(() => mustRun("ingest", revise(0), "--url", server.origin));
    await server.stop();

    const faults: string[] = [];
    let [completed, killedMidway] = [0, 0];
    for (let round = 1; round <= KILLS; round++) {
      const [files, total] = [revise(round), FIRST_REPORTS + round];
      // The first part of a run is start-up, when a kill proves little.
      await interrupt(
        round % 2 ? "ingestion" : "server",
        files,
        dataDir,
        wholeRun * (0.5 + seededFraction(round) * 0.6),
      );
      const killed = await inspect(dataDir, round);
      if (killed.current > 0 && killed.current < total) killedMidway += 1;

      const { failed } = await folio("ingest", files, "--data", dataDir);
      const rerun = await inspect(dataDir, round);
      if (!failed && rerun.current === total) completed += 1;
      faults.push(...[...killed.faults, ...rerun.faults].map((fault) => `round ${round}: ${fault}`));
    }
    report("Kills that fell between a run's first report and its last", `${killedMidway} of ${KILLS}`);
    report("Partial, stale or lost reports", String(faults.length), { text: "none", met: faults.length === 0 });
    for (const fault of faults.slice(0, 10)) console.log(`    ${fault}`);
    report("Next runs that completed", `${completed} of ${KILLS}`, { text: "all", met: completed === KILLS });
  });
}
