#!/usr/bin/env node
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { cachedCopy } from "./build/cached-copy.mjs";
import { command } from "./build/command.mjs";
import { installIfMissing } from "./build/run.mjs";
import { isCurrent, packageRoot, update } from "./build/step.mjs";
import { STEPS } from "./build/steps.mjs";

/** The root of a package whose built command matches these sources. */
async function builtPackage() {
  const isInstalled = packageRoot.split(sep).includes("node_modules");
  if (isInstalled) return STEPS.every(isCurrent) ? packageRoot : cachedCopy();
  installIfMissing();
  await update(command);
  return packageRoot;
}

// npm runs our scripts in the package's folder, but paths on the command line mean the folder they were typed in.
const { INIT_CWD, npm_package_json, npm_lifecycle_script } = process.env;
if (INIT_CWD && npm_package_json === `${packageRoot}package.json` && npm_lifecycle_script?.includes("folio.mjs")) {
  process.chdir(INIT_CWD);
}

const root = await builtPackage().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
await import(pathToFileURL(join(root, "dist/command/folio.js")).href);
