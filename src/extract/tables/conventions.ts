import type { Market } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { currencyIn } from "./currencies.ts";
import { readStatedUnit, type StatedUnit } from "./scales.ts";

/** What a document says once for all its tables. */
export interface Conventions {
  market: Market;
  /** The currency of its accounts, when there is evidence of one. */
  currency?: string;
  /** What a bare `$` or "dollars" means in it, when there is evidence. */
  dollar?: string;
  /** Whether it writes 1.204,50. */
  decimalComma: boolean;
  /** Units that hold from a page on: "Tabular amounts are in millions unless otherwise stated". */
  standingUnits: { page: number; unit: StatedUnit }[];
  /** Whether any table's amounts are said to be in thousands or millions. */
  namesScale: boolean;
}

const COVER_PAGES = 3;
const FOREIGN_FORM = /\bform\s+(?:20-F|40-F|6-K)\b/i;
const DOLLARS = ["USD", "HKD", "SGD", "CAD", "AUD", "NZD", "TWD", "MXN"];
const OTHER_DOLLAR =
  /form\s+40-F|canad|\bpesos?\b|(?:australian|hong kong|singapore|taiwan|zealand)\s+dollar|\b(?:c|cdn|a|au|hk|s|nt|nz|r)\$/i;
/** "These statements are presented in Canadian dollars", "財務報表以港元呈列". */
const PRESENTATION =
  /(?:statements|amounts|figures|information)(?: [a-z]+){0,6} (?:are|is|been) (?:presented|expressed|stated|reported|prepared) in (.{3,45})|(?:reporting|presentation) currency(?: of the \w+)? is (.{3,40})|[报報]表[乃均]?以(.{2,8})(?:呈列|列[示报報])|\(expressed in (.{3,40})|all (?:dollar )?amounts(?: [a-z]+){0,5} in (.{3,30})/gi;
const MENTIONS_PRESENTATION =
  /(?:presented|xpressed|stated|reported|prepared)\sin\s|(?:reporting|presentation)\scurrency|表[乃均]?以|ll (?:dollar )?amounts/;

/** The currency that the notes say the statements are presented in. */
function presentationCurrency(pages: Page[]): string | undefined {
  const votes = new Map<string, number>();
  for (const { text } of pages) {
    if (!MENTIONS_PRESENTATION.test(text)) continue;
    for (const match of text.replace(/\s+/g, " ").matchAll(PRESENTATION)) {
      const currency = currencyIn(match.slice(1).find(Boolean) ?? "");
      if (currency) votes.set(currency, (votes.get(currency) ?? 0) + 1);
    }
  }
  const [first, second] = [...votes].sort((a, b) => b[1] - a[1]);
  return first && first[1] > (second?.[1] ?? 0) ? first[0] : undefined;
}

const SCALE_WORD = /in (?:thousands|millions|billions)|(?:thousands|millions) of|['’$]000|金额单位|金額單位/gi;
/** "Unless otherwise noted, amounts in tables are in millions", "除特别注明外，金额单位为人民币元". */
const HOLDS_FOR_ALL =
  /unless (?:otherwise|noted|stated|indicated|specified)|except (?:as|where|when) (?:otherwise )?(?:noted|indicated|stated|specified)|\btabular\b|\b(?:all|the) tables\b|\bin tables\b|\ball (?:dollar |currency )?(?:amounts|figures)|除.{0,8}[注註说說指][明]|[如若]无特[别殊]/i;
const NOTES_TITLE = /^notes to .{0,50}statements|^财务报表附注/im;

function standingUnits(pages: Page[]): Conventions["standingUnits"] {
  return pages.flatMap(({ text }, at) => {
    for (const { index } of text.matchAll(SCALE_WORD)) {
      const before =
        text
          .slice(Math.max(0, index - 160), index)
          .split(/\.\s|。/)
          .at(-1) ?? "";
      const after = text.slice(index, index + 160).split(/\.\s|。|(?<=[)）])\n/)[0] ?? "";
      const underNotesTitle = index < 300 && NOTES_TITLE.test(before.split("\n").slice(-3).join("\n"));
      const sentence = before.split("\n").slice(-2).join(" ") + after.replace(/\s+/g, " ");
      if (!HOLDS_FOR_ALL.test(sentence) && !underNotesTitle) continue;
      const unit = readStatedUnit(sentence);
      if (unit.exponent !== undefined) return [{ page: at + 1, unit }];
    }
    return [];
  });
}

/** Cells such as 812.400 and 1.204,50 against cells such as 812,400 and 0.71. */
function usesDecimalComma(pages: Page[]): boolean {
  let [commas, points] = [0, 0];
  for (const { text } of pages) {
    commas += text.match(/\t[(-]?(?:[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?|\d+,\d{1,2})\)?(?=\t|$)/gm)?.length ?? 0;
    points += text.match(/\t[$(-]{0,2}(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+\.\d{1,2})\)?(?=\t|$)/gm)?.length ?? 0;
    if (points > 200 && points > commas) return false;
  }
  return commas >= 4 && commas > 3 * points;
}

export function readConventions(pages: Page[], market: Market): Conventions {
  const isForeign = pages.slice(0, COVER_PAGES).some(({ text }) => FOREIGN_FORM.test(text.slice(0, 1500)));
  // Mainland issuers must report in yuan, and those who file the US domestic forms say so when they do not use dollars.
  const usual = market === "US" && !isForeign ? "USD" : undefined;
  const currency = market === "CN-A" ? "CNY" : (presentationCurrency(pages) ?? usual);
  // Any other dollar would be named somewhere. Canadian issuers alone may think theirs goes without saying.
  const knowsOneDollar = market === "US" && !currency && !pages.some(({ text }) => OTHER_DOLLAR.test(text));
  return {
    market,
    currency,
    dollar: knowsOneDollar ? "USD" : DOLLARS.find((code) => code === currency),
    decimalComma: market === "US" && usesDecimalComma(pages),
    standingUnits: standingUnits(pages),
    namesScale: pages.some(({ text }) =>
      /in (?:thousands|mill?ions|billions)|\((?:thousands|millions)|(?:thousands|millions) of (?:u\.?s\.? )?dollars[,)]|000['’]?s|['’$]000/i.test(
        text,
      ),
    ),
  };
}

/** The code that a printed currency stands for in this document. `$` and `¥` are each several currencies. */
export function settleCurrency(
  printed: string | undefined,
  { currency, dollar, market }: Conventions,
): string | undefined {
  if (printed === "$") return dollar;
  if (printed === "¥") return currency === "CNY" || currency === "JPY" ? currency : undefined;
  if (printed === "元") return currency ?? (market === "HK" ? undefined : "CNY");
  return printed === "?" ? undefined : (printed ?? currency);
}
