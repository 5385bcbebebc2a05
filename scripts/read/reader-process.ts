import workerpool from "workerpool";
import { type Fault, Refusal } from "../../src/refusal.ts";
import type { Company } from "../../src/reports/company.ts";
import type { ReportKey } from "../../src/reports/identifiers.ts";
import { type ReadReport, readReport } from "./read-report.ts";

/** A `Refusal` would lose its class between processes, so its faults travel as data. */
export type Answer = { report: ReadReport } | { faults: Fault[] };

/** The companies come as JSON with every file, because a pool cannot address one process, and are parsed once. */
let list = { json: "[]", companies: [] as Company[] };

async function read(paths: string[], given: Partial<ReportKey>, json: string): Promise<Answer> {
  if (json !== list.json) list = { json, companies: JSON.parse(json) };
  try {
    return { report: await readReport(paths, given, list.companies) };
  } catch (error) {
    if (error instanceof Refusal) return { faults: error.faults };
    throw error;
  }
}

// An orderly exit waits for native threads, so a reader stuck in one would outlive the command.
process.on("exit", () => process.kill(process.pid, "SIGKILL"));

workerpool.worker({ read });
