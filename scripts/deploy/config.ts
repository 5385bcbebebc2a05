import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Settings } from "../../src/settings.ts";
import { PACKAGE_ROOT, readWorkerConfig } from "../server/package.ts";
import type { Resources } from "./resources.ts";

export const BUNDLE_FOLDER = "worker";
/** The most that Cloudflare allows. Without it a Worker gets 30 seconds, and the free plan refuses any such limit. */
const LOADING_CPU_MS = 300_000;

/** A rate limit's counters are shared by every Worker of the account that gives the same number. */
function limitNamespace(worker: string, limit: string): string {
  return String(createHash("sha256").update(`${worker} ${limit}`).digest().readUIntBE(0, 3) + 1000);
}

/** wrangler.toml, with one deployment's names and ids in place of the local ones. */
export function deploymentConfig(
  worker: string,
  { databases, bucket, namespace, queue }: Resources,
  { vars, domain }: { vars: Settings; domain?: string },
): Record<string, unknown> {
  const { build: _alreadyBuilt, queues, ...base } = readWorkerConfig();
  return {
    ...base,
    name: worker,
    main: `${BUNDLE_FOLDER}/index.js`,
    no_bundle: true,
    assets: { ...base.assets, directory: join(PACKAGE_ROOT, base.assets.directory) },
    workers_dev: true,
    // An earlier version would stay reachable there, with its earlier tokens.
    preview_urls: false,
    ...(domain && { routes: [{ pattern: domain, custom_domain: true }] }),
    // Settings stay until they are set anew, whichever computer deploys next.
    keep_vars: true,
    vars: { ...base.vars, ...vars },
    d1_databases: databases,
    r2_buckets: [{ binding: "CHARTS", bucket_name: bucket }],
    kv_namespaces: [{ binding: "OAUTH_KV", id: namespace.id }],
    ...(queue && {
      queues: {
        producers: queues.producers.map((producer) => ({ ...producer, queue })),
        consumers: queues.consumers.map((consumer) => ({ ...consumer, queue })),
      },
      limits: { cpu_ms: LOADING_CPU_MS },
    }),
    ratelimits: base.ratelimits.map((limit) => ({ ...limit, namespace_id: limitNamespace(worker, limit.name) })),
  };
}
