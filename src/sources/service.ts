import pRetry from "p-retry";
import { type Fault, Refusal, refuse } from "../core/refusal.ts";

export const USER_AGENT = "Mozilla/5.0 (compatible; Folio)";
const RETRIES = 2;
const MAX_REDIRECTS = 5;
const STALL_SECONDS = 60;
const MAX_RETRY_AFTER_SECONDS = 60;
const MEGABYTE = 1024 * 1024;
const TRY_LATER = "Try again later; only what is missing is downloaded.";
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
/** These two ask for the same request again, form included. The others ask for a plain GET. */
const REPEAT_STATUSES = [307, 308];

/** What the command or the Worker decides for every request. */
export interface FetchLimits {
  /** Resolves when the named service may be sent a request, at least `pause` milliseconds after the last one. */
  takeTurn(service: string, pause: number): Promise<void>;
  /** The largest reply to read. */
  maxBytes: number;
}

export interface ServiceRules {
  name: string;
  /** The only origins that are sent a request, whatever a link or a redirect says. */
  origins: string[];
  userAgent?: string;
  /** Milliseconds between requests. */
  pause: number;
  /** The advice after a block. Set for a service that lengthens a block when it is asked again. */
  onBlock?: string;
  /** Throws `BadReply` for an error page that came with status 200. */
  checkReply?: (bytes: Uint8Array) => void;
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

export class TooLarge extends Refusal {}

/** The service failed or turned us away, and may answer later. */
export class Unavailable extends Refusal {
  constructor(
    fault: Fault,
    readonly service: string,
    readonly isBlock = false,
  ) {
    super([fault]);
  }
}

/**
 * The one place that fetches. Requests to a service are paced, retried when a fault may pass, kept to the service's
 * own hosts, and stopped for good once it blocks us.
 */
export class Service {
  private block: Refusal | undefined;
  private readonly cookies = new Map<string, string>();

  constructor(
    private readonly rules: ServiceRules,
    private readonly limits: FetchLimits,
  ) {}

  /** `read` turns the whole body into the result, and throws `BadReply` to have it asked for again. */
  async get<T>(url: string, read: (bytes: Uint8Array) => T | Promise<T>, query: Query = {}): Promise<T> {
    try {
      return await pRetry(async () => read(await this.download(url, query)), {
        retries: RETRIES,
        factor: 3,
        shouldRetry: ({ error }) => this.waitToRetry(error),
      });
    } catch (error) {
      if (!(error instanceof BadReply)) throw error;
      const { name, onBlock = TRY_LATER } = this.rules;
      if (!(error instanceof Blocked)) {
        throw new Unavailable(
          { error: `${name} ${error.message} for ${url}, ${RETRIES + 1} times.`, suggestion: TRY_LATER },
          name,
        );
      }
      const wait = error.retryAfterSeconds > 0 ? ` It asks for a wait of ${error.retryAfterSeconds} seconds.` : "";
      const cause = `${name} ${error.message}, so this run sent it nothing more.${wait}`;
      this.block ??= new Unavailable({ error: cause, suggestion: onBlock }, name, true);
      throw this.block;
    }
  }

  private async waitToRetry(error: Error): Promise<boolean> {
    if (!(error instanceof Blocked)) return error instanceof BadReply;
    if (this.rules.onBlock || error.retryAfterSeconds > MAX_RETRY_AFTER_SECONDS) return false;
    await new Promise((resolve) => setTimeout(resolve, error.retryAfterSeconds * 1000));
    return true;
  }

  /** Follows redirects itself, so that each step's host is checked before it is sent anything. */
  private async download(firstUrl: string, firstQuery: Query): Promise<Uint8Array> {
    let [url, query] = [firstUrl, firstQuery];
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      this.checkHost(url);
      if (!this.block) await this.limits.takeTurn(this.rules.name, this.rules.pause);
      if (this.block) throw this.block;
      const reply = await this.send(url, query);
      if (reply instanceof Uint8Array) return reply;
      url = reply.location;
      if (!REPEAT_STATUSES.includes(reply.status)) query = { headers: query.headers };
    }
    throw new BadReply(`redirected more than ${MAX_REDIRECTS} times`);
  }

  private checkHost(url: string): void {
    const { origin } = new URL(url);
    if (this.rules.origins.some((own) => new URL(own).origin === origin)) return;
    refuse(
      `${this.rules.name} points to ${origin}, which is not one of its own hosts, so nothing was fetched there.`,
      "Download the document yourself, and load it as a file.",
    );
  }

  private async send(url: string, query: Query): Promise<Uint8Array | { status: number; location: string }> {
    const stall = new AbortController();
    const startTimer = (): ReturnType<typeof setTimeout> => setTimeout(() => stall.abort(), STALL_SECONDS * 1000);
    let timer = startTimer();
    const restartTimer = (): void => {
      clearTimeout(timer);
      timer = startTimer();
    };
    try {
      const response = await fetch(url, {
        headers: this.headersFor(query),
        redirect: "manual",
        signal: stall.signal,
        ...(query.form && { method: "POST", body: new URLSearchParams(query.form) }),
      });
      this.keepCookies(response);
      const location = REDIRECT_STATUSES.includes(response.status) && response.headers.get("location");
      if (location) return { status: response.status, location: new URL(location, url).href };
      this.checkStatus(url, response);
      const bytes = await readBody(url, response, this.limits.maxBytes, restartTimer);
      this.rules.checkReply?.(bytes);
      return bytes;
    } catch (error) {
      if (error instanceof BadReply || error instanceof Refusal) throw error;
      if (stall.signal.aborted) throw new BadReply(`was silent for ${STALL_SECONDS} seconds`);
      const { cause } = error as { cause?: { message?: string; code?: string } };
      throw new BadReply(`could not be reached or cut the connection (${cause?.message || cause?.code || error})`);
    } finally {
      clearTimeout(timer);
      stall.abort();
    }
  }

  private headersFor({ headers }: Query): Record<string, string> {
    const cookie = [...this.cookies.values()].join("; ");
    const userAgent = this.rules.userAgent ?? USER_AGENT;
    return { "user-agent": userAgent, ...(cookie && { cookie }), ...headers };
  }

  /** The Beijing exchange redirects a request to itself with a cookie, and answers only when that comes back. */
  private keepCookies({ headers }: Response): void {
    for (const [name, value] of headers) {
      if (name !== "set-cookie") continue;
      const [pair = ""] = value.split(";");
      this.cookies.set(pair.split("=")[0] ?? "", pair);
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

/** Refuses a declared size over the limit before reading, and an undeclared one as soon as it passes the limit. */
async function readBody(url: string, response: Response, maxBytes: number, onChunk: () => void): Promise<Uint8Array> {
  const checkSize = (size: number): void => {
    if (size <= maxBytes) return;
    const limit = Number((maxBytes / MEGABYTE).toPrecision(4));
    const error = `${url} is over ${limit} MB, the limit for a download.`;
    throw new TooLarge([{ error, suggestion: "Download it yourself, and load it as a file." }]);
  };
  checkSize(Number(response.headers.get("content-length") ?? 0));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    onChunk();
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  if (size === 0) throw new BadReply("sent an empty reply");
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
