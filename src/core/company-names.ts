import { type Company, type CompanyName, NAME_KINDS } from "./company.ts";
import { fold, hasChinese } from "./fold.ts";
import { takesCode } from "./issuers.ts";

export type Script = "latin" | "chinese";

/** A query of digits alone has no script, and so takes the company's own. */
export function scriptOf(text: string): Script | undefined {
  if (hasChinese(text)) return "chinese";
  return /[a-z]/.test(fold(text).replace(/^(sh|sz|bj|hk)\W?\d+$|\d\.[a-z]{2}$/, "")) ? "latin" : undefined;
}

/** ", Inc.", " Co., Ltd.", the SEC's " /DE/", 股份有限公司 */
const LEGAL_SUFFIX =
  /(?:[\s,，.]+(?:inc|incorporated|corp|corporation|co|company|ltd|limited|plc|llc|l\.?p|n\.?v|s\.?a|ag|se)\.?|\s*[/\\][a-z ]{2,8}[/\\]?|(?:股份)?有限(?:责任|責任)?公司)$/i;

/** "Ping An Bank Co., Ltd." is "Ping An Bank". */
export function withoutLegalSuffix(name: string): string {
  const shorter = name.replace(LEGAL_SUFFIX, "").replace(/[\s,&]+$/, "");
  return shorter === name || shorter === "" ? name : withoutLegalSuffix(shorter);
}

/** Exchanges pad short Chinese names with spaces and full-width letters. */
function tidy(name: string): string {
  const narrow = name.replace(/[Ａ-Ｚａ-ｚ０-９＊]/g, (letter) => letter.normalize("NFKC"));
  return narrow.replace(/\s+/g, hasChinese(name) && !/[a-z]{3}/i.test(narrow) ? "" : " ").trim();
}

/** The short name in the wanted script when one is known; otherwise in the market's own. */
export function displayName(
  { names, market, stockCode }: Pick<Company, "names" | "market" | "stockCode">,
  script?: Script,
): string {
  const wantsChinese = (script ?? (market === "CN-A" ? "chinese" : "latin")) === "chinese";
  const shown = NAME_KINDS.slice(0, 3).flatMap((kind) => names.filter((name) => name.kind === kind));
  const best = shown.find(({ name }) => hasChinese(name) === wantsChinese) ?? shown[0];
  return best ? withoutLegalSuffix(tidy(best.name)) : stockCode;
}

const sameName = (a: CompanyName, b: CompanyName): boolean => a.name === b.name && a.kind === b.kind;

/**
 * Adds what a record knows. A name not seen before goes first, so a renamed company shows its new name while
 * loading the same lists again changes nothing.
 */
export function mergeCompany(known: Company | undefined, record: Company): Company {
  const knownNames = known?.names ?? [];
  const added = record.names.filter(
    (name, index) =>
      !knownNames.some((other) => sameName(name, other)) &&
      record.names.findIndex((other) => sameName(name, other)) === index,
  );
  const tie = record.issuerId && (!known?.issuerId || takesCode(record, known)) ? record : known;
  return {
    market: record.market,
    stockCode: record.stockCode,
    names: [...added, ...knownNames],
    listingDate: record.listingDate ?? known?.listingDate,
    issuerId: tie?.issuerId,
    industry: record.industry ?? known?.industry,
    region: record.region ?? known?.region,
    seenOn: tie?.seenOn,
  };
}
