/** The Worker's bindings and settings; docs/deploying.md describes each. */
export interface Env {
  DB: D1Database;
  [extraDatabase: `DB_${number}`]: D1Database | undefined;
  CHARTS: R2Bucket;
  OAUTH_KV: KVNamespace;
  CALL_LIMIT: RateLimit;
  GUESS_LIMIT: RateLimit;
  SIGN_IN_LIMIT: RateLimit;
  ACCESS_TOKEN?: string;
  INGEST_TOKEN?: string;
  PUBLIC_ACCESS?: string;
  PUBLIC_BASE_URL?: string;
  CHART_TTL_DAYS?: string;
  LINK_SECRET?: string;
  DATABASE_CAPACITY_MB?: string;
}
