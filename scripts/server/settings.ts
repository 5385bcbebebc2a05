import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { checkSettings, SETTING_NAMES, type Settings } from "../../src/settings.ts";
import { IS_INSTALLED, PACKAGE_ROOT } from "./package.ts";

/** Settings for a local server: the environment's, over those in `.dev.vars`. */
export function readSettings(): Settings {
  const path = join(IS_INSTALLED ? process.cwd() : PACKAGE_ROOT, ".dev.vars");
  // TextDecoder drops the byte order mark that Windows editors write.
  const saved = existsSync(path) ? parseEnv(new TextDecoder().decode(readFileSync(path))) : {};
  const variables: Record<string, string | undefined> = { ...saved, ...process.env };
  const settings = Object.fromEntries(
    SETTING_NAMES.flatMap((name) => (variables[name] ? [[name, variables[name]]] : [])),
  );
  checkSettings(settings);
  return settings;
}
