import type { Env } from "../../env.ts";
import { log } from "../../log.ts";
import { CHARTS_PREFIX, DATA_PREFIX } from "./ids.ts";
import { expiryOf, timeToLive } from "./metadata.ts";

/** Where a run that used up its share of pages leaves its last key. */
const BOOKMARK_KEY = "clean-up/bookmark";
/** A page costs a list and a delete, and an invocation may make 1,000 such calls. */
const MAX_PAGES_PER_RUN = 450;

function canExpire({ key }: R2Object): boolean {
  return key.startsWith(CHARTS_PREFIX) || key.startsWith(DATA_PREFIX);
}

/** Deletes expired charts and data, never a viewer. A run that cannot reach the end is continued by the next. */
export async function deleteExpiredCharts(env: Env): Promise<void> {
  timeToLive(env); // A bad setting stops the run before anything is deleted.
  const bucket = env.CHARTS;
  const now = Date.now();
  let startAfter = await (await bucket.get(BOOKMARK_KEY))?.text();
  let deleted = 0;
  let finished = false;
  for (let pages = 0; pages < MAX_PAGES_PER_RUN && !finished; pages++) {
    const { objects, truncated } = await bucket.list({ startAfter, include: ["customMetadata"] } as R2ListOptions);
    const expired = objects.filter((object) => canExpire(object) && expiryOf(object.customMetadata ?? {}, env) <= now);
    if (expired.length > 0) await bucket.delete(expired.map(({ key }) => key));
    deleted += expired.length;
    startAfter = objects.at(-1)?.key ?? startAfter;
    finished = !truncated;
  }
  await (finished || !startAfter ? bucket.delete(BOOKMARK_KEY) : bucket.put(BOOKMARK_KEY, startAfter));
  log("chart_clean_up", { deleted, finished });
}
