import type { Scene } from "../chart-type.ts";
import { type Extent, magnitudeOf } from "../dataset.ts";
import { axisCaption, exactNumber, roundingUnit, tickNumbers, tidy } from "../format.ts";
import { MIN_SCALE } from "../rules/limits.ts";
import { FONT_SIZE, widest } from "./text.ts";
import { sharedTicks, type Ticks, ticksAround, tickValues } from "./ticks.ts";

export interface Measure {
  extent: Extent;
  /** Bars and areas start at zero; lines and points need not. */
  fromZero: boolean;
  name?: string;
  unit?: string;
  /** Its marks have their values beyond their ends. */
  labelled?: boolean;
  /** Left out, ECharts fits the axis to what is zoomed into. */
  ticks?: Ticks;
}

export interface ValueAxis {
  option: { type: "value"; axisLabel: object } & Record<string, unknown>;
  labelWidth: number;
  /** The name with its unit. */
  caption: string;
}

export interface Spacing {
  /** About how many steps the ticks make. */
  steps: number;
  /** The share of the axis to keep free beyond labelled marks. */
  headroom: number;
}

function tickFormatter({ data, language }: Scene, { extent, fromZero, unit }: Measure): (value: number) => string {
  const [low, high] = extent;
  const largest = magnitudeOf(extent);
  const mayBeYears = !fromZero && !unit && low >= 1800 && high <= 2200;
  if (mayBeYears) return String;
  // Ticks this close together read better as 1,000,200 than as 1.0002M.
  const isCloseUp = !fromZero && high > low && high - low < largest / 500 && largest < 1e16;
  if (isCloseUp) return (value) => exactNumber(tidy(value)) + (unit === "%" ? "%" : "");
  return tickNumbers(largest, language, roundingUnit(data, unit));
}

export function valueAxis(
  scene: Scene,
  measure: Measure,
  { steps = 5, headroom = 0 }: Partial<Spacing> = {},
): ValueAxis {
  const { style, isPanel } = scene;
  const { extent, fromZero, name, unit, labelled } = measure;
  const [low, high] = extent;
  const isFlat = magnitudeOf(extent) < MIN_SCALE;
  const ticks = measure.ticks ?? (isFlat ? { min: low < 0 ? -1 : 0, max: 1, interval: 1 } : undefined);
  const formatter = tickFormatter(scene, measure);
  const spanned: Extent = fromZero ? [Math.min(0, low), Math.max(0, high)] : extent;
  // ECharts measures the room against the span of the values, which may be less than that of an axis from zero.
  const room = labelled ? (headroom * (spanned[1] - spanned[0])) / (high - low || Math.abs(low) || 1) : 0;
  // The ticks carry a percent sign themselves, and a panel's heading gives its unit.
  const needsNoCaption = (!name && unit === "%") || (isPanel && unit === scene.data.series[0]?.unit);
  return {
    option: {
      type: "value",
      scale: !fromZero,
      splitNumber: steps,
      boundaryGap: [low < 0 ? room : 0, labelled && high > 0 ? headroom / 3 : 0],
      ...ticks,
      axisLine: { show: false },
      axisTick: { show: false },
      axisLabel: { color: style.muted, fontSize: FONT_SIZE, formatter, hideOverlap: true },
      splitLine: { lineStyle: { color: style.grid } },
    },
    labelWidth: widest(tickValues(ticks ?? ticksAround(spanned, steps + 2, [1, 2, 5])).map(formatter)),
    caption: needsNoCaption ? "" : axisCaption(name, unit),
  };
}

/** One value axis, or two that share their grid lines. */
export function valueAxes(scene: Scene, measures: Measure[], spacing: Spacing): ValueAxis[] {
  const roomy = measures.map((measure) => {
    const [low, high] = measure.extent;
    const room = measure.labelled && low < 0 ? (Math.max(0, high) - low) * spacing.headroom : 0;
    // A line's axis spans at least a sixth of its highest value, and its labels stand above its points.
    const roomAbove =
      measure.labelled && !measure.fromZero ? (Math.max(high - low, high / 6) * spacing.headroom) / 2 : 0;
    return { ...measure, extent: [low - room, high + roomAbove] as Extent };
  });
  const shared = measures.length > 1 ? sharedTicks(roomy) : [];
  return measures.map((measure, side) => {
    const axis = valueAxis(scene, { ticks: shared[side], ...measure }, spacing);
    return side === 0 ? axis : { ...axis, option: { ...axis.option, splitLine: { show: false } } };
  });
}
