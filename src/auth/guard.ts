import { Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { routePath } from "hono/route";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { deny } from "./denial.ts";
import { admitToApi, admitToMcp, keepOutForeignPages, type Rule } from "./rules.ts";
import { signInRoutes } from "./sign-in-routes.ts";

type Middleware = MiddlewareHandler<{ Bindings: Env }>;

/** `/read/<link>` and `/reader-files/pdf.mjs`. */
const READER_PATH = /^\/(read|reader-files)\//;

function enforce(rule: Rule): Middleware {
  return async (c, next) => {
    const denial = await rule(c.req.raw, c.env);
    return denial ? deny(denial) : next();
  };
}

/** Logs the route's pattern, since a path may hold a chart's id or a company's code. */
const logRequest: Middleware = async (c, next) => {
  const started = Date.now();
  await next();
  const route = routePath(c);
  const { status } = c.res;
  // Who reads which document, and when, is not recorded.
  if (READER_PATH.test(c.req.path)) return;
  // A tool call writes its own line, and 405 is the usual answer to a client that asks for an event stream.
  if (route.startsWith("/mcp") && (status < 400 || status === 405)) return;
  log("request", { method: c.req.method, route, status, ms: Date.now() - started });
};

/** Stands in front of every route. `/mcp*` and `/api/*` are closed unless a rule opens them; the rest is public. */
export const guard = new Hono<{ Bindings: Env }>()
  .use(logRequest)
  .use("/mcp/*", enforce(keepOutForeignPages), cors({ exposeHeaders: ["www-authenticate", "retry-after"] }))
  .use("/mcp/*", enforce(admitToMcp))
  .use("/api/*", enforce(keepOutForeignPages), enforce(admitToApi))
  .route("/", signInRoutes);
