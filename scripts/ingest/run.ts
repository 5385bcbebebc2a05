import pMap from "p-map";
import { Refusal } from "../../src/core/refusal.ts";
import type { LibraryClient } from "../library/client.ts";
import type { DocumentWriter, WriteOptions } from "./document-writer.ts";
import type { ReaderPool } from "./readers/pool.ts";
import type { Tally, Task } from "./tally.ts";

/** What the steps of one `folio ingest` share. */
export interface Run {
  client: LibraryClient;
  writer: DocumentWriter;
  pool: ReaderPool;
  tally: Tally;
  options: RunOptions;
  /** The jobs drawn so far. */
  started: number;
}

export interface RunOptions extends WriteOptions {
  /** The most documents to read or download. */
  limit?: number;
  /** The encoding of text files and lists that are not UTF-8. */
  encoding?: string;
}

/** A report that is not in the library yet, and the work of getting it there. */
export interface Job {
  task: Task;
  load(order: number): Promise<void>;
}

/** This many more jobs than readers run at once, so that no reader waits for an upload or a download. */
const REPORTS_IN_TRANSIT = 2;
/** After this many in a row the fault is the server's, and reading on would be wasted. */
const MAX_FAILED_UPLOADS = 5;
const SERVER_FAILS = new Refusal([
  { error: "Not tried, because the server keeps failing.", suggestion: "Mend that, then run the command again." },
]);

/** Takes the next job only when an earlier one has ended, so memory stays bounded however long the run is. */
export async function runJobs(run: Run, jobs: AsyncIterable<Job>): Promise<void> {
  const { pool, writer, tally } = run;
  const work = async ({ task, load }: Job): Promise<void> => {
    const order = run.started++;
    if (order < (run.options.limit ?? Infinity)) await tally.attempt(task, () => load(order));
    else tally.deferred++;
  };
  async function* whileServerWorks(): AsyncGenerator<Job> {
    for await (const job of jobs) {
      if (writer.failedUploads < MAX_FAILED_UPLOADS) yield job;
      else return tally.fail({ label: `${job.task.label} and all after it` }, SERVER_FAILS);
    }
  }
  await pMap(whileServerWorks(), work, { concurrency: pool.size + REPORTS_IN_TRANSIT });
}
