/** Tells whether a figure equals the sum of those before it, given how the figures are rounded. */
import { present } from "./dataset.ts";
import { tidy } from "./format.ts";

/** A match proves a total when it is at most this likely to be a coincidence. */
export const PROVING_CHANCE = 0.05;
/** A match that needs rounding, and is more likely than this to be a coincidence, is no match. */
const SUGGESTING_CHANCE = 0.1;

/** The walk so far. */
export interface Walk {
  running: number;
  /** The figures that make up `running`: the last total, and the changes since. */
  terms: number;
  changes: number;
}

export function advance({ running, terms, changes }: Walk, value: number, isTotal: boolean): Walk {
  if (isTotal) return { running: value, terms: 1, changes };
  return { running: running + value, terms: terms + 1, changes: changes + 1 };
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** What the figures are rounded to (0.1 for 65.7 and 391.0), and the largest number that divides them all. */
export function grainOf(figures: number[]): { precision: number; divisor: number } {
  const lastPlaces = figures.map((figure) => {
    const [digits = "", exponent] = tidy(figure).toExponential().split("e");
    return Number(exponent) - Math.max(0, digits.length - 2);
  });
  const precision = 10 ** Math.min(...lastPlaces, 100);
  const multiples = figures.map((figure) => Math.round(figure / precision));
  return {
    precision,
    divisor: precision * (multiples.every(Number.isSafeInteger) ? multiples.reduce(greatestDivisor, 0) : 1),
  };
}

/** Compares a value with the running total, within the rounding of the figures. */
export class Arithmetic {
  private readonly precision: number;
  private readonly divisor: number;
  private readonly typicalSize: number;

  constructor(private readonly values: (number | null)[]) {
    const sizes = present(values)
      .filter(Boolean)
      .map(Math.abs)
      .sort((a, b) => a - b);
    ({ precision: this.precision, divisor: this.divisor } = grainOf(sizes));
    this.typicalSize = sizes[sizes.length >> 1] ?? 1;
  }

  /** How likely a change would be to come this near the running total. Round figures such as 10, 20, 30 often do. */
  chance({ running }: Walk, value: number): number {
    return (2 * Math.abs(value - running) + this.divisor) / Math.max(Math.abs(value), this.typicalSize);
  }

  addsUp(walk: Walk, value: number): boolean {
    const gap = Math.abs(value - walk.running);
    const isExact = gap <= Math.max(Math.abs(value), this.typicalSize) * 1e-9;
    return isExact || (this.isWithinRounding(walk, value) && this.chance(walk, value) <= SUGGESTING_CHANCE);
  }

  isWithinRounding({ running, terms }: Walk, value: number): boolean {
    return Math.abs(value - running) <= (this.precision / 2) * (terms + 1) * (1 + 1e-9);
  }

  /** Whether a value misses the running total by a fair share of itself, even if that is within rounding. */
  isCoarse({ running }: Walk, value: number): boolean {
    return 2 * Math.abs(value - running) > Math.abs(value) * PROVING_CHANCE;
  }

  couldBeTotal(walk: Walk, value: number): boolean {
    return walk.changes > 1 && value !== 0 && this.addsUp(walk, value);
  }

  /** Whether any value after this one adds up, when this one is read as a total or as a change. */
  leadsToTotal(walk: Walk, index: number, isTotal: boolean): boolean {
    let later = advance(walk, this.values[index] ?? 0, isTotal);
    for (const value of present(this.values.slice(index + 1))) {
      if (later.terms > 1 && this.couldBeTotal(later, value)) return true;
      later = advance(later, value, false);
    }
    return false;
  }
}
