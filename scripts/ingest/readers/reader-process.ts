import type { Company } from "../../../src/core/company.ts";
import type { ReportKey } from "../../../src/core/identifiers.ts";
import { type Fault, Refusal } from "../../../src/core/refusal.ts";
import { type ReadReport, readReport } from "./read-report.ts";

export interface Task {
  paths: string[];
  given: Partial<ReportKey>;
  /** Sent with a process's first task. */
  companies?: Company[];
}

/** An error would lose its class between processes, so it travels as data. */
export type Answer = { report: ReadReport } | { faults: Fault[] } | { failure: string };

let companies: Company[] = [];

async function answer(task: Task): Promise<Answer> {
  companies = task.companies ?? companies;
  try {
    return { report: await readReport(task.paths, task.given, companies) };
  } catch (error) {
    return error instanceof Refusal ? { faults: error.faults } : { failure: String(error) };
  }
}

process.on("message", async (task: Task) => process.send?.(await answer(task)));
// An orderly exit waits for native threads, so a reader stuck in one would outlive a command that was killed.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
