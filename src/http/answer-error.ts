import type { ErrorHandler } from "hono";
import { joinFaults, Refusal } from "../core/refusal.ts";
import { storeLimitOf } from "../core/store-limits.ts";
import { log } from "../log.ts";

/** Words whatever a route throws. An unexpected error reveals only the id that its log line carries. */
export const answerError: ErrorHandler = (error, c) => {
  if (error instanceof Refusal) return c.json(joinFaults(error.faults), 400);
  const logId = crypto.randomUUID().slice(0, 8);
  log("store_failure", { logId, cause: String(error) });
  const limit = storeLimitOf(error);
  if (limit) return c.json(limit, 507);
  return c.json({ error: `The server's store failed (log id ${logId}).`, suggestion: "Run the command again." }, 500);
};
