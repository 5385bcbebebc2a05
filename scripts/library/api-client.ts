import pRetry, { AbortError } from "p-retry";
import { type Fault, Refusal } from "../../src/core/refusal.ts";

/** A refusal in Folio's own words, with the status that it came with. */
class ApiRefusal extends Refusal {
  constructor(
    fault: Fault,
    readonly status: number,
  ) {
    super([fault]);
  }
}

export const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof ApiRefusal && error.status === status;

const hasType = (response: Response, type: string): boolean =>
  response.headers.get("content-type")?.includes(type) ?? false;

/** `error code: 1102`, or Cloudflare's page with that number. */
const OUT_OF_RESOURCES = /error code:? 1102|Worker exceeded resource limits/i;
const STORE_IS_FULL = 507;

/** Words a reply that is not the one asked for, whether it comes from Folio or from what stands in front of it. */
export async function refusalOf(response: Response): Promise<Refusal> {
  const location = response.headers.get("location");
  if (location) {
    const error = `${response.url} redirects to ${new URL(location, response.url).origin}.`;
    return new Refusal([{ error, suggestion: "Give --url the server's own origin, with https:// if it is deployed." }]);
  }
  const text = await response.clone().text();
  if (hasType(response, "json")) {
    const { error, suggestion = "" } = ((await response.json().catch(() => null)) ?? {}) as Partial<Fault>;
    if (typeof error === "string") return new ApiRefusal({ error, suggestion }, response.status);
  }
  if (OUT_OF_RESOURCES.test(text)) {
    const error = "Cloudflare stopped the Worker for using its full allowance of CPU time or memory (error 1102).";
    const suggestion = "The free plan allows 10 ms of CPU a request. Move to Workers Paid, and run the command again.";
    return new Refusal([{ error, suggestion }]);
  }
  const error = `${response.url} answered with status ${response.status}, and not as Folio does.`;
  return new Refusal([{ error, suggestion: "Check that --url is the origin of a Folio server of this release." }]);
}

/** JSON as text or as its bytes, or the `ArrayBuffer` of a file. */
type Body = string | Uint8Array<ArrayBuffer> | ArrayBuffer;

/** Sends requests to a Folio server's authenticated `/api` routes. One that the server refuses throws a `Refusal`. */
export class ApiClient {
  constructor(
    readonly origin: string,
    private readonly token?: string,
    private readonly send: (url: string, init: RequestInit) => Promise<Response> = (url, init) => fetch(url, init),
  ) {}

  /** One JSON request to `/api/<path>`. */
  request<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return this.requestWithBody(method, path, body === undefined ? undefined : JSON.stringify(body));
  }

  protected requestWithBody<Reply>(method: string, path: string, body?: Body): Promise<Reply> {
    return retry(async () => (await (await this.attempt(method, path, "json", body)).json()) as Reply);
  }

  protected download(path: string): Promise<Response> {
    return retry(() => this.attempt("GET", path, "octet-stream"));
  }

  private async attempt(method: string, path: string, replyType: string, body?: Body): Promise<Response> {
    const headers = {
      "content-type": body instanceof ArrayBuffer ? "application/octet-stream" : "application/json",
      ...(this.token && { authorization: `Bearer ${this.token}` }),
    };
    // A redirect would be followed without the token or the body.
    const init = { method, headers, body, redirect: "manual" } as const;
    const response = await this.send(`${this.origin}/api/${path}`, init).catch((failure: Error) => {
      const cause = (failure.cause as { code?: string } | undefined)?.code ?? failure.message;
      const error = `The server at ${this.origin} does not answer (${cause}).`;
      throw new Refusal([{ error, suggestion: "Check that it is running, then run the command again." }]);
    });
    if (response.ok && hasType(response, replyType)) return response;
    const refusal = await refusalOf(response);
    const mayPass = response.status >= 500 && response.status !== STORE_IS_FULL;
    throw mayPass ? refusal : new AbortError(refusal);
  }
}

/** Every route is safe to repeat, so faults that may pass are retried. */
const retry = <Result>(attempt: () => Promise<Result>): Promise<Result> =>
  pRetry(attempt, { retries: 3, minTimeout: 200 });
