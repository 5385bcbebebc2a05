import { createMcpHandler } from "agents/mcp/server";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Env } from "../env.ts";
import { publicOrigin } from "../origin.ts";
import { failureResult } from "./failure.ts";
import { createServer, type Family } from "./server.ts";

const MAX_REQUEST_BYTES = 5 * 1024 * 1024;
const OVERSIZED = {
  error: "The request is larger than the limit of 5 MB.",
  suggestion: "Send fewer values or shorter labels, or split the data over several charts.",
};
/** The id in `{"jsonrpc":"2.0","id":7,"params":{...`. One that follows a bracket may belong to the arguments. */
const LEADING_ID = /^\s*\{[^{[]*?"id"\s*:\s*(-?[1-9]\d*|0|"[\w.:-]*")\s*,/;
const ID_SEARCH_BYTES = 200;

const ENDPOINTS: Record<string, Family[]> = {
  "/mcp": ["reports", "charts"],
  "/mcp/reports": ["reports"],
  "/mcp/charts": ["charts"],
  "/mcp/research": ["research"],
};

async function readLeadingId(body: ReadableStream<Uint8Array> | null): Promise<number | string | undefined> {
  let start = "";
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    start += new TextDecoder().decode(chunk.subarray(0, ID_SEARCH_BYTES));
    if (start.length >= ID_SEARCH_BYTES || chunk.length >= ID_SEARCH_BYTES) break;
  }
  const id = LEADING_ID.exec(start)?.[1];
  return id && JSON.parse(id);
}

/** Refuses an oversized body as a failed tool call where its id is known, since a model never sees an HTTP status. */
const limitBody: MiddlewareHandler = (c, next) => {
  // Hono has to read a body whose length is not declared, so the id is then looked for in a copy.
  const hasLength = c.req.header("content-length") && !c.req.header("transfer-encoding");
  const { body } = hasLength ? c.req.raw : c.req.raw.clone();
  const onError = async (): Promise<Response> => {
    const id = await readLeadingId(body);
    if (id === undefined) return c.json(OVERSIZED, 413);
    return c.json({ jsonrpc: "2.0", id, result: { resultType: "complete", ...failureResult(OVERSIZED) } });
  };
  return bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError })(c, next);
};

async function serve(c: Context<{ Bindings: Env }>, route: string, families: Family[]): Promise<Response> {
  const request = c.req.raw;
  const context = { env: c.env, origin: publicOrigin(request, c.env) };
  // The access guard in front of these routes has already checked Host and Origin.
  const handler = createMcpHandler(() => createServer(families, context), { route, allowedOriginHostnames: "*" });
  if (request.method !== "POST") return handler.fetch(request);

  let parsedBody: unknown;
  try {
    parsedBody = await request.json();
  } catch {
    return c.json({ jsonrpc: "2.0", id: null, error: { code: -32700, message: "The body is not valid JSON." } }, 400);
  }
  return handler.fetch(request, { parsedBody });
}

export const mcpRoutes = new Hono<{ Bindings: Env }>();
for (const [route, families] of Object.entries(ENDPOINTS)) {
  mcpRoutes.all(route, limitBody, (c) => serve(c, route, families));
}
