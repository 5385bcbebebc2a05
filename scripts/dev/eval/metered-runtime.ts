import { readdirSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Miniflare } from "miniflare";
import { workerBundle } from "../../server/bundle.ts";
import { readWorkerConfig } from "../../server/package.ts";
import { PLAIN_SCHEMA, type Statement } from "./plain-fts.ts";

export interface Usage {
  milliseconds: number;
  rowsRead: number;
  rowsWritten: number;
  /** The size of the database that was used last. */
  bytes: number;
}

export interface MeteredRuntime {
  origin: string;
  inspector: URL;
  /** Runs a statement in the baseline's own database. */
  plain<Row>(statement: Statement): Promise<Row[]>;
  /** What D1 reported since the last call. */
  takeUsage(): Promise<Usage>;
  stop(): Promise<void>;
}

/** The real Worker on a temporary store, with D1's usage counted and a database for the baseline beside it. */
export async function startMeteredRuntime(): Promise<MeteredRuntime> {
  const bundle = await workerBundle();
  const config = readWorkerConfig();
  const store = await mkdtemp(join(tmpdir(), "folio-metered-"));
  const texts = readdirSync(bundle).filter((name) => !name.startsWith("index.js"));
  const meter = await readFile(new URL("meter-worker.mjs", import.meta.url), "utf8");
  const runtime = new Miniflare({
    cf: false,
    inspectorPort: 0,
    name: config.name,
    compatibilityDate: config.compatibility_date,
    compatibilityFlags: config.compatibility_flags,
    modulesRoot: bundle,
    modules: [
      { type: "ESModule", path: join(bundle, "meter.js"), contents: meter },
      { type: "ESModule", path: join(bundle, "index.js") },
      ...texts.map((name) => ({ type: "Text" as const, path: join(bundle, name) })),
    ],
    defaultPersistRoot: store,
    d1Databases: ["DB", "PLAIN"],
    r2Buckets: ["CHARTS"],
    kvNamespaces: ["OAUTH_KV"],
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
    inspector: new URL(`/core:user:${config.name}`, await runtime.getInspectorURL()),
    plain: (statement) => post("/plain", statement),
    takeUsage: () => post("/usage"),
    async stop() {
      await runtime.dispose();
      await rm(store, { recursive: true, force: true });
    },
  };
}
