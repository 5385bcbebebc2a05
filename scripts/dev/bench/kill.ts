import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type LocalServer, startLocalServer } from "../../server/local-server.ts";
import { type BenchOptions, report, reportFaults, scaled, seededRandom, time } from "../shared/measure.ts";
import { folio, mustRun, writeReports } from "./stress/fictional-files.ts";
import { CODES, firstWrite, inspect } from "./stress/revisions.ts";
import { withFolder } from "./stress/scratch.ts";

const KILLS = 50;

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
