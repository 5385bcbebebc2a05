import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freeBytes } from "../../server/disk-room.ts";
import { type LocalServer, startLocalServer } from "../../server/local-server.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { type BenchOptions, report, reportFaults, scaled, seededRandom, time } from "../shared/measure.ts";
import { folio, mustRun, REPORT_TYPE, writeReports } from "./stress/fictional-files.ts";
import { CODES, firstWrite, inspect } from "./stress/revisions.ts";
import { withFolder } from "./stress/scratch.ts";

const ROUNDS = 10;
/** A larger disk is probably one that other programs need. */
const MAX_DISK_BYTES = 512 * 2 ** 20;
const NAMES_THE_CAUSE = /disk.* is full/i;

const [stockCode] = CODES;
const READS: [tool: string, args: Record<string, unknown>][] = [
  ["financialKeywordSearch", { stockCode, keywords: ["dividends"] }],
  ["getFinancialMetrics", { stockCodes: [stockCode], metrics: ["revenue"] }],
  ["getFinancialTable", { stockCode, table: "income_statement" }],
  ["screenCompanies", { market: "US", reportType: REPORT_TYPE, metrics: ["revenue"] }],
];

/** Takes every free byte, as another program might. */
function fillDisk(filler: string, disk: string): void {
  try {
    appendFileSync(filler, Buffer.alloc(freeBytes(disk) + 2 ** 20));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
  }
}

/** Reads must work, and a chart must either be made or be refused for the right reason. */
async function faultsOfCalls(origin: string, round: number): Promise<string[]> {
  const mcp = await connectMcp(origin);
  const faults: string[] = [];
  for (const [tool, args] of READS) await callTool(mcp, tool, args).catch((error) => faults.push(`${tool}: ${error}`));
  await callTool(mcp, "createBarChart", { categories: ["A"], series_data: [[round]] }).catch(
    (error) => NAMES_THE_CAUSE.test(String(error)) || faults.push(`createBarChart: ${error}`),
  );
  await mcp.close();
  return faults;
}

/** In each round the disk fills while a new revision of every report is being written, and is then freed. */
async function fillDuringLoads(disk: string, folder: string, rounds: number): Promise<void> {
  const [dataDir, filler] = [join(disk, "store"), join(disk, "filler")];
  const revise = (round: number): string => writeReports(join(folder, "reports"), CODES, round);
  let server: LocalServer = await startLocalServer({ dataDir });
  try {
    const first = mustRun("ingest", revise(0), "--url", server.origin);
    await firstWrite(server.origin, 0, first);
    const writingMs = await time(() => first);
    let { ids, faults } = await inspect(server.origin, 0, []);
    const wrongAnswers: string[] = [];
    let [completed, refused] = [0, 0];
    for (let round = 1; round <= rounds; round++) {
      const files = revise(round);
      const ingestion = folio("ingest", files, "--url", server.origin);
      await firstWrite(server.origin, round, ingestion);
      await sleep(0.7 * writingMs * seededRandom(`full disk ${round}`)());
      fillDisk(filler, disk);
      const { failed, all } = await ingestion;
      if (failed) refused += 1;
      if (failed && !NAMES_THE_CAUSE.test(all)) wrongAnswers.push(`folio ingest: ${all}`);
      if (round % 2 === 0) server = await server.stop().then(() => startLocalServer({ dataDir }));

      wrongAnswers.push(...(await faultsOfCalls(server.origin, round)));
      const whileFull = await inspect(server.origin, round, ids);
      rmSync(filler);
      const again = await folio("ingest", files, "--url", server.origin);
      const rerun = await inspect(server.origin, round, whileFull.ids);
      if (!again.failed && rerun.ids.length === ids.length + CODES.length) completed += 1;
      faults.push(...[...whileFull.faults, ...rerun.faults].map((fault) => `round ${round}: ${fault}`));
      ids = rerun.ids;
    }
    report("Loads that met the full disk", `${refused} of ${rounds}`, { text: "at least one", met: refused > 0 });
    reportFaults("Failed reads, and refusals that do not name the disk", wrongAnswers, rounds * (READS.length + 2));
    reportFaults("Partial, doubled or lost documents", faults, ids.length);
    report("Next runs that completed", `${completed} of ${rounds}`, { text: "all", met: completed === rounds });
  } finally {
    await server.stop();
  }
}

export async function run(options: BenchOptions): Promise<void> {
  if (!options.disk) return report("Skipped", "it needs --disk DIR, a small file system that it may fill");
  if (freeBytes(options.disk) > MAX_DISK_BYTES) {
    throw new Error(`${options.disk} has over 512 MB free. Give --disk a small file system of its own.`);
  }
  const disk = mkdtempSync(join(options.disk, "folio-bench-"));
  try {
    await withFolder((folder) => fillDuringLoads(disk, folder, scaled(options, ROUNDS)));
  } finally {
    rmSync(disk, { recursive: true, force: true });
  }
}
