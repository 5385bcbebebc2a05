// Every setting of a server, and the only place where one is parsed. docs/deploying.md describes each.
import { z } from "zod";
import { type CompanyKey, parseMarket, parseStockCode } from "./core/identifiers.ts";
import { quote, refuse } from "./core/refusal.ts";

const MAX_TTL_DAYS = 36_500;
/** `30` or `0.5`, but not `1e9` or `30 days`. */
const PLAIN_NUMBER = /^\d*\.?\d+$/;
/** `https://folio.example.com`, with no path, query or password. */
const BARE_ORIGIN = /^https?:\/\/[^/?#@]+\/?$/i;
const PRINTABLE_ASCII = /^[ -~]+$/;

/** `US:AAPL`. */
function parseCompany(text: string): CompanyKey | undefined {
  const [prefix = "", code = "", ...rest] = text.split(":");
  const market = parseMarket(prefix);
  const stockCode = market && rest.length === 0 && parseStockCode(code, market);
  return stockCode ? { market, stockCode } : undefined;
}

/** Items between commas or spaces, each of which `parse` must recognise. */
function listOf<Item>(parse: (text: string) => Item | undefined): z.ZodType<Item[]> {
  return z
    .string()
    .transform((text) => (text.match(/[^\s,]+/g) ?? []).map(parse))
    .pipe(z.array(z.custom<Item>((item) => item !== undefined)));
}

const token = z.string().regex(PRINTABLE_ASCII).optional().describe("ASCII text, which a header can carry");
const flag = z.stringbool({ truthy: ["true"], falsy: ["false"] });
const number = z.string().regex(PLAIN_NUMBER).transform(Number);
const webAddress = z.url({ protocol: /^https?$/ });
const sourceOrigin = webAddress.optional().describe("a web address, such as https://mirror.example.com");

/** Each description completes the sentence "It must be ...". */
const SETTINGS = {
  ACCESS_TOKEN: token,
  INGEST_TOKEN: token,
  LINK_SECRET: z.string().optional().describe("any text"),
  PUBLIC_ACCESS: flag.default(false).describe("true or false"),
  PUBLIC_BASE_URL: webAddress
    .regex(BARE_ORIGIN)
    .transform((url) => new URL(url).origin)
    .optional()
    .describe("an origin with no path or password, such as https://folio.example.com"),
  CHART_TTL_DAYS: number
    .pipe(z.number().positive().max(MAX_TTL_DAYS))
    .optional()
    .describe(`a number of days above 0 and up to ${MAX_TTL_DAYS}, such as 30`),
  DATABASE_CAPACITY_MB: number
    .pipe(z.number().positive())
    .default(9000)
    .describe("a number of megabytes above 0, such as 450"),
  SOURCE_LINKS: flag.default(true).describe("true or false"),
  LOAD_ON_REQUEST: listOf(parseMarket).default([]).describe("a list of the markets CN-A, HK and US, such as US,CN-A"),
  LOADS_PER_DAY: number.pipe(z.int()).default(50).describe("a whole number, such as 50"),
  WATCHLIST: listOf(parseCompany).default([]).describe("a list of companies, such as US:AAPL,CN-A:600519"),
  SEC_CONTACT: z.string().optional().describe("your name and e-mail address"),
  FOLIO_SOURCES_ORIGIN: sourceOrigin,
  FOLIO_SEC_ORIGIN: sourceOrigin,
  FOLIO_SEC_DATA_ORIGIN: sourceOrigin,
  FOLIO_CNINFO_ORIGIN: sourceOrigin,
  FOLIO_CNINFO_FILES_ORIGIN: sourceOrigin,
  FOLIO_SSE_ORIGIN: sourceOrigin,
  FOLIO_SZSE_ORIGIN: sourceOrigin,
  FOLIO_BSE_ORIGIN: sourceOrigin,
  FOLIO_HKEXNEWS_ORIGIN: sourceOrigin,
  FOLIO_HKEX_ORIGIN: sourceOrigin,
};

export type SettingName = keyof typeof SETTINGS;
/** Settings as the operator wrote them. */
export type Settings = Partial<Record<SettingName, string>>;
type Parsed<Name extends SettingName> = z.output<(typeof SETTINGS)[Name]>;

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];
export const SECRET_NAMES = ["ACCESS_TOKEN", "INGEST_TOKEN", "LINK_SECRET"] as const;

export function isSecret(name: string): boolean {
  return SECRET_NAMES.some((secret) => secret === name);
}

/** A blank setting counts as left out. wrangler.toml may give a number or a boolean in place of text. */
function textOf(settings: Settings, name: SettingName): string | undefined {
  const text = String(settings[name] ?? "");
  // Existing links were signed with the secret exactly as it was written.
  return (name === "LINK_SECRET" ? text : text.trim()) || undefined;
}

/**
 * A setting's value, or its default. A bad value is refused by name, and only where it is needed.
 *
 * @example
 * readSetting({ LOAD_ON_REQUEST: "us, cn-a" }, "LOAD_ON_REQUEST"); // ["US", "CN-A"]
 */
export function readSetting<Name extends SettingName>(settings: Settings, name: Name): Parsed<Name> {
  const text = textOf(settings, name);
  const parsed = SETTINGS[name].safeParse(text);
  if (parsed.success) return parsed.data as Parsed<Name>;
  // Any caller may see this message, so it shows no secret, and no password inside an address.
  const shown = isSecret(name) ? "not valid" : quote(text?.replace(/\/\/.*@/, "//"));
  return refuse(
    `The server's ${name} setting is ${shown}. ${name} must be ${SETTINGS[name].description}.`,
    "The operator must correct it, or unset it.",
  );
}

/** Refuses bad settings before a server runs with them. */
export function checkSettings(settings: Settings): void {
  for (const name of SETTING_NAMES) readSetting(settings, name);
  const ingestToken = readSetting(settings, "INGEST_TOKEN");
  if (ingestToken && ingestToken === readSetting(settings, "ACCESS_TOKEN")) {
    refuse(
      "INGEST_TOKEN is the same as ACCESS_TOKEN, so every reader could change the library.",
      "Change one of them.",
    );
  }
}
