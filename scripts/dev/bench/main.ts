import { Argument, program } from "commander";
import type { BenchOptions } from "../shared/measure.ts";

const BENCHMARKS: Record<string, () => Promise<{ run(options: BenchOptions): Promise<void> }>> = {
  charts: () => import("./charts.ts"),
  ingest: () => import("./ingest.ts"),
  load: () => import("./load.ts"),
  "large-library": () => import("./large-library.ts"),
  "worker-loading": () => import("./worker-loading.ts"),
  "worker-limits": () => import("./worker-limits.ts"),
  "worker-start": () => import("./worker-start.ts"),
  migration: () => import("./migration.ts"),
  writers: () => import("./writers.ts"),
  "kill-jobs": () => import("./kill-jobs.ts"),
  kill: () => import("./kill.ts"),
  "full-disk": () => import("./full-disk.ts"),
  package: () => import("./package.ts"),
  reader: () => import("./reader.ts"),
  "round-trip": () => import("./round-trip.ts"),
  "report-calls": () => import("./report-calls.ts"),
  tables: () => import("./tables.ts"),
  screens: () => import("./screens.ts"),
  "search-scale": () => import("./search-scale.ts"),
};

await program
  .name("npm run bench --")
  .description("Measures speed and memory, each as a ratio to a baseline in the same run.")
  .addArgument(new Argument("[names...]", "benchmarks to run (default: all)").choices(Object.keys(BENCHMARKS)))
  .option("--corpus <dir>", "a folder of real reports with a reports.csv")
  .option("--size <percent>", "run the stress checks at a part of their full size", Number)
  .option("--baseline <dir>", "an earlier release's Worker bundle, for worker-start")
  .option("--disk <dir>", "an empty file system of about 100 MB, which full-disk fills")
  .action(async (names: string[], options: BenchOptions) => {
    for (const [name, load] of Object.entries(BENCHMARKS)) {
      if (names.length > 0 && !names.includes(name)) continue;
      console.log(name);
      await (await load()).run(options);
    }
  })
  .parseAsync();
