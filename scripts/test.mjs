import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { installIfMissing, packageRoot } from "./install-if-missing.mjs";

installIfMissing("vitest", "wrangler");
const vitest = join(packageRoot, "node_modules/vitest/vitest.mjs");
const { status } = spawnSync(process.execPath, [vitest, "run", ...process.argv.slice(2)], {
  cwd: packageRoot,
  stdio: "inherit",
});
process.exit(status ?? 1);
