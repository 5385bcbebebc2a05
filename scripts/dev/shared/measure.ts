import { createHash } from "node:crypto";

export interface BenchOptions {
  /** A folder of real reports with a reports.csv. */
  corpus?: string;
  /** A percentage of the full size, for a quick trial. */
  size?: number;
  /** The folder of an earlier release's Worker bundle, to compare with. */
  baseline?: string;
  /** A folder on a small file system, which may be filled. */
  disk?: string;
}

/** How many of `full` to do at the size that was asked for. */
export function scaled({ size = 100 }: BenchOptions, full: number): number {
  return Math.ceil((full * size) / 100);
}

/** Numbers from 0 up to 1, which are the same on every run with this seed. */
export function seededRandom(seed: string): () => number {
  let count = 0;
  return () => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

/** Milliseconds that one run takes. */
export async function time(job: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await job();
  return performance.now() - started;
}

/**
 * The median milliseconds of each job. The jobs take turns, so that a busy moment slows them all alike, and an extra
 * tenth of the rounds goes first as a warm-up.
 */
export async function medianTimes<Name extends string>(
  jobs: Record<Name, (round: number) => Promise<unknown>>,
  rounds: number,
): Promise<Record<Name, number>> {
  const names = Object.keys(jobs) as Name[];
  const times = names.map((): number[] => []);
  const warmUp = Math.ceil(rounds / 10);
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [index, name] of names.entries()) times[index]?.push(await time(() => jobs[name](round)));
  }
  return Object.fromEntries(names.map((name, index) => [name, median(times[index]?.slice(warmUp) ?? [])])) as Record<
    Name,
    number
  >;
}

/** Prints a figure beside its target. A missed target makes the command fail. */
export function report(what: string, figure: string, target?: { text: string; met: boolean }): void {
  console.log(`  ${what}: ${figure}${target ? ` (target: ${target.text}; ${target.met ? "met" : "MISSED"})` : ""}`);
  if (target && !target.met) process.exitCode = 1;
}

/** Prints how many of `total` went wrong, and the first few faults. */
export function reportFaults(what: string, faults: string[], total: number): void {
  report(what, `${faults.length} of ${total}`, { text: "none", met: faults.length === 0 && total > 0 });
  for (const fault of [...new Set(faults)].slice(0, 10)) console.log(`    ${fault.slice(0, 400)}`);
}

export function reportRatio(what: string, value: number, baseline: number, unit: string, maxRatio: number): void {
  const ratio = value / baseline;
  const figure = `${value.toFixed(1)} against ${baseline.toFixed(1)} ${unit}, ${ratio.toFixed(2)} times`;
  report(what, figure, { text: `at most ${maxRatio}`, met: ratio <= maxRatio });
}
