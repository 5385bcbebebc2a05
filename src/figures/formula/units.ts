import type { Operator } from "./expression.ts";

/** What a value measures, as powers. An amount per share has `money` 1 and `count` -1; a ratio has neither. */
export interface Unit {
  money: number;
  count: number;
  /** The power of ten that a formula's own numbers have scaled it by. A ratio scaled by 2 is in percent. */
  scale: number;
  /** Of the amounts that went in. A ratio keeps it, so that two currencies never meet in one formula. */
  currency?: string;
  /** What is counted: "shares" or "pages". */
  counted?: string;
  /** A number of the formula itself, which takes the unit of whatever it is added to. */
  isConstant?: boolean;
}

const NONE: Unit = { money: 0, count: 0, scale: 0 };
export const PAGES: Unit = { ...NONE, count: 1, counted: "pages" };

const SCALE_WORDS: Record<number, string> = { 3: "thousand", 4: "万", 6: "million", 8: "亿", 9: "billion" };

/** The unit of a stored figure, whose `currency` is a code such as USD, or else a word such as `shares`. */
export function printedUnit(currency: string, isPerShare: boolean): Unit {
  const code = /^[A-Z]{3}(?=$|\/share$)/.exec(currency)?.[0];
  if (code && (isPerShare || code !== currency))
    return { ...NONE, money: 1, count: -1, currency: code, counted: "shares" };
  if (code) return { money: 1, count: 0, scale: 0, currency: code };
  if (currency === "%") return { ...NONE, scale: 2 };
  return currency ? { ...NONE, count: 1, counted: currency } : NONE;
}

/** Multiplying by 100 or dividing by a million changes a unit. Dividing a sum by 3 or by 10 does not. */
export function constantUnit(value: number): Unit {
  const power = Math.log10(value);
  return { ...NONE, scale: Number.isInteger(power) && Math.abs(power) >= 2 ? power : 0, isConstant: true };
}

/** "USD", "USD/share", "USD million", "shares" or "%". A plain ratio has none. */
export function unitName({ money, count, scale, currency, counted }: Unit): string | undefined {
  if (money === 0 && count === 0) return scale === 2 ? "%" : undefined;
  const scaled = (name?: string): string | undefined => (SCALE_WORDS[-scale] ? `${name} ${SCALE_WORDS[-scale]}` : name);
  if (money === 1 && count === 0) return scaled(currency);
  if (money === 1 && count === -1 && counted === "shares") return `${currency}/share`;
  return money === 0 && count === 1 ? scaled(counted) : undefined;
}

/** The currency of a value that is in whole units of one. */
export function currencyOf(unit: Unit): string | undefined {
  return unit.money === 1 && !SCALE_WORDS[-unit.scale] ? unit.currency : undefined;
}

/** Why two values cannot be added or compared, if they cannot. */
export function unitClash(left: Unit, right: Unit): string | undefined {
  if (left.isConstant || right.isConstant) return undefined;
  const isSameKind = left.money === right.money && left.count === right.count;
  const hasScaleWord = SCALE_WORDS[-left.scale] !== undefined || SCALE_WORDS[-right.scale] !== undefined;
  if (isSameKind && (left.scale === right.scale || !hasScaleWord)) return undefined;
  const name = (unit: Unit): string => unitName(unit) ?? "a plain number";
  return `It sets ${name(left)} against ${name(right)}, which are different units.`;
}

export function currencyClash(left: Unit, right: Unit): string | undefined {
  if (!left.currency || !right.currency || left.currency === right.currency) return undefined;
  return `Its inputs are in ${left.currency} and ${right.currency}.`;
}

/** The unit of `left operator right`, where `exponent` is the right side's value. */
export function combineUnits(left: Unit, operator: Operator, right: Unit, exponent: number): Unit {
  const isConstant = left.isConstant && right.isConstant;
  if (operator === "+" || operator === "-") {
    if (isConstant) return { ...NONE, isConstant };
    if (left.isConstant) return right;
    return right.isConstant || left.scale === right.scale ? left : { ...left, scale: 0 };
  }
  const powerOf = (a: number, b: number): number => {
    if (operator === "^") return a * exponent;
    return operator === "*" ? a + b : a - b;
  };

  return {
    money: powerOf(left.money, right.money),
    count: powerOf(left.count, right.count),
    scale: powerOf(left.scale, right.scale),
    currency: left.currency ?? right.currency,
    counted: left.counted ?? right.counted,
    isConstant,
  };
}
