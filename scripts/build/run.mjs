// No imports beyond Node's own, because this runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { inPackage, packageRoot } from "./step.mjs";

/** Runs a shell command with its output on stderr, which keeps `folio list --json` clean. */
export function run(command, cwd = packageRoot) {
  const { status } = spawnSync(command, { cwd, stdio: [0, 2, 2], shell: true });
  if (status !== 0) throw new Error(`\`${command}\` failed. Mend what it reports, and run the command again.`);
}

/** A checkout needs the development packages too, since it builds itself. */
export function installIfMissing() {
  if (["vitest", "wrangler"].every((name) => existsSync(inPackage(`node_modules/${name}`)))) return;
  console.error("Installing dependencies...");
  run("npm ci --include=dev --loglevel=error");
}
