import { execa } from "execa";
import { report } from "../../shared/measure.ts";
import type { MeteredRuntime } from "../../shared/metered-runtime.ts";
import { peakHeapDuring } from "../worker-heap.ts";

/** Cloudflare's limit for an isolate: heap, buffers and WebAssembly together. */
const MEMORY_LIMIT_MB = 128;
/** The most that Cloudflare gives one invocation. */
const CPU_LIMIT_SECONDS = 300;

/** The CPU time of this process's workerd, in whole seconds. It includes the stand-ins for D1 and R2. */
async function runtimeCpuSeconds(): Promise<number> {
  const { stdout } = await execa("ps", ["-A", "-o", "ppid=,time=,comm="], { lines: true });
  const rows = stdout.map((line) => line.trim().split(/\s+/));
  const [, clock = ""] =
    rows.find(([parent, , name]) => Number(parent) === process.pid && name?.endsWith("workerd")) ?? [];
  return clock.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);
}

/**
 * Holds the memory that a job has in use against the limit. Garbage is collected before each sample, since a local
 * runtime has no limit that would make it do so. Samples are taken only while the Worker waits.
 */
export async function reportMemory(what: string, runtime: MeteredRuntime, job: () => Promise<unknown>): Promise<void> {
  const cpuBefore = await runtimeCpuSeconds();
  const heap = await peakHeapDuring(runtime.inspector, job, { collectsGarbage: true });
  const cpuSeconds = (await runtimeCpuSeconds()) - cpuBefore;
  const wasm = (await runtime.takeUsage()).wasmBytes / 2 ** 20;
  const figure = `${(heap + wasm).toFixed(0)} MB, ${wasm.toFixed(0)} of them WebAssembly; ${cpuSeconds} s of CPU with the sampling`;
  const met = heap + wasm < MEMORY_LIMIT_MB && cpuSeconds < CPU_LIMIT_SECONDS;
  report(what, figure, { text: `under ${MEMORY_LIMIT_MB} MB and ${CPU_LIMIT_SECONDS} s`, met });
}
