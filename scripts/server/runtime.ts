import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, Server } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Readable } from "node:stream";
import type { Miniflare } from "miniflare";
import { rememberDatabases, STATE_FOLDER } from "./local-store.ts";
import { workerOptions } from "./worker-options.ts";

export interface RuntimeOptions {
  bundle: string;
  dataDir: string;
  vars?: Record<string, string>;
  databases?: number;
}

interface Listeners {
  onLog(output: Buffer): void;
  onExit(): void;
}

/**
 * Ends workerd when this process is killed, or it would keep the store open beside the next server. A shell waits for
 * its input to close, which happens however this process ends. Windows ends child processes itself.
 */
function tieToThisProcess(workerd: ChildProcess): void {
  if (process.platform === "win32") return;
  const watchdog = spawn("/bin/sh", ["-c", 'read _; kill -9 "$0"', String(workerd.pid)], {
    stdio: ["pipe", "ignore", "ignore"],
  });
  workerd.once("exit", () => watchdog.kill("SIGKILL"));
}

/** Miniflare does not expose its workerd process, but Node announces every child. */
function onWorkerd(listener: (workerd: ChildProcess) => void): void {
  subscribe("child_process", (message) => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => child.spawnargs[1] === "serve" && listener(child));
  });
}

/**
 * Miniflare's queue logs each delivery to a server in this process, and stops for good if that request fails. It fails
 * when Node closes the idle connection while the runtime is busy reading a PDF, so that server keeps its connections.
 */
export function keepLogConnections(): void {
  subscribe("http.server.request.start", (message) => {
    const { request, server } = message as { request: IncomingMessage; server: Server };
    if (request.url?.startsWith("/core/log")) server.keepAliveTimeout = 0;
  });
}

/**
 * Runs wrangler's bundle in wrangler's runtime, with the folder layout of `wrangler dev --persist-to`. It leaves out
 * the file watcher and the reloading proxy of `wrangler dev`.
 */
export function startRuntime(options: RuntimeOptions, { onLog, onExit }: Listeners): Miniflare {
  const { bundle, dataDir, vars, databases } = options;
  const worker = workerOptions(bundle);
  keepLogConnections();
  onWorkerd((workerd) => {
    tieToThisProcess(workerd);
    workerd.once("exit", onExit);
  });
  // Importing it would have Node scan its four megabytes for exports, which takes longer than loading it.
  const miniflare: typeof import("miniflare") = createRequire(import.meta.url)("miniflare");
  return new miniflare.Miniflare({
    ...worker,
    host: "127.0.0.1",
    port: 0,
    // Otherwise Miniflare downloads a sample of `request.cf`.
    cf: false,
    bindings: { ...worker.bindings, ...vars },
    defaultPersistRoot: join(dataDir, STATE_FOLDER),
    d1Databases: rememberDatabases(dataDir, worker.d1Databases, databases),
    handleRuntimeStdio(stdout: Readable, stderr: Readable): void {
      for (const stream of [stdout, stderr]) stream.on("data", onLog);
    },
  });
}
