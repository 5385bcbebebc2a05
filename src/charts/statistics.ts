import { present, type Values } from "./dataset.ts";
import { tidy } from "./format.ts";
import { type Ticks, ticksAround } from "./parts/ticks.ts";

export function sorted(values: Values): Float64Array {
  return Float64Array.from(present(values)).sort();
}

/** Linear interpolation between ranks, as in Excel's QUARTILE.INC and the defaults of NumPy and R. */
export function quantile(sample: Float64Array, share: number): number {
  const rank = (sample.length - 1) * share;
  const below = sample[Math.floor(rank)] ?? Number.NaN;
  const above = sample[Math.ceil(rank)] ?? Number.NaN;
  return below === above ? below : tidy(below + (above - below) * (rank % 1));
}

export interface Summary {
  /** Lower whisker, the three quartiles, upper whisker. */
  box: number[];
  outliers: number[];
}

/** Whiskers reach the furthest values within 1.5 interquartile ranges of the box. */
export function summarise(sample: Float64Array): Summary {
  const [lower, upper] = [quantile(sample, 0.25), quantile(sample, 0.75)];
  const reach = 1.5 * (upper - lower);
  const isWithin = (value: number): boolean => value >= lower - reach && value <= upper + reach;
  return {
    box: [sample.find(isWithin) ?? lower, lower, quantile(sample, 0.5), upper, sample.findLast(isWithin) ?? upper],
    outliers: [...new Set(sample.filter((value) => !isWithin(value)))],
  };
}

export interface Bins extends Ticks {
  count: number;
}

/** Round bins, by the finer of the Freedman-Diaconis and Sturges rules. Each holds its lower edge, not its upper. */
export function binsOf(sample: Float64Array, maxBins: number): Bins {
  const [low, high] = [quantile(sample, 0), quantile(sample, 1)];
  const width = (2 * (quantile(sample, 0.75) - quantile(sample, 0.25))) / Math.cbrt(sample.length);
  const wanted = Math.max(Math.log2(sample.length) + 1, width > 0 ? (high - low) / width : 0);
  // Bins of 2.5 or 0.5 would hold whole numbers unevenly.
  const steps = Math.min(wanted * 1.4, maxBins, sample.every(Number.isInteger) ? Math.max(1, high - low) : maxBins);
  const { min, interval } = ticksAround([low, high], steps, [1, 2, 5]);
  const count = binIndex(high, { min, interval }) + 1;
  return { min, max: tidy(min + count * interval), interval, count };
}

export function binIndex(value: number, { min, interval }: Pick<Ticks, "min" | "interval">): number {
  return Math.max(0, Math.floor(tidy(value / interval)) - Math.round(min / interval));
}
