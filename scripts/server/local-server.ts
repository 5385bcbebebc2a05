import { type ChildProcess, fork } from "node:child_process";
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { Refusal, refuse } from "../../src/core/refusal.ts";
import { childProgram, workerBundle } from "./built.ts";
import type { HostOptions, HostReply } from "./host.ts";
import { connectToHost, type HostConnection, type ServerInfo } from "./store-lock.ts";

export interface LocalServerOptions {
  dataDir: string;
  /** Default: a free one. */
  port?: number;
  /** The Worker's settings, such as `ACCESS_TOKEN`. */
  vars?: Record<string, string>;
  /** Grows the store to this many databases. */
  databases?: number;
}

export interface LocalServer {
  origin: string;
  /** The host process, whose child is workerd. */
  pid: number;
  /** Settles when the server has gone, for whatever reason. */
  ended: Promise<void>;
  /** From now on, sends the Worker's log lines to this process's output. */
  showLogs(): void;
  stop(): Promise<void>;
}

export interface BorrowedServer extends ServerInfo {
  release(): void;
}

/** Starts a host process, or returns nothing when another took the store first. */
async function startHost(options: LocalServerOptions, temporary: boolean): Promise<ChildProcess | undefined> {
  const bundle = workerBundle();
  // A temporary server may outlive its starter, whose output it must not keep open.
  const output = temporary ? "ignore" : "inherit";
  // Detached, so that Ctrl-C on one command spares a server that another is using. It ends itself once unneeded.
  const host = fork(childProgram("host"), {
    cwd: options.dataDir,
    execArgv: [],
    // On Windows a detached process has no console, and workerd would open a window of its own.
    detached: process.platform !== "win32",
    stdio: ["ignore", output, output, "ipc"],
  });
  const reply = await new Promise<HostReply | undefined>((settle) => {
    host.once("message", settle).once("close", () => settle(undefined));
    host.send({ ...options, bundle, temporary } satisfies HostOptions, () => {});
  });
  if (!reply) refuse("The server stopped while starting.", "Run `folio serve` on this store to see its output.");
  if (reply.state === "failed") throw new Refusal([reply.fault]);
  return reply.state === "ready" ? host : undefined;
}

function closed({ socket }: HostConnection): Promise<void> {
  return new Promise((settle) => socket.once("close", () => settle()));
}

function openStore(options: LocalServerOptions): LocalServerOptions {
  const dataDir = resolve(options.dataDir);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  return { ...options, dataDir };
}

/** Runs the Worker on a store until `stop()` is called or this process ends, however it ends. */
export async function startLocalServer(given: LocalServerOptions): Promise<LocalServer> {
  const options = openStore(given);
  for (let hasSaidWaiting = false; ; ) {
    const host = await startHost(options, false);
    const connection = await connectToHost(options.dataDir);
    if (host && connection) {
      const ended = closed(connection);
      const stop = (): Promise<void> => {
        if (host.connected) host.disconnect();
        return ended;
      };
      return {
        origin: connection.origin,
        pid: connection.pid,
        ended,
        stop,
        showLogs: () => host.send("show-logs", () => {}),
      };
    }
    connection?.socket.destroy();
    if (connection && !connection.temporary) {
      refuse(
        `A server is already running on this store, at ${connection.origin}.`,
        "Use it, or give another --data folder.",
      );
    }
    if (connection && !hasSaidWaiting) console.error("Waiting for another command to finish with this store...");
    hasSaidWaiting ||= connection !== undefined;
    await new Promise((wake) => setTimeout(wake, 1000));
  }
}

/** Uses the server that runs on a store, or starts one that lasts until every command has released it. */
export async function borrowLocalServer(given: LocalServerOptions): Promise<BorrowedServer> {
  const options = openStore(given);
  let connection = await connectToHost(options.dataDir);
  while (!connection) {
    const host = await startHost(options, true);
    connection = await connectToHost(options.dataDir);
    if (host?.connected) host.disconnect();
    host?.unref();
  }
  const { socket, ...info } = connection;
  return { ...info, release: () => socket.destroy() };
}
