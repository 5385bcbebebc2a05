// The one process that runs a store. local-server.ts starts it, with its options as the first message.
import { once } from "node:events";
import type { Socket } from "node:net";
import type { Fault } from "../../src/core/refusal.ts";
import { openFront } from "./front.ts";
import { type RuntimeOptions, startRuntime } from "./runtime.ts";
import { type Greeting, lockStore } from "./store-lock.ts";

export interface HostOptions extends RuntimeOptions {
  port?: number;
  temporary: boolean;
}
export type HostReply = { state: "ready" } | { state: "taken" } | { state: "failed"; fault: Fault };

const DAY_MS = 86_400_000;
const holders = new Set<Socket>();

function explain(error: unknown, { port }: HostOptions): Fault {
  if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") {
    return { error: `Port ${port} is in use.`, suggestion: "Stop what is using it, or choose another with --port." };
  }
  return { error: `The server could not start: ${error}`, suggestion: "Mend that and run the command again." };
}

async function start(options: HostOptions): Promise<HostReply> {
  const lock = await lockStore(options.dataDir);
  if (!lock) return { state: "taken" };

  let greeting: Greeting | undefined;
  const stop = (): Promise<never> => runtime.dispose().finally(() => process.exit()) as Promise<never>;
  const stopIfUnneeded = (): void => {
    if (process.connected || (options.temporary && holders.size > 0)) return;
    greeting = undefined;
    void stop();
  };
  let showsLogs = false;
  const runtime = startRuntime(options, {
    onLog: (output) => showsLogs && process.stdout.write(output),
    onExit: () => greeting && process.exit(1),
  });
  process.on("message", (message) => {
    showsLogs ||= message === "show-logs";
  });
  process.on("disconnect", stopIfUnneeded);
  lock.on("connection", (socket) => {
    holders.add(socket);
    socket.on("error", () => socket.destroy());
    socket.on("close", () => holders.delete(socket) && stopIfUnneeded()).resume();
    if (greeting) socket.write(JSON.stringify(greeting));
  });

  const origin = `http://localhost:${await openFront(options.port ?? 0, Number((await runtime.ready).port))}`;
  const health = await runtime.dispatchFetch(`${origin}/health`);
  const body = await health.text();
  if (!health.ok) return { state: "failed", fault: JSON.parse(body) };

  greeting = { origin, pid: process.pid, temporary: options.temporary };
  for (const socket of holders) socket.write(JSON.stringify(greeting));
  if (options.vars?.CHART_TTL_DAYS && !options.temporary) {
    // Nothing fires a Worker's cron trigger locally.
    const cleanUp = (): Promise<unknown> => runtime.getWorker().then((worker) => worker.scheduled(), console.error);
    void cleanUp();
    setInterval(cleanUp, DAY_MS);
  }
  // The starter may have gone before there was a listener for that.
  stopIfUnneeded();
  return { state: "ready" };
}

// Logs go to the starter's output, whose reader may leave first.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const [options] = (await once(process, "message")) as [HostOptions];
const reply = await start(options).catch((error): HostReply => ({ state: "failed", fault: explain(error, options) }));
process.send?.(reply, () => reply.state === "ready" || process.exit(1));
