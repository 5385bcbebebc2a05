import { Option, program } from "commander";
import { LibraryClient } from "../../library/client.ts";
import { connectMcp } from "../../server/mcp-client.ts";
import { startTemporaryServer } from "../../server/temporary-server.ts";
import { type CorpusParts, loadCorpus } from "../shared/corpus.ts";
import { SPLITS, type Split } from "./held-out.ts";
import type { EvalOptions, EvalServer } from "./options.ts";

const EVALUATIONS: Record<string, () => Promise<{ run(options: EvalOptions): Promise<void> }>> = {
  search: () => import("./search.ts"),
  reader: () => import("./reader.ts"),
  rows: () => import("./rows.ts"),
  cells: () => import("./cells.ts"),
  tables: () => import("./tables.ts"),
  statements: () => import("./statements.ts"),
  lines: () => import("./lines.ts"),
  identify: () => import("./identify.ts"),
  figures: () => import("./figures.ts"),
  formulas: () => import("./formulas.ts"),
};

async function evaluate(
  corpus: string,
  flags: { split: Split[]; only?: string[]; url?: string; verbose?: boolean },
): Promise<void> {
  const cleanUps: (() => Promise<void>)[] = [];
  const connect = async (parts: CorpusParts): Promise<EvalServer> => {
    let origin = flags.url;
    if (!origin) {
      const temporary = await startTemporaryServer();
      cleanUps.push(temporary.stop);
      origin = temporary.origin;
      await loadCorpus(corpus, origin, parts);
    }
    const client = await connectMcp(origin, process.env.ACCESS_TOKEN);
    cleanUps.unshift(() => client.close());
    return { client, library: new LibraryClient(origin, process.env.INGEST_TOKEN) };
  };
  const servers = new Map<string, Promise<EvalServer>>();
  const server: EvalOptions["server"] = ({ reports = true, printed = false, downloads = false } = {}) => {
    const key = [reports, printed, downloads].join();
    const started = servers.get(key) ?? connect({ reports, printed, downloads });
    servers.set(key, started);
    return started;
  };
  try {
    for (const [name, load] of Object.entries(EVALUATIONS)) {
      if (flags.only && !flags.only.includes(name)) continue;
      for (const split of flags.split) {
        console.log(`${name}, ${split} companies`);
        await (await load()).run({ corpus, split, verbose: flags.verbose ?? false, server });
      }
    }
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

await program
  .name("npm run eval --")
  .description("Scores Folio on a folder of real reports and labelled answers.")
  .argument("<dir>", "a folder with reports.csv, search.jsonl, statements.jsonl and figures.jsonl")
  .addOption(new Option("--only <names...>", "evaluations to run (default: all)").choices(Object.keys(EVALUATIONS)))
  .addOption(new Option("--split <names...>", "the companies to score").choices(SPLITS).default(["all"]))
  .option("--url <origin>", "a server that has the folder loaded already (default: load it into a temporary one)")
  .option("--verbose", "list each miss")
  .action(evaluate)
  .parseAsync();
