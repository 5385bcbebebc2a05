// A package that is installed from a git URL has no built code. An install script cannot make it: npm leaves a broken
// link when it installs such a package globally, and some users turn scripts off. So it is built on first use.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { cp } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { run } from "./run.mjs";
import { fingerprint, inPackage, packageRoot, sha256 } from "./step.mjs";

const SOURCES = ["package.json", "schema.sql", "tsconfig.json", "wrangler.toml", "scripts", "src"];
/** Under node_modules, so that the copy too knows that it is an installed package. */
const COPY = "node_modules/folio-mcp";

function sourceFiles() {
  const inFolders = ["scripts", "src"].flatMap((folder) =>
    readdirSync(inPackage(folder), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name).slice(packageRoot.length)),
  );
  return ["package.json", "schema.sql", "wrangler.toml", ...inFolders.sort()];
}

/** Replaces the libraries that the build needed with links to those that the installed package has. */
function linkDependencies(copy) {
  rmSync(join(copy, "node_modules"), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(inPackage("package.json"), "utf8"));
  for (const name of Object.keys(dependencies)) {
    const candidates = createRequire(import.meta.url)
      .resolve.paths(name)
      .map((folder) => join(folder, name));
    const link = join(copy, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(candidates.find(existsSync), link, "junction");
  }
}

async function buildCopy(folder) {
  console.error("Building Folio for its first use, with libraries from the npm registry...");
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    const copy = join(draft, COPY);
    // Not the synchronous copy, which on Windows crashes Node 22 and 24 at a path such as C:\Users\张三.
    for (const path of SOURCES) await cp(inPackage(path), join(copy, path), { recursive: true });
    run("npm install --include=dev --global=false --ignore-scripts --no-audit --no-fund --loglevel=error", copy);
    run(`"${process.execPath}" scripts/build/main.mjs`, copy);
    linkDependencies(copy);
    // Another command may have built the same sources meanwhile.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** The root of a built copy of this package, in the user's cache folder. Nothing is written inside the installation. */
export async function cachedCopy() {
  const { default: envPaths } = await import("env-paths");
  const name = sha256(packageRoot + fingerprint(sourceFiles())).slice(0, 16);
  const folder = join(envPaths("folio", { suffix: "" }).cache, "builds", name);
  if (!existsSync(folder)) await buildCopy(folder);
  return join(folder, COPY);
}
