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
  options: WriteOptions;
}

/** A report that is not in the library yet, and the work of getting it there. */
export interface Job {
  task: Task;
  load(order: number): Promise<void>;
}

/** With these in hand beside the ones being read, no reader waits for an upload or a download. */
const REPORTS_IN_TRANSIT = 2;
/** After this many in a row the fault is the server's, and reading on would be wasted. */
const MAX_FAILED_UPLOADS = 5;
const SERVER_FAILS = new Refusal([
  { error: "Not tried, because the server keeps failing.", suggestion: "Mend that, then run the command again." },
]);

/** Jobs are drawn only as hands come free, so memory follows the reports in hand and not the length of the run. */
export async function runJobs({ pool, writer, tally }: Run, jobs: AsyncIterable<Job>, limit = Infinity): Promise<void> {
  const work = async ({ task, load }: Job, order: number): Promise<void> => {
    if (order < limit) await tally.attempt(task, () => load(order));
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
