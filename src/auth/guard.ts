import { Hono, type MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { routePath } from "hono/route";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { deny } from "./denial.ts";
import { admitToApi, admitToMcp, keepOutForeignPages, type Rule } from "./rules.ts";
import { signInRoutes } from "./sign-in-routes.ts";

type Middleware = MiddlewareHandler<{ Bindings: Env }>;

/** `/mcp`, `/api/uploads`, `/oauth/token` and `/health`. Any other path may be a link, which is its own key. */
const LOGGED_PATH = /^\/(mcp|api|oauth|health)(\/|$)/;

function enforce(rule: Rule): Middleware {
  return async (c, next) => {
    const denial = await rule(c.req.raw, c.env);
    return denial ? deny(denial) : next();
  };
}

/**
 * Workers Logs attaches the request's URL to every line, so links and successful sign-ins get no line at all.
 * A line has the route's pattern, since a path may hold a company's code.
 */
const logRequest: Middleware = async (c, next) => {
  const started = Date.now();
  await next();
  const { method, path } = c.req;
  const { status } = c.res;
  // 405 is the usual answer to a client that asks for an event stream.
  const hasFailed = status >= 400 && status !== 405;
  if (!LOGGED_PATH.test(path) || !(hasFailed || path.startsWith("/api/"))) return;
  log("request", { method, route: routePath(c), status, ms: Date.now() - started });
};

/** Stands in front of every route. `/mcp*` and `/api/*` are closed unless a rule opens them; the rest is public. */
export const guard = new Hono<{ Bindings: Env }>()
  .use(logRequest)
  .use("/mcp/*", enforce(keepOutForeignPages), cors({ exposeHeaders: ["www-authenticate", "retry-after"] }))
  .use("/mcp/*", enforce(admitToMcp))
  .use("/api/*", enforce(keepOutForeignPages), enforce(admitToApi))
  .route("/", signInRoutes);
