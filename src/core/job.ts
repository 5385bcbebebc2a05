// A job is loading that the server does itself, in the background.
import type { DocumentKind, Original } from "./document.ts";
import type { CompanyKey, Market, ReportKey } from "./identifiers.ts";
import type { Fault } from "./refusal.ts";

/** What the uploader says of a file that does not say it itself. */
export interface FileClaim extends Partial<ReportKey> {
  kind?: DocumentKind;
  title?: string;
  publishedOn?: string;
  sourceUrl?: string;
}

export type JobRequest =
  | ({ kind: "company"; years: number } & CompanyKey)
  | { kind: "lists"; market: Market }
  | {
      kind: "file";
      file: Pick<Original, "hash" | "name" | "size">;
      claim: FileClaim;
      force?: boolean;
      /** The id of the stored document that this files anew. */
      refiles?: string;
    };

/** One document or company list of a job. */
export interface JobItem {
  /** What tells it from the job's other items: a document's address, or a list's or a file's name. */
  key: string;
  status: "waiting" | "loaded" | "failed";
  /** How many times it has been started. */
  attempts: number;
  reportType?: string;
  publishedOn?: string;
  /** The document's id, once it has landed. */
  id?: string;
  /** Why it failed, or why its last attempt did. */
  fault?: JobFault;
}

export interface JobFault extends Fault {
  /** For a door that can offer a remedy of its own. */
  cause?: "too large" | "unidentified";
}

export interface Job {
  /** The same request always has the same name, so that it is one job. */
  name: string;
  request: JobRequest;
  status: "loading" | "done" | "failed";
  /** Goes up whenever the job is queued anew, which tells an earlier runner to stop. */
  run: number;
  /** Empty until the source has listed them. */
  items: JobItem[];
  /** How many times in a row the listing has been started without finishing. */
  listingAttempts: number;
  /** What is wrong with the job as a whole. A job that is done may have one too: a source with less than was asked. */
  fault?: JobFault;
  /** Milliseconds since 1970. */
  updatedAt: number;
}

export function jobName(request: JobRequest): string {
  if (request.kind === "company") return `${request.market}:${request.stockCode}`;
  return request.kind === "lists" ? `lists:${request.market}` : `file:${request.file.hash}`;
}

/** What travels through the queue. The job itself is in the catalogue, so a lost message loses nothing. */
export type JobMessage = Pick<Job, "name" | "run">;

/** The cron expression that a local server fires when it starts, since its queue is kept only in memory. */
export const RESTART_CRON = "@reboot";

// The largest document that fits a Worker's 128 MB, as `npm run bench -- worker-limits` checks.
/** All of its files together. A PDF is held twice, since the engine has a copy. */
export const MAX_SERVER_FILE_BYTES = 20 * 1024 * 1024;
export const MAX_SERVER_PAGES = 1000;
export const MAX_SERVER_CHARACTERS = 3_000_000;
/** A line of prose is one cell. The table reader holds every cell at once, and needs more memory than any other step. */
export const MAX_SERVER_CELLS = 80_000;
