import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { IS_INSTALLED, PACKAGE_ROOT } from "./package.ts";

export const SETTING_NAMES = [
  "ACCESS_TOKEN",
  "INGEST_TOKEN",
  "PUBLIC_ACCESS",
  "PUBLIC_BASE_URL",
  "CHART_TTL_DAYS",
  "LINK_SECRET",
] as const;
export type Settings = Partial<Record<(typeof SETTING_NAMES)[number], string>>;

/** The Worker's settings among some variables. A blank one counts as left out. */
export function pickSettings(variables: Record<string, string | undefined>): Settings {
  return Object.fromEntries(SETTING_NAMES.flatMap((name) => (variables[name] ? [[name, variables[name]]] : [])));
}

/** Settings for a local server: the environment's, over those in `.dev.vars`. */
export function readSettings(): Settings {
  const path = join(IS_INSTALLED ? process.cwd() : PACKAGE_ROOT, ".dev.vars");
  const saved = existsSync(path) ? parseEnv(new TextDecoder().decode(readFileSync(path))) : {};
  return pickSettings({ ...saved, ...process.env });
}
