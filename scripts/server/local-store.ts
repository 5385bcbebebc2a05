import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import { refuse } from "../../src/core/refusal.ts";
import { IS_INSTALLED, PACKAGE_ROOT } from "./package.ts";

export const MAX_DATABASES = 40;

/** Where the runtime keeps D1, R2 and KV within a store, as `wrangler dev --persist-to` does. */
export const STATE_FOLDER = "v3";

/** Where Folio keeps what it writes, unless told otherwise: `.folio` in a checkout, else the user's data folder. */
export function homeDir(): string {
  return IS_INSTALLED ? envPaths("folio", { suffix: "" }).data : join(PACKAGE_ROOT, ".folio");
}

export function resolveDataDir(given?: string): string {
  const dataDir = resolve(given || process.env.FOLIO_DATA || homeDir());
  if (statSync(dataDir, { throwIfNoEntry: false })?.isFile()) {
    refuse(
      `${dataDir} is a file, and a store is a folder.`,
      "Give --data a folder. An export is read by `folio import`.",
    );
  }
  return dataDir;
}

/** Whether a server has ever run on this folder. */
export function isStore(dataDir: string): boolean {
  return existsSync(join(dataDir, STATE_FOLDER));
}

/** `DB`, `DB_2`, `DB_3` and so on. */
export function databaseBindings(count: number): string[] {
  return Array.from({ length: count }, (_, index) => (index === 0 ? "DB" : `DB_${index + 1}`));
}

/** The store's database ids by binding. It remembers every database it has had, since any may hold reports. */
export function rememberDatabases(
  dataDir: string,
  configured: Record<string, { id: string }>,
  count = 1,
): Record<string, string> {
  const path = join(dataDir, "databases.json");
  const saved = existsSync(path) ? readFileSync(path, "utf8") : "{}";
  const databases = {
    ...Object.fromEntries(databaseBindings(count).map((binding) => [binding, `folio-local-${binding}`])),
    ...Object.fromEntries(Object.entries(configured).map(([binding, { id }]) => [binding, id])),
    ...JSON.parse(saved),
  };
  if (JSON.stringify(databases) === saved) return databases;
  writeFileSync(`${path}.draft`, JSON.stringify(databases));
  renameSync(`${path}.draft`, path);
  return databases;
}
