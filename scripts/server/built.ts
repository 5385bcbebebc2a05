// Where the built code is. In a checkout each function first rebuilds what has changed; scripts/build says how.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { refuse } from "../../src/core/refusal.ts";
import { IS_INSTALLED, PACKAGE_ROOT } from "./package.ts";

/** False in tests and benchmarks, which import the sources. */
const IS_BUILT_COMMAND = import.meta.url.endsWith(".js");
const upToDate = new Set<string>();

function build(...steps: string[]): void {
  if (IS_INSTALLED || upToDate.has(steps.join())) return;
  const { status, stderr } = spawnSync(process.execPath, [join(PACKAGE_ROOT, "scripts/build/main.mjs"), ...steps]);
  if (status !== 0) refuse(`Folio does not build:\n${stderr}\n`, "Mend that and run the command again.");
  upToDate.add(steps.join());
}

/** The script to fork for one of the command's child processes. */
export function childProgram(name: "host" | "reader-process"): string {
  if (!IS_BUILT_COMMAND) build("command");
  return join(PACKAGE_ROOT, `dist/command/${name}.js`);
}

/** The folder of the Worker as wrangler bundles it: index.js and its modules. */
export function workerBundle(): string {
  build("static-files", "viewers", "worker", "runtime-options");
  return join(PACKAGE_ROOT, "dist/worker");
}
