import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { workerBundle } from "../../server/built.ts";
import { workerOptions } from "../../server/worker-options.ts";
import { PLAIN_SCHEMA, type Statement } from "./plain-fts.ts";

export interface Usage {
  milliseconds: number;
  rowsRead: number;
  rowsWritten: number;
  /** The size of the database that was used last. */
  bytes: number;
  /** Each statement of a batch counts as one. */
  queries: number;
  /** The longest transaction, from sending it to its answer. */
  longestBatchMs: number;
  /** The memory that WebAssembly holds now. */
  wasmBytes: number;
}

export interface MeteredRuntime {
  origin: string;
  inspector: URL;
  /** The Worker's own first database, for filling it faster than uploads can. Its use is not counted. */
  catalog: Awaited<ReturnType<Miniflare["getD1Database"]>>;
  /** Deletes the original files that are stored, and returns their keys. */
  takeOriginals(): Promise<string[]>;
  /** With `holdsJobs`, runs the jobs that have been queued until none is left. */
  runJobs(): Promise<void>;
  /** Runs a statement in the baseline's own database. */
  plain<Row>(statement: Statement): Promise<Row[]>;
  /** What D1 reported since the last call. */
  takeUsage(): Promise<Usage>;
  stop(): Promise<void>;
}

interface MeterOptions {
  /** The Worker's settings. */
  vars?: Record<string, string>;
  /** Keeps queued jobs waiting until `runJobs`. */
  holdsJobs?: boolean;
}

/** The real Worker on a temporary store, with D1's usage counted and a database for the baseline beside it. */
export async function startMeteredRuntime({ vars, holdsJobs = false }: MeterOptions = {}): Promise<MeteredRuntime> {
  const bundle = workerBundle();
  const worker = workerOptions(bundle);
  const store = await mkdtemp(join(tmpdir(), "folio-metered-"));
  const meter = await readFile(new URL("meter-worker.mjs", import.meta.url), "utf8");
  const runtime = new Miniflare({
    ...worker,
    cf: false,
    bindings: { ...worker.bindings, ...vars, HOLDS_JOBS: holdsJobs },
    inspectorPort: 0,
    modules: [{ type: "ESModule", path: join(bundle, "meter.js"), contents: meter }, ...worker.modules],
    defaultPersistRoot: store,
    d1Databases: ["DB", "PLAIN"],
    handleRuntimeStdio: (stdout: NodeJS.ReadableStream, stderr: NodeJS.ReadableStream): void => {
      stdout.resume();
      stderr.pipe(process.stderr);
    },
  });
  const origin = `http://localhost:${(await runtime.ready).port}`;
  const post = async <Reply>(path: string, body?: unknown): Promise<Reply> => {
    const response = await fetch(`${origin}${path}`, { method: "POST", body: JSON.stringify(body) });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as Reply;
  };
  for (const sql of PLAIN_SCHEMA) await post("/plain", { sql, values: [] });
  return {
    origin,
    inspector: new URL(`/core:user:${worker.name}`, await runtime.getInspectorURL()),
    catalog: await runtime.getD1Database("DB"),
    takeOriginals: () => post("/originals"),
    runJobs: () => post("/run-jobs"),
    plain: (statement) => post("/plain", statement),
    takeUsage: () => post("/usage"),
    async stop() {
      await runtime.dispose();
      await rm(store, { recursive: true, force: true });
    },
  };
}
