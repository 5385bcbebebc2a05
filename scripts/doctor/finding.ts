import { type Fault, joinFaults, Refusal, refuse } from "../../src/core/refusal.ts";

const TIMEOUT_MS = 20_000;

/** The result of one check. Only `FAILED` makes the command fail. */
export interface Finding {
  outcome: "ok" | "note" | "skipped" | "FAILED";
  text: string;
  remedy?: string;
}

export const ok = (text: string): Finding => ({ outcome: "ok", text });
export const note = (text: string, remedy: string): Finding => ({ outcome: "note", text, remedy });
export const skipped = (text: string, remedy?: string): Finding => ({ outcome: "skipped", text, remedy });
export const failed = (text: string, remedy: string): Finding => ({ outcome: "FAILED", text, remedy });
export const failedWith = ({ error, suggestion }: Fault): Finding => failed(error, suggestion);

/** A check may throw a `Refusal` in place of returning a failure, and no fault of one stops the others. */
export function asFailure(error: unknown): Finding {
  if (error instanceof Refusal) return failedWith(joinFaults(error.faults));
  return failed(`The check broke off: ${error}`, "Run it again. If it recurs, check what answers at that address.");
}

/** Prints each finding as it comes, and counts the failures. */
export class Checklist {
  failures = 0;
  readonly passed = new Set<string>();

  async check(subject: string, run: () => Finding | Promise<Finding>): Promise<void> {
    const { outcome, text, remedy } = await Promise.resolve().then(run).catch(asFailure);
    if (outcome === "FAILED") this.failures++;
    if (outcome === "ok") this.passed.add(subject);
    const lead = `${outcome.padEnd(9)}${subject.padEnd(14)}`;
    console.log(`${lead}${text}${remedy ? `\n${" ".repeat(lead.length)}${remedy}` : ""}`);
  }
}

/** One request, with no retry and no redirect. `remedy` is for a host that cannot be reached. */
export function ask(
  url: string,
  init: RequestInit,
  remedy = "Check the network, and run this again.",
): Promise<Response> {
  return fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((error: Error) => {
    const cause = error.cause as { code?: string; message?: string } | undefined;
    return refuse(
      `${new URL(url).origin} does not answer (${cause?.code || cause?.message || error.message}).`,
      remedy,
    );
  });
}
