import { type Fault, Refusal } from "../../src/core/refusal.ts";
import { explain } from "./advice.ts";

/** One thing that was asked for: a file, a list, a company to look up, a filing. */
export interface Task {
  label: string;
  /** Where a download came from. */
  origin?: string;
}

export interface Outcome {
  status: "loaded" | "replaced" | "updated" | "unchanged" | "reanalysed" | "skipped";
  /** The report's name, and whatever else the progress line should say. */
  detail: string;
  pages?: number;
}

export type Output = Pick<Console, "log" | "error">;

const PLANNED: Record<Outcome["status"], string> = {
  loaded: "load",
  replaced: "replace",
  updated: "update",
  unchanged: "leave",
  reanalysed: "reanalyse",
  skipped: "skip",
};
const MAX_FAILURES_IN_SUMMARY = 10;

export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${amount.toLocaleString("en-US")} ${amount === 1 ? one : many}`;

/** What became of each task. It prints a line as each ends, which serves a terminal and a scheduled job's log alike. */
export class Tally {
  /** The reports known to be coming. */
  expected = 0;
  /** The reports that `--limit` left for another run. */
  deferred = 0;
  companiesChanged: number | undefined;
  readonly outcomes = new Map<Task, Outcome>();
  readonly failures = new Map<Task, Fault>();
  private readonly ended = new Set<Task>();
  private readonly firstFailedWith = new WeakMap<Error, Task>();
  private readonly started = performance.now();

  constructor(
    readonly output: Output = console,
    private readonly dryRun = false,
  ) {}

  /** Runs the work on one report. Its failure is recorded, and does not stop the others. */
  async attempt<T>(task: Task, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.ended.add(task);
      this.fail(task, error);
      return undefined;
    }
  }

  record(task: Task, outcome: Outcome): void {
    this.ended.add(task);
    this.outcomes.set(task, outcome);
    if (outcome.status === "unchanged") return;
    const verb = this.dryRun ? `would ${PLANNED[outcome.status]}` : outcome.status;
    this.output.log(`[${this.ended.size}/${this.expected}] ${verb} ${outcome.detail}`);
  }

  fail(task: Task, cause: unknown): void {
    const error = cause instanceof Error ? cause : new Error(String(cause));
    const fault = explain(error, task.origin);
    this.outcomes.delete(task);
    this.failures.set(task, fault);
    // A service's block fails everything that was still to come from it.
    const first = this.firstFailedWith.get(error);
    if (!first) this.firstFailedWith.set(error, task);
    const message = first ? `The same cause as ${first.label}.` : `${fault.error} ${fault.suggestion}`;
    this.output.error(`FAILED ${task.label}: ${message}`);
  }

  /** The faults of a list's rows, each a failure of its own. */
  failRows(label: string, faults: Fault[]): void {
    for (const fault of faults) this.fail({ label }, new Refusal([fault]));
  }

  /** Prints the closing summary, and makes the command fail unless everything asked was done. */
  finish(): void {
    this.output.log(this.summary());
    if (this.failures.size > 0) process.exitCode = 1;
  }

  summary(): string {
    const outcomes = [...this.outcomes.values()];
    const parts = Object.entries(PLANNED).flatMap(([status, verb]) => {
      const amount = outcomes.filter((outcome) => outcome.status === status).length;
      const words = this.dryRun && status !== "unchanged" ? `to ${verb}` : status;
      return amount > 0 ? `${count(amount, "report")} ${words}` : [];
    });
    if (this.companiesChanged !== undefined) {
      parts.unshift(`${count(this.companiesChanged, "company", "companies")} new or changed`);
    }
    const pages = outcomes.reduce((sum, outcome) => sum + (outcome.pages ?? 0), 0);
    if (pages > 0) parts.push(count(pages, "page"));
    if (this.deferred > 0) parts.push(`${this.deferred} left by --limit`);
    parts.push(`${this.failures.size} failed`);
    const labels = [...new Set([...this.failures.keys()].map(({ label }) => label))];
    const more = labels.length > MAX_FAILURES_IN_SUMMARY ? ", and more above" : "";
    const failed = labels.length > 0 ? `\nFailed: ${labels.slice(0, MAX_FAILURES_IN_SUMMARY).join(", ")}${more}` : "";
    const seconds = ((performance.now() - this.started) / 1000).toFixed(1);
    return `${this.dryRun ? "Dry run, nothing written" : `Finished in ${seconds} s`}: ${parts.join(", ")}.${failed}`;
  }
}
