import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { refuse } from "../../src/refusal.ts";
import { IS_INSTALLED, PACKAGE_ROOT, QUIET_WRANGLER, WRANGLER } from "./package.ts";

const BUNDLES = join(PACKAGE_ROOT, "dist/worker");
const INPUTS = ["schema.sql", "wrangler.toml", "package.json", "scripts/build-viewer.mjs"];

function hashSources(): string {
  const sources = readdirSync(join(PACKAGE_ROOT, "src"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const path of [...INPUTS.map((input) => join(PACKAGE_ROOT, input)).filter(existsSync), ...sources.sort()]) {
    hash.update(readFileSync(path));
  }
  return hash.digest("hex").slice(0, 16);
}

function listBundles(): string[] {
  return existsSync(BUNDLES) ? readdirSync(BUNDLES).map((name) => join(BUNDLES, name)) : [];
}

async function build(bundle: string): Promise<void> {
  const { execaNode } = await import("execa");
  mkdirSync(BUNDLES, { recursive: true });
  const draft = mkdtempSync(`${BUNDLES}-draft-`);
  try {
    const options = { cwd: PACKAGE_ROOT, env: QUIET_WRANGLER, nodeOptions: [], all: true, reject: false } as const;
    const { failed, all } = await execaNode(WRANGLER, ["deploy", "--dry-run", "--outdir", draft], options);
    if (failed) refuse(`The Worker does not build:\n${all}\n`, "Mend the source and run the command again.");
    rmSync(join(draft, "README.md"), { force: true });
    // Another command may have built the same sources meanwhile.
    if (!existsSync(bundle)) renameSync(draft, bundle);
    for (const old of listBundles()) if (old !== bundle) rmSync(old, { recursive: true, force: true });
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * The folder of the Worker as wrangler bundles it: index.js and its text modules. Tests, the local server and
 * deployments all run this one bundle. A checkout rebuilds it when a source has changed; a package ships it.
 */
export async function workerBundle(): Promise<string> {
  if (IS_INSTALLED) {
    return (
      listBundles()[0] ??
      refuse("This copy of Folio was installed without its build.", "Install it again without --ignore-scripts.")
    );
  }
  const bundle = join(BUNDLES, hashSources());
  if (!existsSync(bundle)) await build(bundle);
  return bundle;
}
