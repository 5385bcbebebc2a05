import type { Market, ReportKey } from "../../core/identifiers.ts";
import { STATEMENT_KINDS } from "../../core/table.ts";
import type { Line } from "../lines.ts";
import type { Statements } from "../outline/statements.ts";
import { readTable, type Table } from "../tables/table.ts";
import { currencyIn } from "../tables/units.ts";
import type { Tables } from "./from-rows.ts";

/** Hong Kong's issuers report in too many currencies for any to be assumed. */
const USUAL_CURRENCY: Partial<Record<Market, string>> = { "CN-A": "CNY", US: "USD" };
const PRESENTATION =
  /(?:statements are|amounts are|figures are) (?:presented|expressed|stated) in (.{3,50})|(?:reporting|presentation) currency (?:of the \w+ )?is (.{3,40})|[报報]表[乃均]?以(.{2,8})(?:呈列|列[示报報])/i;
const PAGES_OF_POLICIES = 12;

/** The currency that the first notes say the statements are presented in. */
function presentationCurrency(lines: Line[], from: number): string | undefined {
  const policies = lines.filter(({ page }) => page >= from && page <= from + PAGES_OF_POLICIES);
  const phrase = PRESENTATION.exec(policies.map(({ text }) => text).join(" "))
    ?.slice(1)
    .find(Boolean);
  return phrase && currencyIn(phrase);
}

function shared<T>(values: (T | undefined)[]): T | undefined {
  const distinct = new Set(values.filter((value) => value !== undefined));
  return distinct.size === 1 ? [...distinct][0] : undefined;
}

/** The statements as tables. One that states no unit or currency takes what the others agree on. */
export function readTables(statements: Statements, lines: Line[], key: ReportKey): Tables {
  const tables: Tables = {};
  for (const kind of STATEMENT_KINDS) {
    const section = statements[kind];
    if (section && kind !== "changes_in_equity") tables[kind] = readTable(section, key);
  }
  const all: Table[] = Object.values(tables);
  // A small US issuer that counts in whole dollars says nothing of units.
  const mentionsScale = ({ page, text }: Line): boolean =>
    all.some((table) => table.page === page) && /thousand|mill?ion|000'?s/i.test(text);
  const silent =
    key.market === "US" && all.every((table) => table.exponent === undefined) && !lines.some(mentionsScale);
  const exponent = silent ? 0 : shared(all.map((table) => table.exponent));
  const currency =
    shared(all.map((table) => table.currency)) ??
    presentationCurrency(lines, Math.min(...all.map(({ page }) => page))) ??
    USUAL_CURRENCY[key.market];
  for (const table of all) {
    table.exponent ??= exponent;
    table.currency ??= currency;
    if (table.exponent === undefined) table.problem ??= "it does not say what unit its amounts are in";
    if (table.currency === undefined) table.problem ??= "it does not say what currency its amounts are in";
    if (table.problem) table.lines = [];
  }
  return tables;
}
