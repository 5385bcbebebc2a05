import { createMcpHandler } from "agents/mcp/server";
import { type Context, Hono } from "hono";
import type { Env } from "../env.ts";
import { publicOrigin } from "../origin.ts";
import { failureResult } from "./failure.ts";
import { readBody } from "./read-body.ts";
import { createServer, type Family } from "./server.ts";

const OVERSIZED = {
  error: "The request is larger than the limit of 5 MB.",
  suggestion: "Send fewer values or shorter labels, or split the data over several charts.",
};

const ENDPOINTS: Record<string, Family[]> = {
  "/mcp": ["reports", "charts"],
  "/mcp/reports": ["reports"],
  "/mcp/charts": ["charts"],
  "/mcp/research": ["research"],
};

/** Answers as a failed tool call where the id is known, since a model never sees an HTTP status. */
function refuseOversized(c: Context, id: number | string | undefined): Response {
  if (id === undefined) return c.json(OVERSIZED, 413);
  return c.json({ jsonrpc: "2.0", id, result: { resultType: "complete", ...failureResult(OVERSIZED) } });
}

async function serve(c: Context<{ Bindings: Env }>, route: string, families: Family[]): Promise<Response> {
  const request = c.req.raw;
  const context = { env: c.env, origin: publicOrigin(request, c.env) };
  // The access guard in front of these routes has already checked Host and Origin.
  const handler = createMcpHandler(() => createServer(families, context), { route, allowedOriginHostnames: "*" });
  if (request.method !== "POST") return handler.fetch(request);

  const body = await readBody(request);
  if ("isOversized" in body) return refuseOversized(c, body.id);
  let parsedBody: unknown;
  try {
    parsedBody = JSON.parse(body.text);
  } catch {
    return c.json({ jsonrpc: "2.0", id: null, error: { code: -32700, message: "The body is not valid JSON." } }, 400);
  }
  return handler.fetch(request, { parsedBody });
}

export const mcpRoutes = new Hono<{ Bindings: Env }>();
for (const [route, families] of Object.entries(ENDPOINTS)) {
  mcpRoutes.all(route, (c) => serve(c, route, families));
}
