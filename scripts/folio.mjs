#!/usr/bin/env node
import { installIfMissing, packageRoot } from "./install-if-missing.mjs";

installIfMissing("tsx", "wrangler");

// npm runs our scripts in the package's folder, but paths on the command line mean the folder they were typed in.
const { INIT_CWD, npm_package_json, npm_lifecycle_script } = process.env;
if (INIT_CWD && npm_package_json === `${packageRoot}package.json` && npm_lifecycle_script?.includes("folio.mjs")) {
  process.chdir(INIT_CWD);
}

const { register } = await import("tsx/esm/api");
register({ tsconfig: false });
await import("./cli/main.ts");
