import { expect, it } from "vitest";
import { failure, mcpRequest, rpc, send } from "../../support/worker.ts";

it("answers a ping", async () => {
  expect(await rpc("ping")).toEqual({});
});

it("words an unknown tool as a failure", async () => {
  expect((await failure("drawUnicorn", {})).error).toBe("Unknown tool 'drawUnicorn'.");
});

it("refuses a request over 5 MB as a failed call", async () => {
  const { error } = await failure("createBarChart", { title: "x".repeat(5.3e6) });
  expect(error).toContain("limit of 5 MB");
});

/** Sends a body that starts so and never ends, and counts the megabytes that the Worker takes of it. */
async function sendEndless(start, headers = {}) {
  let megabytes = 0;
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(new TextEncoder().encode(start.padEnd(300))),
    pull: (stream) => void (++megabytes && stream.enqueue(new Uint8Array(2 ** 20).fill(32))),
  });
  const response = await send("/mcp", { ...mcpRequest("ping", {}, headers), body });
  return { status: response.status, reply: await response.json(), megabytes };
}

it.each([
  ["no declared length", {}, 9],
  ["a declared length", { "content-length": "900000000" }, 3],
])("stops reading an oversized body with %s", async (_, headers, maxMegabytes) => {
  const { reply, megabytes } = await sendEndless('{"jsonrpc":"2.0","id":"call-7","params":{', headers);
  expect(reply).toMatchObject({ id: "call-7", result: { isError: true } });
  expect(megabytes).toBeLessThan(maxMegabytes);
});

it.each([
  ['"params":{"title":"LONG"},"jsonrpc":"2.0","id":7}', 7],
  ['"params":{"title":"LONG"}, "id": "call-7", "jsonrpc": "2.0" }\n', "call-7"],
  ['"params":{"title":"LONG","id":7}}', undefined],
  ['"params":{"title":"LONG","id":7},"jsonrpc":"2.0"}', undefined],
  ['"note":"LONG,\\"id\\":7}"}', undefined],
])("finds the id of an oversized request that ends %s", async (end, id) => {
  const body = `{"method":"tools/call",${end.replace("LONG", "x".repeat(5.3e6))}`;
  const response = await send("/mcp", { ...mcpRequest("ping"), body });
  expect([response.status, (await response.json()).id]).toEqual([id ? 200 : 413, id]);
});

it("does not take an argument for the id of an oversized request", async () => {
  const { status, reply, megabytes } = await sendEndless('{"method":"tools/call","params":{"arguments":{"id":3,');
  expect([status, reply.error]).toEqual([413, expect.stringContaining("limit of 5 MB")]);
  expect(megabytes).toBeLessThan(36);
});

it.each(["/mcp", "/mcp/reports", "/mcp/charts"])("%s announces no list that changes", async (path) => {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const { capabilities } = await rpc("initialize", hello, { path });
  expect(capabilities).toHaveProperty("tools");
  expect(Object.values(capabilities).filter(({ listChanged }) => listChanged)).toEqual([]);
});
