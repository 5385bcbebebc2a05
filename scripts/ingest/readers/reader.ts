import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import type { Company } from "../../../src/core/company.ts";
import type { Answer, Task } from "./reader-process.ts";

const SCRIPT = new URL("reader-process.ts", import.meta.url);
const LOADER = pathToFileURL(createRequire(import.meta.url).resolve("tsx/esm")).href;

/** One child process that takes one task at a time. It starts when needed, and again after it has been stopped. */
export class Reader {
  private child: ChildProcess | undefined;

  constructor(private readonly companies: Company[]) {}

  run(task: Task, timeoutMs: number): Promise<Answer> {
    const running = this.child?.connected ? this.child : undefined;
    const child =
      running ??
      fork(SCRIPT, {
        execArgv: ["--import", LOADER],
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
      child.send(running ? task : { ...task, companies: this.companies });
    });
  }

  stop(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }
}
