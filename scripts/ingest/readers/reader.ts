import { type ChildProcess, fork } from "node:child_process";
import type { Company } from "../../../src/core/company.ts";
import { childProgram } from "../../server/built.ts";
import type { Answer, Task } from "./reader-process.ts";

/**
 * A reader runs a great deal of code for a short while, so with V8's defaults it spends a third of its JavaScript time
 * on compiling. These flags are for Node 20 alone: V8 renames its flags between releases, and Node does not start with
 * one that it does not know.
 */
const V8_FLAGS = process.versions.node.startsWith("20.")
  ? [
      // Compile everything plainly at once, and optimise only the hottest functions.
      ...["--always-sparkplug", "--no-lazy-feedback-allocation", "--no-regexp-tier-up", "--interrupt-budget=1500000"],
      // Collect garbage less often, and with no helper threads, since every core has a reader.
      ...[
        "--min-semi-space-size=32",
        "--max-semi-space-size=32",
        "--initial-old-space-size=128",
        "--single-threaded-gc",
      ],
    ]
  : [];

/** One child process that takes one task at a time. It starts when needed, and again after it has been stopped. */
export class Reader {
  private child: ChildProcess | undefined;
  /** The list that the running process has. */
  private companies: Company[] | undefined;

  run(task: Task, timeoutMs: number): Promise<Answer> {
    const running = this.child?.connected ? this.child : undefined;
    const child =
      running ??
      fork(childProgram("reader-process"), {
        execArgv: V8_FLAGS,
        // A reader makes no request, and Node would spend a fifth of a second on loading these certificates.
        env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
        serialization: "advanced",
        stdio: ["ignore", "ignore", "inherit", "ipc"],
      });
    this.child = child;
    return new Promise((resolve) => {
      const finish = (answer: Answer): void => {
        clearTimeout(timer);
        child.off("message", finish).off("exit", onExit);
        if ("failure" in answer && this.child === child) this.stop();
        resolve(answer);
      };
      const onExit = (): void => finish({ failure: "it crashed or ran out of memory" });
      const timer = setTimeout(
        () => finish({ failure: `it took more than ${Math.round(timeoutMs / 1000)} seconds` }),
        timeoutMs,
      );
      child.removeAllListeners("error").on("error", (error) => finish({ failure: error.message }));
      child.on("message", finish).on("exit", onExit);
      const hasCompanies = running && task.companies === this.companies;
      this.companies = task.companies;
      child.send(hasCompanies ? { ...task, companies: undefined } : task);
    });
  }

  stop(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }
}
