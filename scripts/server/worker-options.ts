import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import type { ModuleDefinition, WorkerOptions } from "miniflare";
import { PACKAGE_ROOT } from "./package.ts";

/** What wrangler made of wrangler.toml at build time, as far as we look inside it. */
interface SavedOptions {
  name: string;
  modulesRules: { type: ModuleDefinition["type"]; include: string[] }[];
  bindings: Record<string, string>;
  d1Databases: Record<string, { id: string }>;
  assets?: { directory: string };
}

export type BuiltWorkerOptions = WorkerOptions & SavedOptions & { modules: ModuleDefinition[] };

/** Miniflare's options for the bundled Worker, with every binding that wrangler.toml declares. */
export function workerOptions(bundle: string): BuiltWorkerOptions {
  const saved: SavedOptions = JSON.parse(readFileSync(join(PACKAGE_ROOT, "dist/runtime-options.json"), "utf8"));
  // Listing the modules spares Miniflare parsing the whole bundle to find them.
  const imported = readdirSync(bundle).flatMap((name) => {
    const rule = saved.modulesRules.find(({ include }) => include.some((glob) => extname(glob) === extname(name)));
    return rule ? [{ type: rule.type, path: join(bundle, name) }] : [];
  });
  return {
    ...saved,
    // The Worker sees every request first in any case, and a route spares each one the way through the assets router.
    routes: ["*/*"],
    modulesRoot: bundle,
    modules: [{ type: "ESModule", path: join(bundle, "index.js") }, ...imported],
    assets: saved.assets && { ...saved.assets, directory: join(PACKAGE_ROOT, saved.assets.directory) },
  };
}
