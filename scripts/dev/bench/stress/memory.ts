import { execa } from "execa";
import { report } from "../../shared/measure.ts";
import type { MeteredRuntime } from "../../shared/metered-runtime.ts";
import { peakHeapDuring } from "../worker-heap.ts";

/** Cloudflare's limit for an isolate: heap, buffers and WebAssembly together. */
const MEMORY_LIMIT_MB = 128;

/** The CPU time of this process's workerd, in whole seconds. It includes the stand-ins for D1 and R2. */
async function runtimeCpuSeconds(): Promise<number> {
  const { stdout } = await execa("ps", ["-A", "-o", "ppid=,time=,comm="], { lines: true });
  const rows = stdout.map((line) => line.trim().split(/\s+/));
  const [, clock = ""] =
    rows.find(([parent, , name]) => Number(parent) === process.pid && name?.endsWith("workerd")) ?? [];
  return clock.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);
}

/**
 * Runs a job twice and holds what it needs against the limit. The first run gives the memory in use, with garbage
 * collected before each sample. The second gives the CPU time, and the memory with garbage, which a local runtime has
 * no reason to collect.
 */
export async function reportMemory(
  what: string,
  runtime: MeteredRuntime,
  job: (run: number) => Promise<unknown>,
): Promise<number> {
  const inUse = await peakHeapDuring(runtime.inspector, () => job(1), { collectsGarbage: true });
  const cpuBefore = await runtimeCpuSeconds();
  const withGarbage = await peakHeapDuring(runtime.inspector, () => job(2));
  const cpuSeconds = (await runtimeCpuSeconds()) - cpuBefore;
  const wasm = (await runtime.takeUsage()).wasmBytes / 2 ** 20;
  const figure = `${(inUse + wasm).toFixed(0)} MB in use, ${wasm.toFixed(0)} of them WebAssembly; ${(withGarbage + wasm).toFixed(0)} MB with garbage`;
  report(what, figure, { text: `under ${MEMORY_LIMIT_MB} in use`, met: inUse + wasm < MEMORY_LIMIT_MB });
  return cpuSeconds;
}
