import { once } from "node:events";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { openRelay } from "../../../scripts/server/relay.ts";

/** A relay before a stand-in for the runtime, which answers its nth request with the nth of `answers`. */
async function relayTo(...answers) {
  const runtime = createServer((request, response) => answers.shift()(request, response));
  await once(runtime.listen(0, "127.0.0.1"), "listening");
  const relay = await openRelay(0, runtime.address().port, tmpdir());
  onTestFinished(() => {
    for (const server of [relay, runtime]) server.close().closeAllConnections();
  });
  return async (body) => {
    const response = await fetch(`http://127.0.0.1:${relay.address().port}/mcp`, { method: "POST", body });
    return [response.status, await response.text()];
  };
}

const LARGE_BODY = "x".repeat(6e6);
const refuse = (_, response) => response.writeHead(413).end("Too large");
const echo = (request, response) => request.pipe(response);
const reset = (request) => request.socket.resetAndDestroy();
const resetMidReply = (request, response) => {
  response.writeHead(413, { "content-length": 9 }).write("Too");
  setTimeout(() => reset(request), 50);
};

it.each([
  ["before", reset],
  ["in the middle of", resetMidReply],
])("gives the refusal of a large body when the runtime resets the connection %s its reply", async (_, cutOff) => {
  const post = await relayTo(cutOff, refuse);
  expect(await post(LARGE_BODY)).toEqual([413, "Too large"]);
});

it("asks for a refusal only once", async () => {
  const post = await relayTo(reset, resetMidReply, refuse);
  await expect(post(LARGE_BODY)).rejects.toThrow("fetch failed");
});

it("sends a call again when the connection that it reused has been closed", async () => {
  const post = await relayTo(echo, reset, echo);
  await post("first");
  expect(await post("second")).toEqual([200, "second"]);
});

it("does not repeat a call that was lost on a new connection, as the runtime may have carried it out", async () => {
  const post = await relayTo(reset, echo);
  await expect(post("first")).rejects.toThrow("fetch failed");
});
