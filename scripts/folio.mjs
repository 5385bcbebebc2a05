#!/usr/bin/env node
import { pathToFileURL } from "node:url";
import { command } from "./build/command.mjs";
import { inPackage, packageRoot, update } from "./build/step.mjs";
import { installIfMissing } from "./install-if-missing.mjs";

// npm runs our scripts in the package's folder, but paths on the command line mean the folder they were typed in.
const { INIT_CWD, npm_package_json, npm_lifecycle_script } = process.env;
if (INIT_CWD && npm_package_json === `${packageRoot}package.json` && npm_lifecycle_script?.includes("folio.mjs")) {
  process.chdir(INIT_CWD);
}

installIfMissing("typescript", "wrangler");
await update(command);
await import(pathToFileURL(inPackage("dist/command/folio.js")).href);
