import { MARKETS } from "../core/identifiers.ts";
import type { Job } from "../core/job.ts";
import type { Env } from "../env.ts";
import { deleteJobsEndedBefore, findJob } from "../library/jobs.ts";
import { deleteUnusedOriginals } from "../library/originals.ts";
import { readSetting } from "../settings.ts";
import { endedBefore, ensureJob, resumeJobs } from "./start-job.ts";

const HOUR_MS = 60 * 60_000;
const DAY_MS = 24 * HOUR_MS;
/** Shorter than a day, so that the daily run never skips a company, and a restart does not ask for it again. */
const WATCH_AGAIN_AFTER_MS = 12 * HOUR_MS;
const LISTS_AGAIN_AFTER_MS = 7 * DAY_MS;
const JOBS_KEPT_MS = 7 * DAY_MS;

export const DEFAULT_YEARS = 3;

/** The daily work of a server that loads: the watchlist, fresh company lists, lost jobs and old ones. */
export async function keepLoading(env: Env, { afterRestart = false } = {}): Promise<void> {
  const watchlist = readSetting(env, "WATCHLIST");
  if (!env.LOAD_QUEUE && watchlist.length === 0) return;
  await resumeJobs(env, { afterRestart });

  const forgotten = await deleteJobsEndedBefore(env, Date.now() - JOBS_KEPT_MS);
  await deleteUnusedOriginals(
    env,
    forgotten.flatMap((request) => (request.kind === "file" ? request.file.hash : [])),
  );

  for (const company of watchlist) {
    await ensureJob(env, { kind: "company", ...company, years: DEFAULT_YEARS }, (job) =>
      endedBefore(job, WATCH_AGAIN_AFTER_MS),
    );
  }
  for (const market of MARKETS) {
    const isOld = (job: Job): boolean => endedBefore(job, LISTS_AGAIN_AFTER_MS);
    const wereFetched = readSetting(env, "LOAD_ON_REQUEST").includes(market) && (await findJob(env, `lists:${market}`));
    if (wereFetched) await ensureJob(env, { kind: "lists", market }, isOld);
  }
}
