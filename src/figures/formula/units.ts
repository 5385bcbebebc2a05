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

/** Every unit has every field, since objects of one shape keep a screen of thousands of companies fast. */
function unit(
  money: number,
  count: number,
  scale: number,
  currency?: string,
  counted?: string,
  isConstant = false,
): Unit {
  return { money, count, scale, currency, counted, isConstant };
}

export const PAGES = unit(0, 1, 0, undefined, "pages");

const SCALE_WORDS: Record<number, string> = {
  3: "thousand",
  4: "万",
  6: "million",
  8: "亿",
  9: "billion",
  12: "trillion",
};

/**
 * The scale of a value that was divided by a thousand or more: "million", or "× 1e7" where there is no word. One that
 * was multiplied by 100, as an amount times a percentage is, counts hundredths.
 */
function scaleName(scale: number): string | undefined {
  if (scale === 2) return "× 0.01";
  return scale <= -3 ? (SCALE_WORDS[-scale] ?? `× 1e${-scale}`) : undefined;
}

const CURRENCY_CODE = /^[A-Z]{3}$/;

/** By currency code. Nearly every figure is such an amount, and they share its unit. */
const AMOUNT_UNITS = new Map<string, Unit>();

/** The unit of a stored figure, whose `currency` is a code such as USD, or else `USD/share` or a word such as `shares`. */
export function printedUnit(printed: string, isPerShare: boolean): Unit {
  const known = isPerShare ? undefined : AMOUNT_UNITS.get(printed);
  if (known) return known;
  const currency = printed.endsWith("/share") ? printed.slice(0, 3) : printed;
  if (CURRENCY_CODE.test(currency)) {
    if (isPerShare || currency !== printed) return unit(1, -1, 0, currency, "shares");
    const amount = unit(1, 0, 0, currency);
    AMOUNT_UNITS.set(currency, amount);
    return amount;
  }
  if (printed === "%") return unit(0, 0, 2);
  return printed ? unit(0, 1, 0, undefined, printed) : unit(0, 0, 0);
}

/** Multiplying by 100 or dividing by a million changes a unit. Dividing a sum by 3 or by 10 does not. */
export function constantUnit(value: number): Unit {
  const power = Math.log10(value);
  const scale = Number.isInteger(power) && Math.abs(power) >= 2 ? power : 0;
  return unit(0, 0, scale, undefined, undefined, true);
}

/** "USD", "USD/share", "USD million", "shares" or "%". A plain ratio has none. */
export function unitName({ money, count, scale, currency, counted }: Unit): string | undefined {
  if (money === 0 && count === 0) return scale === 2 ? "%" : undefined;
  const scaled = (name?: string): string | undefined => (scaleName(scale) ? `${name} ${scaleName(scale)}` : name);
  if (money === 1 && count === 0) return scaled(currency);
  if (money === 1 && count === -1 && counted === "shares") return `${currency}/share`;
  return money === 0 && count === 1 ? scaled(counted) : undefined;
}

/** The currency of a value that is in whole units of one. */
export function currencyOf({ money, scale, currency }: Unit): string | undefined {
  return money === 1 && !scaleName(scale) ? currency : undefined;
}

/** Whether two values measure the same kind of thing, in whichever currency. */
export const isSameKind = (left: Unit, right: Unit): boolean =>
  left.money === right.money && left.count === right.count;

/** Why two values cannot be added or compared, if they cannot. */
export function unitClash(left: Unit, right: Unit): string | undefined {
  if (left.isConstant || right.isConstant) return undefined;
  // Only a scale that changes the unit's name is a clash: "revenue / 1M" against revenue, or a percentage against a
  // plain ratio, but not "revenue * 0.01".
  if (isSameKind(left, right) && scaleName(left.scale) === scaleName(right.scale)) return undefined;
  const name = (side: Unit): string => unitName(side) ?? "a plain number";
  return `It sets ${name(left)} against ${name(right)}, which are different units.`;
}

export function currencyClash(left: Unit, right: Unit): string | undefined {
  if (!left.currency || !right.currency || left.currency === right.currency) return undefined;
  return `Its inputs are in ${left.currency} and ${right.currency}.`;
}

function powerOf(left: number, operator: Operator, right: number, exponent: number): number {
  if (operator === "^") return left * exponent;
  return operator === "*" ? left + right : left - right;
}

/** The unit of `left operator right`, where `exponent` is the right side's value. */
export function combineUnits(left: Unit, operator: Operator, right: Unit, exponent: number): Unit {
  const isConstant = left.isConstant && right.isConstant;
  if (operator === "+" || operator === "-") {
    if (isConstant) return constantUnit(1);
    if (left.isConstant) return right;
    return right.isConstant || left.scale === right.scale ? left : { ...left, scale: 0 };
  }
  return unit(
    powerOf(left.money, operator, right.money, exponent),
    powerOf(left.count, operator, right.count, exponent),
    powerOf(left.scale, operator, right.scale, exponent),
    left.currency ?? right.currency,
    left.counted ?? right.counted,
    isConstant,
  );
}
