import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Miniflare } from "miniflare";
import { workerBundle } from "../../server/built.ts";
import { workerOptions } from "../../server/worker-options.ts";
import { type BenchOptions, report, time } from "../shared/measure.ts";

const ROUNDS = 7;
/** Cloudflare's limit. */
const MAX_START_MS = 1000;

/** Imports the Worker on request, so that its start is timed apart from the runtime's own. */
const STARTER = `export default { async fetch(request) {
  if (request.url.endsWith("/start")) await import("./index.js");
  return new Response();
} };`;

async function startMs(bundle: string): Promise<number> {
  const worker = workerOptions(bundle);
  const starter = { type: "ESModule", path: join(bundle, "starter.js"), contents: STARTER } as const;
  const runtime = new Miniflare({ ...worker, cf: false, modules: [starter, ...worker.modules] });
  try {
    const origin = await runtime.ready;
    await fetch(origin);
    return await time(async () => {
      const response = await fetch(new URL("start", origin));
      if (!response.ok) throw new Error(await response.text());
    });
  } finally {
    await runtime.dispose();
  }
}

function reportSize(name: string, bundle: string): void {
  const files = readdirSync(bundle).filter((file) => extname(file) !== ".map" && extname(file) !== ".md");
  const all = Buffer.concat(files.map((file) => readFileSync(join(bundle, file))));
  const [code, whole, gzipped] = [readFileSync(join(bundle, "index.js")), all, gzipSync(all)].map(
    ({ length }) => length / 2 ** 20,
  ) as [number, number, number];
  report(
    `${name}, size`,
    `${whole.toFixed(1)} MB, ${code.toFixed(1)} of them index.js; ${gzipped.toFixed(2)} MB gzipped`,
  );
}

/** The bundle's size, and the time to compile and evaluate it, beside an earlier release's with `--baseline`. */
export async function run({ baseline }: BenchOptions): Promise<void> {
  const bundles = Object.entries({ "This release": workerBundle(), ...(baseline && { Baseline: baseline }) });
  const quickest = bundles.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, [, bundle]] of bundles.entries())
      quickest[at] = Math.min(quickest[at] as number, await startMs(bundle));
  }
  for (const [at, [name, bundle]] of bundles.entries()) {
    const ms = quickest[at] as number;
    reportSize(name, bundle);
    report(`${name}, quickest of ${ROUNDS} starts`, `${ms.toFixed(0)} ms`, {
      text: `under ${MAX_START_MS}`,
      met: ms < MAX_START_MS,
    });
  }
}
