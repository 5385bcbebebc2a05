import type { Language } from "./model.ts";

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

function scaled(value: number, magnitude: number, language: Language, digits: number): string {
  if (value === 0) return "0";
  if (magnitude >= 1e16) return tidy(value, digits).toExponential();
  const [size, suffix] = (magnitude >= 1e4 && SCALES[language].find(([least]) => magnitude >= least)) || [1, ""];
  const figure = value / size;
  return exactNumber(tidy(figure, Math.abs(figure) >= 1000 ? Math.max(digits, 4) : digits)) + suffix;
}

/** A rounded label for a mark: 169B, or 1,688亿. */
export function shortNumber(value: number, language: Language): string {
  const magnitude = Math.abs(value);
  return scaled(value, tidy(magnitude, 4), language, magnitude < 1e4 && magnitude >= 10 ? 4 : 3);
}

/** An axis label. Ticks share the suffix of the axis's largest value, until zooming leaves that far behind. */
export function tickNumber(value: number, largest: number, language: Language): string {
  const magnitude = Math.abs(value);
  return scaled(value, magnitude < largest / 100 ? magnitude : largest, language, 14);
}

export function withUnit(figure: string, unit: string | undefined): string {
  if (!unit) return figure;
  return unit === "%" ? `${figure}%` : `${figure} ${unit}`;
}

/** A name with its unit, unless it already says it. */
export function captionOf(name: string | undefined, unit: string | undefined): string {
  if (!name || !unit) return name || unit || "";
  return name.includes(unit) ? name : `${name} (${unit})`;
}

export function percentOf(part: number, whole: number): string {
  const share = (part / whole) * 100 || 0;
  return `${share > 0 && share < 0.1 ? tidy(share, 1) : Number(share.toFixed(1))}%`;
}
