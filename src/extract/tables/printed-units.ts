// The unit that one row, head or cell prints for itself.
import { HAN } from "../text.ts";
import { findCurrencies } from "./currencies.ts";
import type { Measure } from "./measures.ts";
import type { Amount } from "./numbers.ts";
import { firstStated, readStatedUnit, type StatedUnit } from "./scales.ts";
import type { BodyRow } from "./sections.ts";

/** "(in millions)" at the end of a label, or before its footnote marks: "Subscribers ('000):(1)". */
const LAST_BRACKET = /[(（][^()（）]*[)）](?=(?:[ :,]*(?:\((?:\d\d?|[a-z])\)|[*⁰¹²³⁴-⁹⁽⁾]))*$)/;
/** "(net of tax of $12)" names an amount, and no unit. */
const QUOTES_AN_AMOUNT = /\d[.,]?\d*[1-9]|\$ ?[1-9]/;

/** What a row's own brackets, a line of units above it or its headings' brackets say: "营业收入（万元）". */
export function unitOfRow({ label, unitHeads = [], headings }: BodyRow): StatedUnit {
  const bracketOf = (text: string): string => LAST_BRACKET.exec(text)?.[0] ?? "";
  const texts = [bracketOf(label), unitHeads[0] ?? "", ...headings.map(bracketOf).reverse()];
  const unit = firstStated(texts.filter((text) => text && !QUOTES_AN_AMOUNT.test(text)).map(readStatedUnit));
  // A currency by itself is printed among the rows only to end the scale of those above.
  unit.isCurrencyAlone = false;
  // "(Euro)" after a bond's name is not the unit of its carrying amount.
  if (unit.exponent === undefined) unit.currency = undefined;
  return unit;
}

/** A head may name the currency that a balance is held in, above the one that it is given in: "US$ / HK$'000". */
export function unitOfHead(head: string, measure: Measure | undefined, stated: StatedUnit): StatedUnit {
  const unit = readStatedUnit(head);
  const currency = findCurrencies(head).at(-1)?.value ?? unit.currency;
  if (measure) return measure === "per-share" && currency?.length === 3 ? { currency } : {};
  if (unit.exponent === undefined) return {};
  // Under "单位：人民币百万元", a column headed 美元 may be in either currency.
  const isContradicted =
    unit.isCurrencyAlone &&
    HAN.test(head) &&
    stated.currency !== undefined &&
    currency !== stated.currency &&
    currency !== "CNY" &&
    currency !== "元";
  return { ...unit, currency: isContradicted ? "?" : currency };
}

/** What is printed in the cell itself: "RMB1.2 million". */
export function unitOfAmount({ currencySign = "", suffix = "" }: Amount): StatedUnit {
  if (!suffix && (currencySign === "" || currencySign === "$")) return { currency: currencySign || undefined };
  const { currency, exponent } = readStatedUnit(`${currencySign} ${suffix}`.trim());
  return { currency, exponent: /illion|[万萬亿億千元]/.test(suffix) ? exponent : undefined };
}
