import pMap from "p-map";
import type { LibraryClient } from "../library/client.ts";
import type { ReaderPool } from "../read/pool.ts";
import type { Shelf, WriteOptions } from "./shelf.ts";
import type { Tally, Task } from "./tally.ts";

/** What the steps of one `folio ingest` share. */
export interface Run {
  client: LibraryClient;
  shelf: Shelf;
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

/** Jobs are drawn only as hands come free, so memory follows the reports in hand and not the length of the run. */
export async function runJobs({ pool, tally }: Run, jobs: AsyncIterable<Job>, limit = Infinity): Promise<void> {
  const work = async ({ task, load }: Job, order: number): Promise<void> => {
    if (order < limit) await tally.attempt(task, () => load(order));
    else tally.deferred++;
  };
  await pMap(jobs, work, { concurrency: pool.size + REPORTS_IN_TRANSIT });
}
