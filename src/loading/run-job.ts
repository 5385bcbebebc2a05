// Runs a job for a while, as the queue's consumer. Progress is saved before and after each step, so a runner that
// dies costs at most the step that it was on.
import type { Job, JobFault, JobItem, JobMessage } from "../core/job.ts";
import { joinFaults, Refusal } from "../core/refusal.ts";
import { storeLimitOf } from "../core/store-limits.ts";
import type { Env } from "../env.ts";
import { Unidentified } from "../extract/identify/unidentified.ts";
import { findJob, postponeTurns, saveJob } from "../library/jobs.ts";
import { log } from "../log.ts";
import { TooLarge, Unavailable } from "../sources/service.ts";
import { planJob, SourcePaused, type Step } from "./plans.ts";
import { requireQueue } from "./start-job.ts";

/** After this long or this many steps a job goes to the back of the queue, within an invocation's limits. */
const TURN_MS = 60_000;
const STEPS_PER_TURN = 12;
/** The wait before each new attempt at what failed for a reason that may pass. */
const RETRY_SECONDS = [2, 10, 60];
/** An attempt that never reports back was killed: by a restart, or by a file that needs too much memory. */
const MAX_ATTEMPTS = 8;
/** The SEC lifts a block after ten minutes without a request. */
const BLOCK_MS = 10 * 60_000;

const KEEPS_DYING: JobFault = {
  error: `The server stopped ${MAX_ATTEMPTS} times while loading it, most likely for lack of memory.`,
  suggestion: "Load it on a computer with more memory.",
  cause: "too large",
};

/** The job was queued anew, and another runner has it. */
class Superseded extends Error {}

async function save(env: Env, job: Job): Promise<void> {
  if (!(await saveJob(env, job))) throw new Superseded();
}

/** Words a failure, and says whether another attempt may fare better. */
async function judge(env: Env, error: unknown, attempts: number): Promise<{ fault: JobFault; isFinal: boolean }> {
  if (error instanceof Superseded || error instanceof SourcePaused) throw error;
  const isLastAttempt = attempts > RETRY_SECONDS.length;
  if (!(error instanceof Refusal)) {
    const logId = crypto.randomUUID().slice(0, 8);
    log("job_failure", { logId, cause: String(error) });
    const fault = { error: `The server failed while loading it (log id ${logId}).`, suggestion: "Try again later." };
    const limit = storeLimitOf(error);
    return limit ? { fault: limit, isFinal: true } : { fault, isFinal: isLastAttempt };
  }
  if (error instanceof Unavailable && error.isBlock) await postponeTurns(env, error.service, Date.now() + BLOCK_MS);
  const cause = error instanceof TooLarge ? "too large" : error instanceof Unidentified ? "unidentified" : undefined;
  return { fault: { ...joinFaults(error.faults), cause }, isFinal: isLastAttempt || !(error instanceof Unavailable) };
}

/** The source's listing of now, with what earlier turns found out about each item. */
function itemsFor(steps: Step[], earlier: JobItem[]): JobItem[] {
  return steps.map(({ key, reportType, publishedOn, landed }) => {
    const item: JobItem = earlier.find((each) => each.key === key) ?? {
      key,
      status: "waiting",
      attempts: 0,
      reportType,
      publishedOn,
    };
    return landed ? { ...item, ...landed, status: "loaded", fault: undefined } : item;
  });
}

/** Asks the source what there is to load. Returns nothing if that failed. */
async function list(env: Env, job: Job): Promise<Step[] | undefined> {
  job.listingAttempts++;
  await save(env, job);
  try {
    if (job.listingAttempts > MAX_ATTEMPTS) throw new Refusal([KEEPS_DYING]);
    const { steps, shortfall } = await planJob(env, job.request);
    Object.assign(job, { items: itemsFor(steps, job.items), listingAttempts: 0, fault: shortfall });
    return steps;
  } catch (error) {
    if (error instanceof SourcePaused) job.listingAttempts--;
    const { fault, isFinal } = await judge(env, error, job.listingAttempts);
    job.fault = fault;
    if (isFinal) finish(job);
    return undefined;
  }
}

async function attempt(env: Env, job: Job, item: JobItem, step: Step): Promise<void> {
  if (item.attempts >= MAX_ATTEMPTS) {
    Object.assign(item, { status: "failed", fault: KEEPS_DYING });
    return;
  }
  item.attempts++;
  await save(env, job);
  try {
    Object.assign(item, await step.load(), { status: "loaded", fault: undefined });
  } catch (error) {
    if (error instanceof SourcePaused) item.attempts--;
    const { fault, isFinal } = await judge(env, error, item.attempts);
    Object.assign(item, { status: isFinal ? "failed" : "waiting", fault });
    // A source that has blocked us is sent nothing more, so the other items are not tried either.
    if (error instanceof Unavailable && error.isBlock) throw new SourcePaused(Date.now() + BLOCK_MS);
  }
}

function finish(job: Job): void {
  for (const item of job.items)
    if (item.status === "waiting") Object.assign(item, { status: "failed", fault: job.fault });
  job.status = job.items.some(({ status }) => status === "loaded") ? "done" : "failed";
}

/** Does one turn's work, and returns the seconds until the next if the job is not finished. */
async function takeTurn(env: Env, job: Job): Promise<number | undefined> {
  const deadline = Date.now() + TURN_MS;
  const steps = await list(env, job);
  if (!steps) return job.status === "loading" ? RETRY_SECONDS[job.listingAttempts - 1] : undefined;

  const waiting = (): JobItem[] => job.items.filter(({ status }) => status === "waiting");
  for (const item of waiting().slice(0, STEPS_PER_TURN)) {
    await attempt(env, job, item, steps.find(({ key }) => key === item.key) as Step);
    if (Date.now() > deadline) break;
  }
  if (waiting().length === 0) return void finish(job);
  const fewestAttempts = Math.min(...waiting().map(({ attempts }) => attempts));
  return RETRY_SECONDS[fewestAttempts - 1] ?? 0;
}

export async function runJob(env: Env, { name, run }: JobMessage): Promise<void> {
  const job = await findJob(env, name);
  if (job?.status !== "loading" || job.run !== run) return;
  try {
    const delaySeconds = await takeTurn(env, job).catch((error: unknown) => {
      if (error instanceof SourcePaused) return Math.ceil((error.until - Date.now()) / 1000);
      throw error;
    });
    await save(env, job);
    if (delaySeconds !== undefined) await requireQueue(env).send({ name, run }, { delaySeconds });
    else log("job_ended", { kind: job.request.kind, status: job.status });
  } catch (error) {
    if (!(error instanceof Superseded)) throw error;
  }
}
