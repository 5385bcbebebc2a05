// Plain JavaScript with no imports beyond Node's own, because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const packageRoot = fileURLToPath(new URL("..", import.meta.url));

/** Runs `npm ci` when one of the named packages cannot be found. */
export function installIfMissing(...packages) {
  const require = createRequire(import.meta.url);
  try {
    for (const name of packages) require.resolve(`${name}/package.json`);
  } catch {
    console.error("Installing dependencies...");
    const { status } = spawnSync("npm ci --include=dev --loglevel=error", {
      cwd: packageRoot,
      stdio: [0, 2, 2],
      shell: true,
    });
    if (status !== 0) process.exit(status ?? 1);
  }
}
