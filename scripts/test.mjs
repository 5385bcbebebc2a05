import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { installIfMissing } from "./build/run.mjs";
import { packageRoot } from "./build/step.mjs";

installIfMissing();
const vitest = join(packageRoot, "node_modules/vitest/vitest.mjs");
const { status } = spawnSync(process.execPath, [vitest, "run", ...process.argv.slice(2)], {
  cwd: packageRoot,
  stdio: "inherit",
  env: {
    ...process.env,
    // In any other mode Miniflare downloads a sample of `request.cf`.
    NODE_ENV: "test",
    // No test uses TLS, and every process and runtime that they start would first load these certificates.
    NODE_EXTRA_CA_CERTS: undefined,
  },
});
process.exit(status ?? 1);
