import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import pThrottle from "p-throttle";
import { Refusal, refuse } from "../core/refusal.ts";
import { MAX_PDF_BYTES } from "../extract/read/limits.ts";

const RETRIES = 2;
const STALL_SECONDS = 60;
const MAX_RETRY_AFTER_SECONDS = 60;
const RUN_AGAIN = "Run the command again later; it resumes with what is missing.";

export interface ServiceRules {
  name: string;
  userAgent?: string;
  /** Milliseconds between requests. */
  pause: number;
  /** Set for a service that lengthens a block when it is asked again. It words the advice. */
  onBlock?: string;
  /** Throws `BadReply` for an error page that came with status 200. */
  checkReply?: (bytes: Buffer) => void;
}

export interface Query {
  headers?: Record<string, string>;
  /** Sent as a POST. */
  form?: Record<string, string>;
}

/** A reply that is not what was asked for, and may be next time. Its message completes "The service ...". */
export class BadReply extends Error {}

/** The service says that we are unwelcome or too fast. */
export class Blocked extends BadReply {
  constructor(
    message: string,
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }
}

export class NotFound extends Refusal {}

/** Requests to one service: paced, retried when a fault may pass, and stopped for the run once it blocks us. */
export class Service {
  private readonly takeTurn: () => Promise<void>;
  private block: Refusal | undefined;

  constructor(private readonly rules: ServiceRules) {
    this.takeTurn = pThrottle({ limit: 1, interval: rules.pause, strict: true })(async () => {});
  }

  /** `read` turns the whole body into the result, and throws `BadReply` to have it asked for again. */
  async get<T>(url: string, read: (bytes: Buffer) => T | Promise<T>, query: Query = {}): Promise<T> {
    try {
      return await pRetry(async () => read(await this.download(url, query)), {
        retries: RETRIES,
        factor: 3,
        shouldRetry: ({ error }) => this.waitToRetry(error),
      });
    } catch (error) {
      if (!(error instanceof BadReply)) throw error;
      const { name, onBlock = RUN_AGAIN } = this.rules;
      if (!(error instanceof Blocked)) refuse(`${name} ${error.message} for ${url}, ${RETRIES + 1} times.`, RUN_AGAIN);
      const wait = error.retryAfterSeconds > 0 ? ` It asks for a wait of ${error.retryAfterSeconds} seconds.` : "";
      const cause = `${name} ${error.message}, so this run sent it nothing more.${wait}`;
      this.block ??= new Refusal([{ error: cause, suggestion: onBlock }]);
      throw this.block;
    }
  }

  private async waitToRetry(error: Error): Promise<boolean> {
    if (!(error instanceof Blocked)) return error instanceof BadReply;
    if (this.rules.onBlock || error.retryAfterSeconds > MAX_RETRY_AFTER_SECONDS) return false;
    await sleep(error.retryAfterSeconds * 1000);
    return true;
  }

  private async download(url: string, { headers, form }: Query): Promise<Buffer> {
    if (!this.block) await this.takeTurn();
    if (this.block) throw this.block;
    const stall = new AbortController();
    const timer = setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
    try {
      const response = await fetch(url, {
        headers: { "user-agent": this.rules.userAgent ?? "Mozilla/5.0 (compatible; Folio)", ...headers },
        signal: stall.signal,
        ...(form && { method: "POST", body: new URLSearchParams(form) }),
      });
      this.checkStatus(url, response);
      const chunks: Uint8Array[] = [];
      let size = 0;
      for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        timer.refresh();
        chunks.push(chunk);
        size += chunk.length;
        if (size > MAX_PDF_BYTES) refuse(`${url} is larger than any file that Folio reads.`, "Load it in parts.");
      }
      if (size === 0) throw new BadReply("sent an empty reply");
      const bytes = Buffer.concat(chunks);
      this.rules.checkReply?.(bytes);
      return bytes;
    } catch (error) {
      if (error instanceof BadReply || error instanceof Refusal) throw error;
      if (stall.signal.aborted) throw new BadReply(`was silent for ${STALL_SECONDS} seconds`);
      const { cause } = error as { cause?: NodeJS.ErrnoException };
      throw new BadReply(`could not be reached or cut the connection (${cause?.message || cause?.code || error})`);
    } finally {
      clearTimeout(timer);
      stall.abort();
    }
  }

  private checkStatus(url: string, { ok, status, headers }: Response): void {
    if (ok) return;
    if (status === 403 || status === 429) {
      throw new Blocked(`refused us with status ${status}`, Number(headers.get("retry-after")) || 0);
    }
    if (status !== 404 && status !== 410) throw new BadReply(`answered with status ${status}`);
    const suggestion = "Look for it on the service's own site, and load it as a file.";
    throw new NotFound([{ error: `${this.rules.name} has nothing at ${url} (status ${status}).`, suggestion }]);
  }
}
