// The Worker's test files share a runtime, which is slow to start. Each begins with empty stores, and with a Worker
// that remembers nothing of the last ones.
import { reset } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { vi } from "vitest";

const databases = Object.keys(env)
  .filter((name) => /^(SPARE_)?DB/.test(name))
  .map((name) => env[name]);

// `reset` empties only the stores that are in memory, and an idle one leaves memory after some seconds.
await Promise.all([
  Promise.all(databases.map((database) => database.prepare("SELECT 1").run())),
  env.CHARTS.head("wake"),
  env.OAUTH_KV.get("wake"),
]);
await reset();
vi.resetModules();

const leftOver = await Promise.all([
  ...databases.map((database) =>
    database.prepare("SELECT name FROM sqlite_master WHERE name NOT GLOB '_cf_*'").first("name"),
  ),
  env.CHARTS.list({ limit: 1 }).then(({ objects }) => objects[0]?.key),
  env.OAUTH_KV.list({ limit: 1 }).then(({ keys }) => keys[0]?.name),
]);
if (leftOver.some(Boolean)) throw new Error(`The last test file left data behind: ${leftOver.filter(Boolean)}`);
