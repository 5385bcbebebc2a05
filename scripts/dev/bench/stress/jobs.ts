// Loading by the server itself: uploads, and the tests' stand-in for the sources.
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import type { Job } from "../../../../src/core/job.ts";
import { refusalOf } from "../../../library/api-client.ts";
import { LibraryClient } from "../../../library/client.ts";
import { PACKAGE_ROOT } from "../../../server/package.ts";

const POLL_MS = 200;
const PATIENCE_MS = 240_000;

export interface StandIn {
  /** The settings that point every source at the stand-in. */
  env: Record<string, string>;
  /** Each market's issuers, in the shapes of test/scripts/sources/stand-in. */
  us: Record<string, unknown>;
  cn: Record<string, unknown>;
  hk: Record<string, unknown>;
  /** Answers the requests that match in place of the stand-in. */
  fail(pattern: RegExp, reply: (response: ServerResponse) => void): void;
  stop(): void;
}

export async function withStandIn<Result>(work: (sources: StandIn) => Promise<Result>): Promise<Result> {
  // Imported by its address, because tests have no type annotations and this folder is checked strictly.
  const address = pathToFileURL(join(PACKAGE_ROOT, "test/scripts/sources/stand-in/server.ts"));
  const sources: StandIn = await (await import(address.href)).startStandIn();
  return work(sources).finally(() => sources.stop());
}

/** Hands a file to the server to read, as the library page does. */
export async function uploadFile(origin: string, name: string, bytes: string | Uint8Array): Promise<Job> {
  const body = typeof bytes === "string" ? bytes : new Uint8Array(bytes);
  const response = await fetch(`${origin}/api/files?${new URLSearchParams({ name })}`, { method: "POST", body });
  if (!response.ok) throw await refusalOf(response);
  return (await response.json()) as Job;
}

export const listJobs = (origin: string): Promise<Job[]> => new LibraryClient(origin).request("GET", "jobs");

/** The server's jobs, once none is under way or after four minutes. */
export async function waitForJobs(origin: string): Promise<Job[]> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(POLL_MS)) {
    const jobs = await listJobs(origin);
    if (jobs.every(({ status }) => status !== "loading") || Date.now() > deadline) return jobs;
  }
}

/** A line for each job that has not loaded everything. */
export function jobFaults(jobs: Job[]): string[] {
  return jobs
    .filter(({ status, items }) => status !== "done" || items.some((item) => item.status !== "loaded"))
    .map(({ name, status, fault, items }) => {
      const faults = [fault, ...items.map((item) => item.fault)].flatMap((each) => each?.error ?? []);
      return `${name.slice(0, 20)} is ${status}: ${faults.join(" ")}`;
    });
}
