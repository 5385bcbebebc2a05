import { createMcpHandler } from "agents/mcp/server";
import { type Context, Hono } from "hono";
import type { Env } from "../env.ts";
import { publicOrigin } from "../origin.ts";
import { failureResult } from "./failure.ts";
import { createServer, type Family } from "./server.ts";

const MAX_REQUEST_BYTES = 5 * 1024 * 1024;
/** Enough of a request's two ends to hold its JSON-RPC id, which clients write before or after the arguments. */
const ID_SEARCH_BYTES = 200;

const ENDPOINTS: Record<string, Family[]> = {
  "/mcp": ["reports", "charts"],
  "/mcp/reports": ["reports"],
  "/mcp/charts": ["charts"],
};

interface Body {
  size: number;
  /** The whole text, or only its two ends when it is over the limit. */
  text: string;
}

async function readBody(request: Request): Promise<Body> {
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.byteLength;
    text += decoder.decode(chunk, { stream: true });
    if (size > MAX_REQUEST_BYTES) text = text.slice(0, ID_SEARCH_BYTES) + text.slice(-ID_SEARCH_BYTES);
  }
  return { size, text };
}

/** Answers as a failed tool call where the id can be found, since a model never sees an HTTP status. */
function refuseOversized({ size, text }: Body): Response {
  const fault = {
    error: `The request has ${size.toLocaleString("en-US")} bytes, more than the limit of 5 MB.`,
    suggestion: "Send fewer values or shorter labels, or split the data over several charts.",
  };
  const id = /[{,]\s*"id"\s*:\s*(\d+|"[\w.:-]*")/.exec(text)?.[1];
  if (!id) return Response.json(fault, { status: 413 });
  return Response.json({
    jsonrpc: "2.0",
    id: JSON.parse(id),
    result: { resultType: "complete", ...failureResult(fault) },
  });
}

async function serve(c: Context<{ Bindings: Env }>, route: string, families: Family[]): Promise<Response> {
  const request = c.req.raw;
  const context = { env: c.env, origin: publicOrigin(request, c.env) };
  // The access guard in front of these routes has already checked Host and Origin.
  const handler = createMcpHandler(() => createServer(families, context), { route, allowedOriginHostnames: "*" });
  if (request.method !== "POST") return handler.fetch(request);

  const body = await readBody(request);
  if (body.size > MAX_REQUEST_BYTES) return refuseOversized(body);
  let parsedBody: unknown;
  try {
    parsedBody = JSON.parse(body.text);
  } catch {
    return c.json({ jsonrpc: "2.0", id: null, error: { code: -32700, message: "The body is not valid JSON." } }, 400);
  }
  return handler.fetch(request, { parsedBody });
}

export const mcpRoutes = new Hono<{ Bindings: Env }>();
for (const [route, families] of Object.entries(ENDPOINTS)) mcpRoutes.all(route, (c) => serve(c, route, families));
