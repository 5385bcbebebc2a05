import type { Company } from "../../../src/core/company.ts";
import { type Fault, Refusal } from "../../../src/core/refusal.ts";
import { Unidentified } from "../../../src/extract/identify/unidentified.ts";
import type { ReadDocument } from "../../../src/extract/read/read-files.ts";
import { type Origin, type PreparedDocument, prepareDocument } from "../../../src/loading/prepare-document.ts";
import { type EncodedDocument, encodeDocument } from "../../library/encoded-document.ts";
import { readPaths } from "./read-paths.ts";

export interface Task {
  paths: string[];
  /** Without it the files are only read. */
  origin?: Origin;
  /** Sent only when the process does not have this list yet. */
  companies?: Company[];
}

/** A prepared document as the command needs it, which is only to send it on. */
export type ReadyDocument = EncodedDocument<PreparedDocument["header"]> & Pick<PreparedDocument, "companies" | "files">;

/** An error would lose its class between processes, so it travels as data. */
export type Answer =
  | { document: ReadDocument | ReadyDocument }
  | { unidentified: Pick<Unidentified, "message" | "problem" | "fields"> }
  | { faults: Fault[] }
  | { failure: string };

let companies: Company[] = [];

async function answer({ paths, origin, ...task }: Task): Promise<Answer> {
  companies = task.companies ?? companies;
  try {
    const read = await readPaths(paths, origin && "encoding" in origin ? origin.encoding : undefined);
    if (!origin) return { document: read };
    const prepared = prepareDocument(read, origin, companies);
    return {
      document: { ...encodeDocument(prepared, prepared.index), companies: prepared.companies, files: read.files },
    };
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
