import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { Miniflare } from "miniflare";
import { expect, it, onTestFinished, vi } from "vitest";
import { keepLogConnections } from "../../../scripts/server/runtime.ts";

it("never closes the idle connection on which the local queue logs a delivery", async () => {
  keepLogConnections();
  const servers = [];
  const noteServer = ({ server }) => servers.push(server);
  subscribe("http.server.request.start", noteServer);
  const runtime = new Miniflare({
    modules: true,
    script: `export default { fetch: (_, env) => env.JOBS.send("job").then(() => new Response()), queue() {} }`,
    cf: false,
    queueProducers: { JOBS: "jobs" },
    queueConsumers: { jobs: { maxBatchTimeout: 0 } },
  });
  onTestFinished(() => unsubscribe("http.server.request.start", noteServer) && runtime.dispose());
  await runtime.dispatchFetch("http://localhost/");
  await vi.waitUntil(() => servers.length > 0, { timeout: 60_000 });
  expect(servers[0].keepAliveTimeout).toBe(0);
});
