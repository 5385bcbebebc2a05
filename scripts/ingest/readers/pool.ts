import { stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { basename, resolve } from "node:path";
import type { Company } from "../../../src/core/company.ts";
import { Refusal, refuse } from "../../../src/core/refusal.ts";
import { Unidentified } from "../../../src/extract/identify/unidentified.ts";
import type { ReadDocument } from "../../../src/extract/read/read-files.ts";
import type { Origin } from "../../../src/loading/prepare-document.ts";
import { Reader } from "./reader.ts";
import type { ReadyDocument, Task } from "./reader-process.ts";

export interface ReaderPoolOptions {
  /** How many files are read at once. */
  size?: number;
  /** For every file. By default it grows with the file's size. */
  timeoutMs?: number;
}

/** The library takes reports more slowly than this many readers make them, and each reader costs memory. */
const MAX_READERS = 8;
const BASE_TIMEOUT_MS = 120_000;
const TIMEOUT_MS_PER_MEGABYTE = 5000;

/**
 * Reads reports in child processes, which start when first needed. A file that hangs or crashes the native PDF
 * reader costs only its own process.
 *
 * @example
 * const pool = new ReaderPool();
 * const { pages } = await pool.read(["report.pdf"]).finally(() => pool.close());
 */
export class ReaderPool {
  readonly size: number;
  private readonly timeoutMs: number | undefined;
  private readonly readers: Reader[];
  private readonly idle: Reader[];
  private readonly waiting: ((reader: Reader) => void)[] = [];
  private closed = false;

  constructor({ size, timeoutMs }: ReaderPoolOptions = {}) {
    this.size = size ?? Math.min(MAX_READERS, availableParallelism());
    this.timeoutMs = timeoutMs;
    this.readers = Array.from({ length: this.size }, () => new Reader());
    this.idle = [...this.readers];
  }

  /** Reads the files of one report. Throws a `Refusal` for a bad file, or for one that hangs or crashes its reader. */
  read(paths: string[]): Promise<ReadDocument> {
    return this.run({ paths }) as Promise<ReadDocument>;
  }

  /** Reads, identifies, analyses and indexes a document. `companies` are those in which a name is looked up. */
  prepare(paths: string[], origin: Origin, companies?: Company[]): Promise<ReadyDocument> {
    return this.run({ paths, origin, companies }) as Promise<ReadyDocument>;
  }

  private async run({ paths, ...task }: Task): Promise<ReadDocument | ReadyDocument> {
    const reader = this.idle.pop() ?? (await new Promise<Reader>((take) => this.waiting.push(take)));
    try {
      const timeoutMs = this.timeoutMs ?? (await timeAllowed(paths));
      if (this.closed) throw new Error("The reader pool is closed.");
      const answer = await reader.run({ ...task, paths: paths.map((path) => resolve(path)) }, timeoutMs);
      if ("document" in answer) return answer.document;
      if ("unidentified" in answer) {
        const { message, problem, fields } = answer.unidentified;
        throw new Unidentified(message, problem, fields);
      }
      if ("faults" in answer) throw new Refusal(answer.faults);
      return refuse(
        `The reader failed on ${paths.map((path) => basename(path)).join(" and ")}: ${answer.failure}.`,
        "Download it again, or print it to a new PDF and load that.",
      );
    } finally {
      const next = this.waiting.shift();
      if (next) next(reader);
      else this.idle.push(reader);
    }
  }

  /** Ends the reader processes, and with them any reading under way. */
  async close(): Promise<void> {
    this.closed = true;
    for (const reader of this.readers) reader.stop();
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
  return BASE_TIMEOUT_MS + (sizes.reduce((sum, size) => sum + size, 0) / 1e6) * TIMEOUT_MS_PER_MEGABYTE;
}
