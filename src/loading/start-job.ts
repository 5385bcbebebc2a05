// Puts jobs in the queue. Nothing here reads a file, so calls that only start or watch a job stay light.
import type { Market } from "../core/identifiers.ts";
import { type Job, type JobMessage, type JobRequest, jobName } from "../core/job.ts";
import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { type Allowance, findJob, openJob, renewQuietJobs } from "../library/jobs.ts";
import { readSetting } from "../settings.ts";

/** Longer than any step or wait of a job that is alive. After it, the queue must have lost its messages. */
const QUIET_MS = 15 * 60_000;
const MESSAGES_PER_SEND = 100;
const POLL_MS = 200;

export function requireQueue({ LOAD_QUEUE }: Env): Queue<JobMessage> {
  return (
    LOAD_QUEUE ??
    refuse(
      "This server was deployed without its loading queue.",
      "The server's operator must run `folio deploy --loading`.",
    )
  );
}

/** The SEC's rule is that each client names its user, so there is no default. */
export function requireSecContact(env: Env): string {
  return (
    readSetting(env, "SEC_CONTACT") ??
    refuse(
      "The SEC serves only clients that give a name and an e-mail address, and this server has none.",
      'The server\'s operator must set SEC_CONTACT, such as "Example Research desk@example.com".',
    )
  );
}

/** The markets whose companies a caller may have loaded. */
export const marketsOnRequest = (env: Env): Market[] => readSetting(env, "LOAD_ON_REQUEST");

/**
 * The job for a request: the one that exists, unless `startsAgain` says otherwise, and else a new one.
 * Returns nothing when a job would have to start and the allowance is used up.
 */
export async function ensureJob(
  env: Env,
  request: JobRequest,
  startsAgain: (earlier: Job) => boolean,
  allowance?: Allowance,
): Promise<Job | undefined> {
  const queue = requireQueue(env);
  const earlier = await findJob(env, jobName(request));
  if (earlier && !startsAgain(earlier)) {
    if (earlier.status === "loading" && earlier.updatedAt < Date.now() - QUIET_MS) await resumeJobs(env);
    return earlier;
  }
  const opened = await openJob(env, request, earlier, allowance);
  if (opened) {
    await queue.send({ name: opened.name, run: opened.run });
    return opened;
  }
  const startedByAnother = await findJob(env, jobName(request));
  return startedByAnother?.run === earlier?.run ? undefined : startedByAnother;
}

/** Queues the unfinished jobs again if none has moved for a long time, or at once after a restart that emptied the queue. */
export async function resumeJobs(env: Env, { afterRestart = false } = {}): Promise<void> {
  const queue = requireQueue(env);
  const messages = await renewQuietJobs(env, afterRestart ? Date.now() : Date.now() - QUIET_MS);
  for (let start = 0; start < messages.length; start += MESSAGES_PER_SEND) {
    await queue.sendBatch(messages.slice(start, start + MESSAGES_PER_SEND).map((body) => ({ body })));
  }
}

/** The job as it stands when it ends, when `isEnough` holds, or after `patienceMs`, whichever comes first. */
export async function watchJob(env: Env, job: Job, patienceMs: number, isEnough?: (job: Job) => boolean): Promise<Job> {
  const deadline = Date.now() + patienceMs;
  let latest = job;
  for (let pause = POLL_MS; latest.status === "loading" && !isEnough?.(latest) && Date.now() < deadline; pause *= 1.2) {
    await scheduler.wait(pause);
    latest = (await findJob(env, job.name)) ?? latest;
  }
  return latest;
}

export const endedBefore = (job: Job, ageMs: number): boolean =>
  job.status !== "loading" && job.updatedAt < Date.now() - ageMs;
