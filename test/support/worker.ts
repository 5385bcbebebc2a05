import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import worker from "../../dist/test-worker/index.js";

export const ORIGIN = "http://localhost:8787";

/** Sends a request to the Worker. `settings` adds to or replaces its bindings. */
export async function send(path, init = {}, settings = {}) {
  const url = new URL(path, ORIGIN);
  const request = new Request(url, init);
  if (!request.headers.has("host")) request.headers.set("host", url.host);
  const context = createExecutionContext();
  const response = await worker.fetch(request, { ...env, ...settings }, context);
  await waitOnExecutionContext(context);
  return response;
}

export function mcpRequest(method, params = {}, headers = {}) {
  return {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  };
}

export async function rpc(method, params = {}, { settings = {}, path = "/mcp", headers = {} } = {}) {
  const text = await (await send(path, mcpRequest(method, params, headers), settings)).text();
  const message = JSON.parse(/^data: ([^\n]*)/m.exec(text)?.[1] ?? text);
  if (!message.result) throw new Error(`No result: ${text}`);
  return message.result;
}

/** The text blocks of a call that must succeed. */
export async function call(name, args, options) {
  const result = await rpc("tools/call", { name, arguments: args }, options);
  if (result.isError) throw new Error(`${name} failed: ${result.content[0].text}`);
  return result.content.map((block) => block.text);
}

/** The `{error, suggestion}` of a call that must fail. */
export async function failure(name, args, options) {
  const result = await rpc("tools/call", { name, arguments: args }, options);
  if (!result.isError || result.content.length !== 1) throw new Error(`Not a failure: ${JSON.stringify(result)}`);
  return JSON.parse(result.content[0].text);
}
