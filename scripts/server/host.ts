// The one process that runs a store. local-server.ts starts it, with its options as the first message.
import { once } from "node:events";
import type { AddressInfo, Socket } from "node:net";
import type { Miniflare } from "miniflare";
import { RESTART_CRON } from "../../src/core/job.ts";
import type { Fault } from "../../src/core/refusal.ts";
import { storeLimitOf } from "../../src/core/store-limits.ts";
import { adjustReserve } from "./disk-room.ts";
import { openRelay } from "./relay.ts";
import { type RuntimeOptions, startRuntime } from "./runtime.ts";
import { lockStore, type ServerInfo } from "./store-lock.ts";

export interface HostOptions extends RuntimeOptions {
  port?: number;
  temporary: boolean;
}
export type HostReply = { state: "ready" } | { state: "taken" } | { state: "failed"; fault: Fault };

const DAY_MS = 86_400_000;
/** The commands that are using this server, each by its connection to the store's lock. */
const connectedCommands = new Set<Socket>();

function explain(error: unknown, { port, dataDir }: HostOptions): Fault {
  if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") {
    return { error: `Port ${port} is in use.`, suggestion: "Stop what is using it, or choose another with --port." };
  }
  if (storeLimitOf(error)) {
    return { error: `The disk that holds ${dataDir} is full.`, suggestion: "Free a few megabytes, and try again." };
  }
  return { error: `The server could not start: ${error}`, suggestion: "Mend that and run the command again." };
}

/** Nothing fires a Worker's cron trigger locally, so this does: now, and once a day. */
function runCronDaily(runtime: Miniflare): void {
  const fire = async (cron?: string): Promise<unknown> => (await runtime.getWorker()).scheduled({ cron });
  // A run that is cut off because the server was asked to stop is no fault.
  const report = (error: unknown): unknown => process.connected && console.error(error);
  fire(RESTART_CRON).catch(report);
  setInterval(() => fire().catch(report), DAY_MS);
}

async function start(options: HostOptions): Promise<HostReply> {
  const lock = await lockStore(options.dataDir);
  if (!lock) return { state: "taken" };
  adjustReserve(options.dataDir);

  // Set while the server is ready for calls.
  let info: ServerInfo | undefined;
  const stop = (): Promise<never> => runtime.dispose().finally(() => process.exit()) as Promise<never>;
  const stopIfUnneeded = (): void => {
    const isBorrowed = options.temporary && connectedCommands.size > 0;
    if (process.connected || isBorrowed) return;
    info = undefined;
    void stop();
  };
  let showsLogs = false;
  const runtime = startRuntime(options, {
    onLog: (output) => showsLogs && process.stdout.write(output),
    onExit: () => info && process.exit(1),
  });
  process.on("message", (message) => {
    showsLogs ||= message === "show-logs";
  });
  process.on("disconnect", stopIfUnneeded);
  lock.on("connection", (socket) => {
    connectedCommands.add(socket);
    socket.on("error", () => socket.destroy());
    socket.on("close", () => connectedCommands.delete(socket) && stopIfUnneeded()).resume();
    if (info) socket.write(JSON.stringify(info));
  });

  const runtimePort = Number((await runtime.ready).port);
  const relay = await openRelay(options.port ?? 0, runtimePort, options.dataDir);
  const origin = `http://localhost:${(relay.address() as AddressInfo).port}`;
  const health = await runtime.dispatchFetch(`${origin}/health`);
  const body = await health.text();
  if (!health.ok) return { state: "failed", fault: JSON.parse(body) };

  info = { origin, pid: process.pid, temporary: options.temporary };
  for (const socket of connectedCommands) socket.write(JSON.stringify(info));
  if (!options.temporary) runCronDaily(runtime);
  // The command that started this process may have ended before the listener above was added.
  stopIfUnneeded();
  return { state: "ready" };
}

// Logs go to the command's output, which may be a pipe that has been closed.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const [options] = (await once(process, "message")) as [HostOptions];
const reply = await start(options).catch((error): HostReply => ({ state: "failed", fault: explain(error, options) }));
process.send?.(reply, () => reply.state === "ready" || process.exit(1));
