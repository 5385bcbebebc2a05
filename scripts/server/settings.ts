import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { refuse } from "../../src/core/refusal.ts";
import { IS_INSTALLED, PACKAGE_ROOT } from "./package.ts";

interface Rule {
  accepts(value: string): boolean;
  expected: string;
}

const token: Rule = { accepts: (value) => /^[ -~]+$/.test(value), expected: "ASCII text, which a header can carry" };
const positive: Rule = {
  accepts: (value) => /^\d*\.?\d+$/.test(value) && Number(value) > 0,
  expected: "a number above 0",
};

const RULES = {
  ACCESS_TOKEN: token,
  INGEST_TOKEN: token,
  PUBLIC_ACCESS: { accepts: (value) => /^(true|false)$/i.test(value), expected: "true or false" },
  PUBLIC_BASE_URL: {
    accepts: (value) => /^https?:\/\/[^/?#@]+\/?$/i.test(value) && URL.canParse(value),
    expected: "an origin with no path, such as https://folio.example.com",
  },
  CHART_TTL_DAYS: positive,
  LINK_SECRET: { accepts: () => true, expected: "any text" },
  DATABASE_CAPACITY_MB: positive,
} satisfies Record<string, Rule>;

export const SETTING_NAMES = Object.keys(RULES) as (keyof typeof RULES)[];
export type Settings = Partial<Record<keyof typeof RULES, string>>;

/** Refuses a bad setting before a server runs with it. A blank one counts as left out. */
export function checkSettings(settings: Settings): void {
  for (const name of SETTING_NAMES) {
    const value = settings[name]?.trim();
    if (value && !RULES[name].accepts(value))
      refuse(`${name} must be ${RULES[name].expected}.`, "Correct or unset it.");
  }
  if (settings.INGEST_TOKEN && settings.INGEST_TOKEN === settings.ACCESS_TOKEN) {
    refuse(
      "INGEST_TOKEN is the same as ACCESS_TOKEN, so every reader could change the library.",
      "Change one of them.",
    );
  }
}

/** Settings for a local server: the environment's, over those in `.dev.vars`. */
export function readSettings(): Settings {
  const path = join(IS_INSTALLED ? process.cwd() : PACKAGE_ROOT, ".dev.vars");
  const saved = existsSync(path) ? parseEnv(new TextDecoder().decode(readFileSync(path))) : {};
  const variables: Record<string, string | undefined> = { ...saved, ...process.env };
  const settings = Object.fromEntries(
    SETTING_NAMES.flatMap((name) => (variables[name] ? [[name, variables[name]]] : [])),
  );
  checkSettings(settings);
  return settings;
}
