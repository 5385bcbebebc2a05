import type { Extent } from "../dataset.ts";
import { tidy } from "../format.ts";

export interface Ticks {
  min: number;
  max: number;
  interval: number;
}

/** The smallest round step that is at least `least`. */
function roundStep(least: number, multiples = [1, 2, 2.5, 5]): number {
  if (!(least > 1e-18)) return least > 0 ? 1e-18 : 1;
  const power = 10 ** Math.floor(Math.log10(least));
  return tidy((multiples.find((multiple) => multiple * power >= least * (1 - 1e-12)) ?? 10) * power, 3);
}

/** Round ticks around an extent, in about `count` steps. */
export function ticksAround([low, high]: Extent, count: number, multiples?: number[]): Ticks {
  const span = Math.max(high - low, Math.abs(high) * 1e-11);
  const interval = roundStep((high > low ? span : Math.abs(high)) / count, multiples);
  const min = tidy(Math.floor(tidy(low / interval)) * interval);
  return { min, max: tidy(Math.max(Math.ceil(tidy(high / interval)) * interval, min + interval)), interval };
}

export function tickValues({ min, max, interval }: Ticks): number[] {
  return Array.from({ length: Math.round((max - min) / interval) + 1 }, (_, step) => tidy(min + step * interval));
}

const FINE_MULTIPLES = [1, 1.5, 2, 2.5, 3, 4, 5];

function throughZero([low, high]: Extent, below: number, above: number): Ticks | undefined {
  if ((low < 0 && below === 0) || (high > 0 && above === 0)) return undefined;
  const interval = roundStep(Math.max(low < 0 ? -low / below : 0, high > 0 ? high / above : 0), FINE_MULTIPLES);
  return { min: tidy(-below * interval) || 0, max: tidy(above * interval), interval };
}

function floating([low, high]: Extent, steps: number): Ticks {
  // Beside bars that start at zero, a line stretched over the whole height would make a slight change look vast.
  const extent: Extent = [Math.min(low, high * 0.85), high];
  // One step is kept in hand for the rounding at either end.
  const { min, interval } = ticksAround(extent, steps - 1);
  return { min, max: tidy(min + steps * interval), interval };
}

/**
 * Ticks for two axes that share their grid lines. When either goes negative, their zeros are level; otherwise an
 * axis of lines alone need not start at zero.
 */
export function sharedTicks(axes: { extent: Extent; fromZero: boolean }[]): Ticks[] {
  const negative = axes.some(({ extent }) => extent[0] < 0);
  let best: Ticks[] = [];
  let bestFill = -1;
  for (const steps of [5, 4, 6]) {
    for (let below = 0; below <= (negative ? steps : 0); below++) {
      const ticks = axes.flatMap(({ extent, fromZero }) =>
        negative || fromZero ? (throughZero(extent, below, steps - below) ?? []) : floating(extent, steps),
      );
      if (ticks.length < axes.length) continue;
      const fill = ticks.reduce((total, { min, max }, index) => {
        const [low, high] = axes[index]?.extent ?? [0, 0];
        return total + Math.sqrt((high - Math.max(min, Math.min(low, 0)) - Math.min(high, 0)) / (max - min));
      }, 0);
      if (fill > bestFill) [best, bestFill] = [ticks, fill];
    }
  }
  return best;
}
