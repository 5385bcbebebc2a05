// Finding a document's company among those that the library knows.
import type { Company } from "../../core/company.ts";
import { withoutLegalSuffix } from "../../core/company-names.ts";
import { fold } from "../../core/fold.ts";
import type { Market } from "../../core/identifiers.ts";
import { currentCodeFirst } from "../../core/issuers.ts";

const ABBREVIATIONS: Record<string, string> = {
  corporation: "corp",
  company: "co",
  incorporated: "inc",
  limited: "ltd",
  and: "",
  the: "",
};

/** One spelling for "The Example Company, Inc." and "EXAMPLE CO INC". */
const nameKey = (name: string): string =>
  fold(name)
    .replace(/\b(?:corporation|company|incorporated|limited|and|the)\b/g, (word) => ABBREVIATIONS[word] ?? word)
    .replace(/[^\p{L}\d]/gu, "");

const indexes = new WeakMap<Company[], Map<string, Company[]>>();

/** Each company under its whole names, and under those names without their legal suffixes. */
function indexByName(companies: Company[]): Map<string, Company[]> {
  const known = indexes.get(companies);
  if (known) return known;
  const index = new Map<string, Company[]>();
  for (const company of companies) {
    const names = company.names.filter(({ kind }) => kind !== "initials").map(({ name }) => name);
    for (const key of new Set([...names, ...names.map(withoutLegalSuffix)].map(nameKey))) {
      index.set(key, [...(index.get(key) ?? []), company]);
    }
  }
  indexes.set(companies, index);
  return index;
}

/**
 * The codes of the one issuer that has this name, the present one first; none when the name means several.
 * "Example" finds "Example Corp", but "Example LLC" does not: that is another registrant.
 */
export function companiesNamed(companies: Company[], name: string | undefined, market?: Market): Company[] {
  if (!name) return [];
  const index = indexByName(companies);
  const inMarket = (key: string): Company[] =>
    (index.get(key) ?? []).filter((each) => !market || each.market === market);
  let found = inMarket(nameKey(name));
  if (found.length === 0) {
    // Hong Kong's list has only short names: EXAMPLE HOLDINGS for Example Holdings Limited.
    const bare = nameKey(withoutLegalSuffix(name));
    found = inMarket(bare).filter(
      ({ market, names }) => market !== "US" && names.some((own) => nameKey(own.name) === bare),
    );
  }
  const issuers = new Set(found.map((company) => `${company.market} ${company.issuerId ?? company.stockCode}`));
  return issuers.size === 1 ? currentCodeFirst(found) : [];
}
