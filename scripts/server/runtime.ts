import { type ChildProcess, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { Miniflare } from "miniflare";
import { rememberDatabases, STATE_FOLDER } from "./local-store.ts";
import { readWorkerConfig } from "./package.ts";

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

/** Ends workerd when this process ends, even by SIGKILL, which closes the watchdog's input. Windows does so itself. */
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
 * Runs wrangler's bundle in wrangler's runtime, with the bindings of wrangler.toml and the folder layout of
 * `wrangler dev --persist-to`. It leaves out the file watcher and the reloading proxy of `wrangler dev`.
 */
export function startRuntime(options: RuntimeOptions, { onLog, onExit }: Listeners): Miniflare {
  const { bundle, dataDir, vars, databases } = options;
  const config = readWorkerConfig();
  const texts = readdirSync(bundle).filter((name) => !name.startsWith("index.js"));
  onWorkerd((workerd) => {
    tieToThisProcess(workerd);
    workerd.once("exit", onExit);
  });
  return new Miniflare({
    name: config.name,
    host: "127.0.0.1",
    port: 0,
    // Otherwise Miniflare downloads a sample of `request.cf`.
    cf: false,
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    modulesRoot: bundle,
    modules: [
      { type: "ESModule", path: join(bundle, "index.js") },
      ...texts.map((name) => ({ type: "Text" as const, path: join(bundle, name) })),
    ],
    bindings: { ...config.vars, ...vars },
    defaultPersistRoot: join(dataDir, STATE_FOLDER),
    d1Databases: rememberDatabases(dataDir, config, databases),
    r2Buckets: Object.fromEntries(config.r2_buckets.map(({ binding, bucket_name }) => [binding, bucket_name])),
    kvNamespaces: Object.fromEntries(config.kv_namespaces.map(({ binding, id }) => [binding, id])),
    ratelimits: Object.fromEntries(config.ratelimits.map(({ name, simple }) => [name, { simple }])),
    handleRuntimeStdio(stdout: Readable, stderr: Readable): void {
      for (const stream of [stdout, stderr]) stream.on("data", onLog);
    },
  });
}
