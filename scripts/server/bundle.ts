// The Worker is built on first use and not by an install script: npm cannot install a package with one globally from
// a git URL, and some users turn scripts off.
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { refuse } from "../../src/core/refusal.ts";
import { IS_INSTALLED, PACKAGE_ROOT, QUIET_WRANGLER, WRANGLER } from "./package.ts";

const BUNDLES = join(IS_INSTALLED ? envPaths("folio", { suffix: "" }).cache : join(PACKAGE_ROOT, "dist"), "worker");
const INPUTS = ["schema.sql", "wrangler.toml", "package.json", "tsconfig.json", "scripts/build-viewer.mjs"];

function hashSources(): string {
  const sources = readdirSync(join(PACKAGE_ROOT, "src"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const path of [...INPUTS.map((input) => join(PACKAGE_ROOT, input)), ...sources.sort()]) {
    hash.update(readFileSync(path));
  }
  return hash.digest("hex").slice(0, 16);
}

/** A build writes beside its sources. The copy finds the libraries that lie within the package, then those beside it. */
function copyPackage(draft: string): string {
  const copy = join(draft, "package");
  for (const path of ["src", ...INPUTS]) cpSync(join(PACKAGE_ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  symlinkSync(dirname(PACKAGE_ROOT), join(draft, "node_modules"), "junction");
  return copy;
}

async function build(bundle: string): Promise<void> {
  const { execaNode } = await import("execa");
  if (process.stderr.isTTY) console.error("Building the Worker...");
  mkdirSync(BUNDLES, { recursive: true });
  const draft = mkdtempSync(`${BUNDLES}-draft-`);
  const built = join(draft, "built");
  try {
    const { failed, all } = await execaNode(WRANGLER, ["deploy", "--dry-run", "--outdir", built], {
      cwd: IS_INSTALLED ? copyPackage(draft) : PACKAGE_ROOT,
      env: { ...QUIET_WRANGLER, WRANGLER_CACHE_DIR: join(draft, "cache") },
      nodeOptions: [],
      all: true,
      reject: false,
    });
    if (failed) refuse(`The Worker does not build:\n${all}\n`, "Mend that and run the command again.");
    rmSync(join(built, "README.md"), { force: true });
    // Another command may have built the same sources meanwhile.
    if (!existsSync(bundle)) renameSync(built, bundle);
    for (const old of readdirSync(BUNDLES).map((name) => join(BUNDLES, name))) {
      if (old !== bundle) rmSync(old, { recursive: true, force: true });
    }
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * The folder of the Worker as wrangler bundles it: index.js and its text modules. Tests, the local server and
 * deployments all run this one bundle, which is rebuilt when a source has changed.
 */
export async function workerBundle(): Promise<string> {
  const bundle = join(BUNDLES, hashSources());
  if (!existsSync(bundle)) await build(bundle);
  return bundle;
}
