import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";

const SAMPLE_EVERY_MS = 200;

type ProcessRow = [pid: number, parent: number, kilobytes: number];

function treeKilobytes(rows: ProcessRow[], roots: number[]): number {
  if (roots.length === 0) return 0;
  const own = rows.reduce((sum, [pid, , kilobytes]) => sum + (roots.includes(pid) ? kilobytes : 0), 0);
  const children = rows.flatMap(([pid, parent]) => (roots.includes(parent) ? pid : []));
  return own + treeKilobytes(rows, children);
}

/** For each group of processes, the peak resident memory of them and their descendants until `work` ends. */
export async function peakMegabytes<Name extends string>(
  work: Promise<unknown>,
  groups: Record<Name, number[]>,
): Promise<Record<Name, number>> {
  const peaks = {} as Record<Name, number>;
  const ended = work.then(() => true);
  do {
    const { stdout } = await execa("ps", ["-A", "-o", "pid=,ppid=,rss="], { lines: true });
    const rows = stdout.map((line) => line.trim().split(/\s+/).map(Number) as ProcessRow);
    for (const name of Object.keys(groups) as Name[]) {
      peaks[name] = Math.max(peaks[name] ?? 0, treeKilobytes(rows, groups[name]) / 1024);
    }
  } while (!(await Promise.race([ended, sleep(SAMPLE_EVERY_MS, false)])));
  return peaks;
}
