import type { Scene } from "../chart-type.ts";
import { type Extent, magnitudeOf } from "../dataset.ts";
import { captionOf, exactNumber, tickNumber, tidy } from "../format.ts";
import { MIN_SCALE } from "../rules/limits.ts";
import { FONT_SIZE, widest } from "./text.ts";
import { type Ticks, ticksAround, tickValues } from "./ticks.ts";

export interface Measure {
  extent: Extent;
  /** Bars and areas start at zero; lines and points need not. */
  fromZero: boolean;
  name?: string;
  unit?: string;
  /** Keeps room beyond the marks for their values. */
  labelled?: boolean;
  /** Left out, ECharts fits the axis to what is zoomed into and toggled on. */
  ticks?: Ticks;
}

export interface ValueAxis {
  option: { type: "value"; axisLabel: object } & Record<string, unknown>;
  labelWidth: number;
  /** The name with its unit. */
  caption: string;
}

export function valueAxis({ style, language }: Scene, measure: Measure, steps = 5): ValueAxis {
  const { extent, fromZero, name, unit, labelled } = measure;
  const headroom = labelled ? 0.06 : 0;
  const largest = magnitudeOf(extent);
  const ticks =
    measure.ticks ?? (largest < MIN_SCALE ? { min: extent[0] < 0 ? -1 : 0, max: 1, interval: 1 } : undefined);
  const mayBeYears = !fromZero && extent[0] >= 1800 && extent[1] <= 2200;
  // Ticks this close together read better as 1,000,200 than as 1.0002M.
  const isCloseUp = !fromZero && extent[1] > extent[0] && extent[1] - extent[0] < largest / 500 && largest < 1e16;
  const figure = (value: number): string =>
    isCloseUp ? exactNumber(tidy(value)) : tickNumber(value, largest, language);
  const formatter = (value: number): string => (mayBeYears ? String(value) : figure(value)) + (unit === "%" ? "%" : "");
  const spanned: Extent = fromZero ? [Math.min(0, extent[0]), Math.max(0, extent[1])] : extent;
  return {
    option: {
      type: "value",
      scale: !fromZero,
      splitNumber: steps,
      boundaryGap: [extent[0] < 0 ? headroom : 0, extent[1] > 0 ? headroom : 0],
      ...ticks,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { color: style.muted, fontSize: FONT_SIZE, formatter, hideOverlap: true },
      splitLine: { lineStyle: { color: style.grid } },
    },
    labelWidth: widest(tickValues(ticks ?? ticksAround(spanned, steps + 2, [1, 2, 5])).map(formatter)),
    // The ticks carry a percent sign themselves.
    caption: !name && unit === "%" ? "" : captionOf(name, unit),
  };
}
