import type { Market } from "../core/identifiers.ts";
import type { Job } from "../core/job.ts";
import type { Env } from "../env.ts";
import { hasCompanies } from "../library/documents.ts";
import { findJob } from "../library/jobs.ts";
import { endedBefore, ensureJob, marketsOnRequest, watchJob } from "./start-job.ts";

/** A market with this many companies has had its lists loaded by the operator. Each real one has thousands. */
const COMPANIES_OF_A_LIST = 1000;
const RETRY_FAILED_AFTER_MS = 5 * 60_000;
const PATIENCE_MS = 20_000;

/**
 * Fetches a market's company lists when they are first needed, and waits a little for them.
 * Returns their job if that has not succeeded yet.
 */
export async function ensureCompanyLists(env: Env, market: Market): Promise<Job | undefined> {
  if (!marketsOnRequest(env).includes(market) || !env.LOAD_QUEUE) return undefined;
  const earlier = await findJob(env, `lists:${market}`);
  if (earlier ? earlier.status === "done" : await hasCompanies(env, market, COMPANIES_OF_A_LIST)) return undefined;
  const hasFailed = (job: Job): boolean => job.status === "failed" && endedBefore(job, RETRY_FAILED_AFTER_MS);
  const job = await watchJob(env, (await ensureJob(env, { kind: "lists", market }, hasFailed)) as Job, PATIENCE_MS);
  return job.status === "done" ? undefined : job;
}
