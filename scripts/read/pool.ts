import { stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import workerpool from "workerpool";
import { Refusal, refuse } from "../../src/refusal.ts";
import type { Company } from "../../src/reports/company.ts";
import type { ReportKey } from "../../src/reports/identifiers.ts";
import type { ReadReport } from "./read-report.ts";
import type { Answer } from "./reader-process.ts";

export type { ReadReport };

export interface ReaderPoolOptions {
  /** The loaded companies, to find the ticker of a US filing that prints none. */
  companies?: Company[];
  /** How many files are read at once. */
  size?: number;
  /** For every file. By default it grows with the file's size. */
  timeoutMs?: number;
}

/** The library takes reports more slowly than this many readers make them, and each reader costs memory. */
const MOST_READERS = 8;
const BASE_TIMEOUT_MS = 120_000;
const TIMEOUT_MS_A_MEGABYTE = 5000;
const TRY_ANOTHER_COPY = "Download it again, or print it to a new PDF and load that.";

/**
 * Reads reports in child processes, which start when first needed. A file that hangs or crashes the native PDF
 * reader costs only its own process.
 *
 * @example
 * const pool = new ReaderPool();
 * const { pages, identity } = await pool.read(["report.pdf"]).finally(() => pool.close());
 */
export class ReaderPool {
  readonly size: number;
  private readonly timeoutMs: number | undefined;
  private readonly companies: string;
  private readonly pool: ReturnType<typeof workerpool.pool>;

  constructor({ companies = [], size, timeoutMs }: ReaderPoolOptions = {}) {
    this.size = size ?? Math.min(MOST_READERS, availableParallelism());
    this.timeoutMs = timeoutMs;
    this.companies = JSON.stringify(companies.filter((company) => company.market === "US"));
    const loader = pathToFileURL(createRequire(import.meta.url).resolve("tsx/esm")).href;
    this.pool = workerpool.pool(fileURLToPath(new URL("reader-process.ts", import.meta.url)), {
      workerType: "process",
      maxWorkers: this.size,
      forkOpts: {
        execArgv: ["--import", loader],
        serialization: "advanced",
        stdio: ["ignore", "ignore", "ignore", "ipc"],
      },
    });
  }

  /** Reads the files of one report. Throws a `Refusal` for a bad file, or for one that hangs or crashes its reader. */
  async read(paths: string[], given: Partial<ReportKey> = {}): Promise<ReadReport> {
    const timeoutMs = this.timeoutMs ?? (await timeAllowed(paths));
    const names = paths.map((path) => basename(path)).join(" and ");
    let answer: Answer;
    try {
      const task = this.pool.exec("read", [paths.map((path) => resolve(path)), given, this.companies]);
      answer = (await task.timeout(timeoutMs)) as Answer;
    } catch (error) {
      if (error instanceof workerpool.Promise.TimeoutError) {
        refuse(
          `Reading ${names} took more than ${Math.round(timeoutMs / 1000)} seconds and was stopped.`,
          TRY_ANOTHER_COPY,
        );
      }
      const cause =
        error instanceof workerpool.TerminateError
          ? "crashed or ran out of memory"
          : `failed (${(error as Error).message})`;
      refuse(`The reader ${cause} on ${names}.`, TRY_ANOTHER_COPY);
    }
    if ("faults" in answer) throw new Refusal(answer.faults);
    return answer.report;
  }

  /** Ends the reader processes, and with them any reading under way. */
  async close(): Promise<void> {
    await this.pool.terminate(true);
  }
}

async function timeAllowed(paths: string[]): Promise<number> {
  // A file that cannot be opened is reported by the reader.
  const sizes = await Promise.all(
    paths.map((path) =>
      stat(path).then(
        ({ size }) => size,
        () => 0,
      ),
    ),
  );
  return BASE_TIMEOUT_MS + (sizes.reduce((sum, size) => sum + size, 0) / 1e6) * TIMEOUT_MS_A_MEGABYTE;
}
