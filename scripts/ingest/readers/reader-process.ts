import type { Company } from "../../../src/core/company.ts";
import { type Fault, Refusal } from "../../../src/core/refusal.ts";
import { Unidentified } from "../../../src/extract/identify/unidentified.ts";
import type { ReadDocument } from "../../../src/extract/read/read-files.ts";
import { type Origin, prepareDocument } from "../../../src/loading/prepare-document.ts";
import { readPaths } from "./read-paths.ts";

export interface Task {
  paths: string[];
  /** Without it the files are only read. */
  origin?: Origin;
  /** Sent only when the process does not have this list yet. */
  companies?: Company[];
}

/** An error would lose its class between processes, so it travels as data. */
export type Answer =
  | { document: ReadDocument }
  | { unidentified: Pick<Unidentified, "message" | "problem" | "fields"> }
  | { faults: Fault[] }
  | { failure: string };

let companies: Company[] = [];

async function answer({ paths, origin, ...task }: Task): Promise<Answer> {
  companies = task.companies ?? companies;
  try {
    const read = await readPaths(paths, origin && "encoding" in origin ? origin.encoding : undefined);
    return { document: origin ? prepareDocument(read, origin, companies) : read };
  } catch (error) {
    if (error instanceof Unidentified) {
      return { unidentified: { message: error.message, problem: error.problem, fields: error.fields } };
    }
    return error instanceof Refusal ? { faults: error.faults } : { failure: String(error) };
  }
}

process.on("message", async (task: Task) => process.send?.(await answer(task)));
// An orderly exit waits for native threads, so a reader stuck in one would outlive a command that was killed.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
