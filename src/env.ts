import type { JobMessage } from "./core/job.ts";
import type { Settings } from "./settings.ts";

/** The Worker's bindings and settings; docs/deploying.md describes each. */
export interface Env extends Settings {
  DB: D1Database;
  [extraDatabase: `DB_${number}`]: D1Database | undefined;
  CHARTS: R2Bucket;
  ASSETS: Fetcher;
  /** Absent from a deployment that does no loading of its own. */
  LOAD_QUEUE?: Queue<JobMessage>;
  OAUTH_KV: KVNamespace;
  CALL_LIMIT: RateLimit;
  GUESS_LIMIT: RateLimit;
  SIGN_IN_LIMIT: RateLimit;
}
