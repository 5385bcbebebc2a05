export interface BenchOptions {
  /** A folder of real reports with a reports.csv. */
  corpus?: string;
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

export function reportRatio(what: string, value: number, baseline: number, unit: string, maxRatio: number): void {
  const ratio = value / baseline;
  const figure = `${value.toFixed(1)} against ${baseline.toFixed(1)} ${unit}, ${ratio.toFixed(2)} times`;
  report(what, figure, { text: `at most ${maxRatio}`, met: ratio <= maxRatio });
}
