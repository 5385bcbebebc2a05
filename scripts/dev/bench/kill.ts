import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LibraryClient } from "../../library/client.ts";
import { type LocalServer, startLocalServer } from "../../server/local-server.ts";
import { connectMcp } from "../../server/mcp-client.ts";
import { type BenchOptions, report, reportFaults, scaled, seededRandom, time } from "../shared/measure.ts";
import {
  fictionalCodes,
  fileNameOf,
  folio,
  mustRun,
  prepareReport,
  reportText,
  revisionMark,
  writeReports,
} from "./stress/fictional-files.ts";
import { withFolder } from "./stress/scratch.ts";
import { missingParts } from "./stress/wholeness.ts";

const KILLS = 50;
const CODES = fictionalCodes(3);

/** Which companies have this revision, and what is wrong with it or with the documents that were there before. */
async function inspect(
  origin: string,
  revision: number,
  earlierIds: string[],
): Promise<{ ids: string[]; faults: string[] }> {
  const [library, mcp] = [new LibraryClient(origin), await connectMcp(origin)];
  const stored = await library.listDocuments();
  const ids = stored.map(({ id }) => id);
  const faults = earlierIds.filter((id) => !ids.includes(id)).map((id) => `${id} has gone`);
  for (const code of CODES) {
    const own = stored.filter(({ stockCode }) => stockCode === code);
    const added = own.filter(({ id }) => !earlierIds.includes(id));
    if (own.filter(({ isBest }) => isBest).length !== 1) faults.push(`${code} has no single best document`);
    if (added.length > 1) faults.push(`${code} is doubled`);
    for (const document of added) {
      const expected = await prepareReport(fileNameOf(code), reportText(code, { revision }));
      const missing = await missingParts({ library, mcp }, document, expected, revisionMark(revision));
      if (missing.length > 0) faults.push(`${code} lacks its ${missing.join(", ")}`);
    }
  }
  await mcp.close();
  return { ids, faults };
}

/** Settles when an ingestion of this revision has stored its first original, which comes before the first page. */
async function firstWrite(origin: string, revision: number, ingestion: Promise<unknown>): Promise<void> {
  const library = new LibraryClient(origin);
  const reports = await Promise.all(
    CODES.map((code) => prepareReport(fileNameOf(code), reportText(code, { revision }))),
  );
  const ended = ingestion.then(() => true);
  while (!(await Promise.race([ended, sleep(10, false)]))) {
    for (const original of reports.flatMap(({ header }) => header.originals ?? [])) {
      const file = await library.getOriginal(original);
      if (file) return file.cancel();
    }
  }
}

/** Each round loads a new revision of every report, is killed while it writes, and is then run again. */
export function run(options: BenchOptions): Promise<void> {
  const kills = scaled(options, KILLS);
  return withFolder(async (folder) => {
    const dataDir = join(folder, "store");
    const revise = (round: number): string => writeReports(join(folder, "reports"), CODES, round);
    let server: LocalServer = await startLocalServer({ dataDir });
    try {
      const first = mustRun("ingest", revise(0), "--url", server.origin);
      await firstWrite(server.origin, 0, first);
      const writingMs = await time(() => first);
      let { ids, faults } = await inspect(server.origin, 0, []);
      let [completed, killedMidway] = [0, 0];
      for (let round = 1; round <= kills; round++) {
        const files = revise(round);
        const ingestion = folio("ingest", files, "--url", server.origin);
        await firstWrite(server.origin, round, ingestion);
        await sleep(0.7 * writingMs * seededRandom(`kill ${round}`)());
        const killsServer = round % 2 === 0;
        if (killsServer) process.kill(server.pid, "SIGKILL");
        // With its server gone, the command would only spend seconds on retries.
        ingestion.kill("SIGKILL");
        await ingestion;
        if (killsServer) server = await server.ended.then(() => startLocalServer({ dataDir }));

        const killed = await inspect(server.origin, round, ids);
        if (killed.ids.length < ids.length + CODES.length) killedMidway += 1;
        const { failed } = await folio("ingest", files, "--url", server.origin);
        const rerun = await inspect(server.origin, round, killed.ids);
        if (!failed && rerun.ids.length === ids.length + CODES.length) completed += 1;
        faults.push(...[...killed.faults, ...rerun.faults].map((fault) => `round ${round}: ${fault}`));
        ids = rerun.ids;
      }
      report("Kills that fell between a run's first write and its last", `${killedMidway} of ${kills}`);
      reportFaults("Partial, doubled or lost documents", faults, ids.length);
      report("Next runs that completed", `${completed} of ${kills}`, { text: "all", met: completed === kills });
    } finally {
      await server.stop();
    }
  });
}
