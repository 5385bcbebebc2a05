import { Hono } from "hono";
import { joinFaults, Refusal, refuse } from "../core/refusal.ts";
import { storeLimitOf } from "../core/store-limits.ts";
import type { Env } from "../env.ts";
import { measureDatabases } from "../library/databases.ts";
import { readStatus } from "../library/status.ts";
import { log } from "../log.ts";
import { readSetting, SETTING_NAMES } from "../settings.ts";

const BINDINGS = ["DB", "CHARTS", "ASSETS", "OAUTH_KV", "CALL_LIMIT", "GUESS_LIMIT", "SIGN_IN_LIMIT"] as const;

/** Opening each database also creates or migrates its tables. */
export const healthRoutes = new Hono<{ Bindings: Env }>().get("/health", async (c) => {
  try {
    const missing = BINDINGS.filter((name) => !c.env[name]);
    if (missing.length > 0)
      refuse(`The server lacks the bindings ${missing.join(", ")}.`, "Run `folio deploy` to restore them.");
    // A bad setting shows now, and not at the first call that needs it.
    for (const name of SETTING_NAMES) readSetting(c.env, name);
    await Promise.all([measureDatabases(c.env), c.env.CHARTS.head("health")]);
    return c.json({ status: "ok" });
  } catch (error) {
    if (error instanceof Refusal) return c.json(joinFaults(error.faults), 503);
    log("store_failure", { cause: String(error) });
    return c.json(
      storeLimitOf(error) ?? {
        error: "A store does not answer.",
        suggestion: "Check the D1 and R2 bindings and the server's log.",
      },
      503,
    );
  }
});

healthRoutes.get("/api/status", async (c) => c.json(await readStatus(c.env)));
