import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { installIfMissing } from "./build/run.mjs";
import { packageRoot } from "./build/step.mjs";

installIfMissing();
const vitest = join(packageRoot, "node_modules/vitest/vitest.mjs");
const { status } = spawnSync(process.execPath, [vitest, "run", ...process.argv.slice(2)], {
  cwd: packageRoot,
  stdio: "inherit",
  // In any other mode Miniflare downloads a sample of `request.cf`.
  env: { ...process.env, NODE_ENV: "test" },
});
process.exit(status ?? 1);
