import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";

export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** An installed package is replaced on every upgrade and may be read-only, so nothing is kept inside it. */
export const IS_INSTALLED = PACKAGE_ROOT.split(sep).includes("node_modules");

export const WRANGLER = join(createRequire(import.meta.url).resolve("wrangler/package.json"), "../bin/wrangler.js");

/** No telemetry, no banner (printing it asks the registry for a newer wrangler) and no environment but ours. */
export const QUIET_WRANGLER = {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_SEND_ERROR_REPORTS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_ENV: undefined,
};

export function readVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")).version;
}

/** The parts of wrangler.toml that a deployment changes. */
export interface WorkerConfig {
  name: string;
  build: unknown;
  queues: { producers: { queue: string }[]; consumers: { queue: string }[] };
  assets: { directory: string };
  d1_databases: { binding: string; database_id: string }[];
  r2_buckets: { binding: string; bucket_name: string }[];
  kv_namespaces: { binding: string; id: string }[];
  ratelimits: { name: string; namespace_id: string; simple: { limit: number; period: 10 | 60 } }[];
  vars?: Record<string, string | number | boolean>;
}

export function readWorkerConfig(): WorkerConfig {
  return parse(readFileSync(join(PACKAGE_ROOT, "wrangler.toml"), "utf8")) as unknown as WorkerConfig;
}
