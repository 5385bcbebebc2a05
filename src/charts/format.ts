import type { Dataset, Language } from "./model.ts";
import { axisUnit, bracketedUnit, parseUnit } from "./unit.ts";

type Scale = [size: number, suffix: string];

const SCALES: Record<Language, Scale[]> = {
  en: [
    [1e12, "T"],
    [1e9, "B"],
    [1e6, "M"],
    [1e3, "K"],
  ],
  zh: [
    [1e12, "万亿"],
    [1e8, "亿"],
    [1e4, "万"],
  ],
};

/** Every digit of a number, in groups of three: 168,838,102,514.79. */
export function exactNumber(value: number): string {
  return String(value).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
}

/** Drops the binary noise of a computed number: 0.1 + 0.2 gives 0.3. */
export function tidy(value: number, digits = 15): number {
  return Number(value.toPrecision(digits));
}

/** A number to `digits` significant digits, with the suffix that suits `magnitude`. */
function withSuffix(value: number, magnitude: number, language: Language, digits: number): string {
  if (value === 0) return "0";
  if (magnitude >= 1e16) return tidy(value, digits).toExponential();
  const [size, suffix] = (magnitude >= 1e4 && SCALES[language].find(([least]) => magnitude >= least)) || [1, ""];
  const figure = value / size;
  return exactNumber(tidy(figure, Math.abs(figure) >= 1000 ? Math.max(digits, 4) : digits)) + suffix;
}

type Formatter = (value: number) => string;

/** Numbers in a unit that has a scale of its own are never shortened again: 391,035 million is not "391K". */
function hasScale(unit: string | undefined): boolean {
  return (parseUnit(unit ?? "", true)?.scale ?? 1) > 1;
}

/**
 * The unit that decides how numbers are rounded. Beside a series with no unit, "Revenue (USD million)" has none either,
 * but its numbers must still not be shortened.
 */
export function roundingUnit({ series }: Dataset, unit: string | undefined): string | undefined {
  return unit ?? series.map(({ name }) => bracketedUnit(name)?.unit.text).find(hasScale);
}

/** Rounded labels for marks: 169B, or 1,688亿. */
export function shortNumbers(language: Language, unit?: string): Formatter {
  const shortened: Formatter = (value) => {
    const magnitude = Math.abs(value);
    return withSuffix(value, tidy(magnitude, 4), language, magnitude < 1e4 && magnitude >= 10 ? 4 : 3);
  };
  if (unit === "%") return (value) => `${shortened(value)}%`;
  if (!hasScale(unit)) return shortened;
  return (value) =>
    Math.abs(value) >= 1000 && Math.abs(value) < 1e16 ? exactNumber(Number(value.toFixed(0))) : shortened(value);
}

/** Labels for an axis. Ticks share the suffix of its largest value, until zooming leaves that far behind. */
export function tickNumbers(largest: number, language: Language, unit?: string): Formatter {
  if (hasScale(unit) && largest < 1e16) return (value) => exactNumber(tidy(value, 14));
  return (value) => {
    const magnitude = Math.abs(value) < largest / 100 ? Math.abs(value) : largest;
    return withSuffix(value, magnitude, language, 14) + (unit === "%" ? "%" : "");
  };
}

export function withUnit(figure: string, unit: string | undefined): string {
  if (!unit) return figure;
  return unit === "%" ? `${figure}%` : `${figure} ${unit}`;
}

/** A name with its unit, unless it already says it. */
export function captionOf(name: string | undefined, unit: string | undefined): string {
  if (!name || !unit) return name || unit || "";
  // A unit of one or two letters may be inside any word, as "m" is in "Rome".
  const saysIt = /^[a-z]{1,2}$/i.test(unit) ? name.split(/[^\p{L}]+/u).includes(unit) : name.includes(unit);
  return saysIt ? name : `${name} (${unit})`;
}

/** An axis name with the unit of its values. That replaces any other unit in the name, which would be untrue. */
export function axisCaption(name: string | undefined, unit: string | undefined): string {
  const named = axisUnit(name);
  if (!named || !unit) return captionOf(name, unit);
  return named.unit.text === unit ? (name ?? "") : captionOf(named.name, unit);
}

export function percentOf(part: number, whole: number): string {
  const share = (part / whole) * 100 || 0;
  return `${share > 0 && share < 0.1 ? tidy(share, 1) : Number(share.toFixed(1))}%`;
}
