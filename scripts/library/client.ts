import pRetry, { AbortError } from "p-retry";
import type { Company } from "../../src/core/company.ts";
import type { Report, ReportListing, StoredPage, Upload } from "../../src/core/document.ts";
import type { ReportKey } from "../../src/core/identifiers.ts";
import type { Page } from "../../src/core/page.ts";
import { type Fault, Refusal } from "../../src/core/refusal.ts";
import { buildIndex, type ReportIndex } from "../../src/search/index/build-index.ts";

/** D1 binds at most 2 MB as one value, and searches wait while a part is written. */
const PART_BYTES = 1_000_000;
const COMPANIES_PER_REQUEST = 500;

/** Splits rows into JSON arrays of about `PART_BYTES`. */
function* inParts(rows: unknown[]): Generator<string> {
  let part: string[] = [];
  let bytes = 0;
  for (const row of rows) {
    const json = JSON.stringify(row);
    const size = Buffer.byteLength(json);
    if (part.length > 0 && bytes + size > PART_BYTES) {
      yield `[${part.join(",")}]`;
      part = [];
      bytes = 0;
    }
    part.push(json);
    bytes += size;
  }
  yield `[${part.join(",")}]`;
}

async function faultOf(response: Response): Promise<Fault> {
  const location = response.headers.get("location");
  if (location) {
    return {
      error: `${response.url} redirects to ${new URL(location, response.url).origin}.`,
      suggestion: "Give --url the server's own origin, with https:// if it is deployed.",
    };
  }
  if (response.headers.get("content-type")?.includes("json")) {
    const { error, suggestion = "" } = (await response.json()) as Partial<Fault>;
    if (typeof error === "string") return { error, suggestion };
  }
  return {
    error: `${response.url} answered with status ${response.status}, and not as Folio does.`,
    suggestion: "Check that --url is the origin of a Folio server.",
  };
}

const pathOf = (key: ReportKey): string => `reports/${key.market}/${key.stockCode}/${key.reportType}`;

/** Talks to a Folio server's authenticated `/api` routes. A request that the server refuses throws a `Refusal`. */
export class LibraryClient {
  constructor(
    readonly origin: string,
    private readonly token?: string,
    private readonly send: (url: string, init: RequestInit) => Promise<Response> = (url, init) => fetch(url, init),
  ) {}

  /** One JSON request to `/api/<path>`. Every route is safe to repeat, so passing faults are retried. */
  request<Reply>(method: string, path: string, body?: unknown): Promise<Reply> {
    return this.requestWithText(method, path, body === undefined ? undefined : JSON.stringify(body));
  }

  private requestWithText<Reply>(method: string, path: string, body?: string): Promise<Reply> {
    const headers = {
      "content-type": "application/json",
      ...(this.token && { authorization: `Bearer ${this.token}` }),
    };
    // A redirect would be followed without the token or the body.
    const init = { method, headers, body, redirect: "manual" } as const;
    const attempt = async (): Promise<Reply> => {
      const response = await this.send(`${this.origin}/api/${path}`, init).catch((error: Error) => {
        const cause = (error.cause as { code?: string } | undefined)?.code ?? error.message;
        throw new Refusal([
          {
            error: `The server at ${this.origin} does not answer (${cause}).`,
            suggestion: "Check that it is running, then run the command again.",
          },
        ]);
      });
      if (response.ok && response.headers.get("content-type")?.includes("json"))
        return (await response.json()) as Reply;
      const refusal = new Refusal([await faultOf(response)]);
      throw response.status >= 500 ? refusal : new AbortError(refusal);
    };
    return pRetry(attempt, { retries: 3, minTimeout: 200 });
  }

  private async listAll<Row>(path: string, keyOf: (row: Row) => string[]): Promise<Row[]> {
    const rows: Row[] = [];
    for (;;) {
      const last = rows.at(-1);
      const next = await this.request<Row[]>(
        "GET",
        `${path}?after=${encodeURIComponent(last ? keyOf(last).join(" ") : "")}`,
      );
      if (next.length === 0) return rows;
      rows.push(...next);
    }
  }

  listReports(): Promise<ReportListing[]> {
    return this.listAll<ReportListing>("reports", (report) => [report.market, report.stockCode, report.reportType]);
  }

  listCompanies(): Promise<Company[]> {
    return this.listAll<Company>("companies", (company) => [company.market, company.stockCode]);
  }

  /**
   * The report becomes visible whole, replacing any earlier copy, or not at all.
   * `index` is the report's `buildIndex`, for a caller that has built it in another process.
   */
  async putReport(
    report: Report,
    { force = false, index }: { force?: boolean; index?: ReportIndex } = {},
  ): Promise<void> {
    const { header, analysis, pages } = report;
    const { id } = await this.request<{ id: number }>("POST", "uploads", {
      header,
      analysis,
      pageCount: pages.length,
      force,
    });
    for (const [name, rows] of Object.entries(index ?? buildIndex(report))) {
      for (const part of inParts(rows)) await this.requestWithText("PUT", `uploads/${id}`, `{"${name}":${part}}`);
    }
    await this.request("POST", `uploads/${id}/commit`);
  }

  async getReport(key: ReportKey): Promise<Report> {
    const { id, header, analysis, pageCount } = await this.request<Upload & { id: number }>("GET", pathOf(key));
    const pages: Page[] = [];
    while (pages.length < pageCount) {
      const stored = await this.request<StoredPage[]>("GET", `uploads/${id}/pages/${pages.length + 1}`);
      pages.push(...stored.map(({ text, detail }) => ({ text, ...JSON.parse(detail) })));
    }
    return { header, analysis, pages };
  }

  async removeReport(key: ReportKey): Promise<void> {
    await this.request("DELETE", pathOf(key));
  }

  /** Merges any number of records into the company list and returns how many companies changed. */
  async putCompanies(companies: Company[]): Promise<number> {
    let changed = 0;
    for (let start = 0; start < companies.length; start += COMPANIES_PER_REQUEST) {
      const part = companies.slice(start, start + COMPANIES_PER_REQUEST);
      changed += (await this.request<{ changed: number }>("PUT", "companies", part)).changed;
    }
    return changed;
  }
}
