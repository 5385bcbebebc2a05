import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { exportObjects, importObjects } from "../charts/storage/archive.ts";
import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";

/** Above the page of the largest chart call, even if every character of it had to be escaped. */
const MAX_BODY_MB = 40;

const limitBody = bodyLimit({
  maxSize: MAX_BODY_MB * 1024 * 1024,
  onError: () => refuse(`The batch is larger than ${MAX_BODY_MB} MB.`, "Send fewer objects a request."),
});

/** What `folio export` and `folio import` use for charts. */
export const chartArchiveRoutes = new Hono<{ Bindings: Env }>()
  .get("/api/charts", async (c) => c.json(await exportObjects(c.env, c.req.query("after"))))
  .post("/api/charts", limitBody, async (c) => {
    const body = await c.req.json().catch(() => refuse("The body is not valid JSON.", 'Send {"objects": [...]}.'));
    return c.json({ imported: await importObjects(c.env, body) });
  });
