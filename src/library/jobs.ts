import { type Job, type JobMessage, type JobRequest, jobName } from "../core/job.ts";
import type { Env } from "../env.ts";
import { openDatabase } from "./databases.ts";

interface JobRow extends Pick<Job, "name" | "status" | "run"> {
  request: string;
  progress: string;
  updated_at: number;
}

const NO_PROGRESS = JSON.stringify({ items: [], listingAttempts: 0 });

function toJob({ name, status, run, request, progress, updated_at }: JobRow): Job {
  return { name, status, run, request: JSON.parse(request), ...JSON.parse(progress), updatedAt: updated_at };
}

export async function findJob(env: Env, name: string): Promise<Job | undefined> {
  const row = await (await openDatabase(env)).prepare("SELECT * FROM jobs WHERE name = ?").bind(name).first<JobRow>();
  return row ? toJob(row) : undefined;
}

/** Those under way, and then the ones that ended last. */
export async function listJobs(env: Env, limit: number): Promise<Job[]> {
  const { results } = await (await openDatabase(env))
    .prepare("SELECT * FROM jobs ORDER BY status = 'loading' DESC, updated_at DESC LIMIT ?")
    .bind(limit)
    .all<JobRow>();
  return results.map(toJob);
}

/** At most `limit` jobs may have been requested after `since`. */
export interface Allowance {
  since: number;
  limit: number;
}

/**
 * Starts a job, or starts again the one that was read as `earlier`. Returns nothing if another request did so first,
 * or if the allowance is used up. One statement decides both, so that requests that race cannot both pass.
 */
export async function openJob(
  env: Env,
  request: JobRequest,
  earlier?: Job,
  allowance?: Allowance,
): Promise<Job | undefined> {
  const row = await (await openDatabase(env))
    .prepare(
      `INSERT INTO jobs (name, status, run, request, progress, requested_at, updated_at)
       SELECT ?1, 'loading', 1, ?2, '${NO_PROGRESS}', iif(?5 IS NULL, NULL, ?3), ?3
       WHERE ?5 IS NULL OR (SELECT count(*) FROM jobs WHERE requested_at > ?5 AND name <> ?1) < ?6
       ON CONFLICT (name) DO UPDATE SET status = 'loading', run = run + 1, request = excluded.request,
         progress = excluded.progress, requested_at = coalesce(excluded.requested_at, requested_at), updated_at = ?3
       WHERE run = ?4
       RETURNING *`,
    )
    .bind(
      jobName(request),
      JSON.stringify(request),
      Date.now(),
      earlier?.run ?? 0,
      allowance?.since ?? null,
      allowance?.limit ?? null,
    )
    .first<JobRow>();
  return row ? toJob(row) : undefined;
}

/** When the oldest of the latest `limit` requests was made, which is the next to leave the allowance. */
export async function oldestCountedRequest(env: Env, { since, limit }: Allowance): Promise<number | undefined> {
  const time = await (await openDatabase(env))
    .prepare(
      "SELECT min(requested_at) AS time FROM (SELECT requested_at FROM jobs WHERE requested_at > ? ORDER BY 1 DESC LIMIT ?)",
    )
    .bind(since, limit)
    .first<number | null>("time");
  return time ?? undefined;
}

/** Returns false when the job has been queued anew, and so belongs to another runner. */
export async function saveJob(env: Env, { name, run, status, items, listingAttempts, fault }: Job): Promise<boolean> {
  const { meta } = await (await openDatabase(env))
    .prepare("UPDATE jobs SET status = ?, progress = ?, updated_at = ? WHERE name = ? AND run = ?")
    .bind(status, JSON.stringify({ items, listingAttempts, fault }), Date.now(), name, run)
    .run();
  return meta.changes > 0;
}

/** Gives every unfinished job a new run, if none of them has moved since `quietSince`. */
export async function renewQuietJobs(env: Env, quietSince: number): Promise<JobMessage[]> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `UPDATE jobs SET run = run + 1, updated_at = ?1 WHERE status = 'loading'
       AND (SELECT max(updated_at) FROM jobs WHERE status = 'loading') <= ?2 RETURNING name, run`,
    )
    .bind(Date.now(), quietSince)
    .all<JobMessage>();
  return results;
}

/** Forgets a job unless it is under way, and returns what it was for. */
export async function deleteEndedJob(env: Env, name: string): Promise<JobRequest | undefined> {
  const request = await (await openDatabase(env))
    .prepare("DELETE FROM jobs WHERE name = ? AND status <> 'loading' RETURNING request")
    .bind(name)
    .first<string>("request");
  return request ? JSON.parse(request) : undefined;
}

/** Forgets the jobs of companies and files that ended before `time`, and returns what they were for. */
export async function deleteJobsEndedBefore(env: Env, time: number): Promise<JobRequest[]> {
  const rows = await (await openDatabase(env))
    .prepare(
      `DELETE FROM jobs WHERE status IN ('done', 'failed') AND updated_at < ? AND request ->> 'kind' <> 'lists' RETURNING request`,
    )
    .bind(time)
    .raw<[string]>();
  return rows.map(([request]) => JSON.parse(request));
}

/** Books a source's next free turn and returns its time. A turn later than `latest` is returned but not booked. */
export async function bookTurn(env: Env, service: string, pause: number, latest: number): Promise<number> {
  const next = await (await openDatabase(env))
    .prepare(
      `INSERT INTO source_turns (service, next_at) VALUES (?1, ?2 + ?3)
       ON CONFLICT (service) DO UPDATE SET next_at = iif(next_at > ?4, next_at, max(next_at, ?2) + ?3) RETURNING next_at`,
    )
    .bind(service, Date.now(), pause, latest)
    .first<number>("next_at");
  return (next as number) - pause;
}

/** Keeps every job away from a source until then. */
export async function postponeTurns(env: Env, service: string, until: number): Promise<void> {
  await (await openDatabase(env))
    .prepare("UPDATE source_turns SET next_at = max(next_at, ?) WHERE service = ?")
    .bind(until, service)
    .run();
}
