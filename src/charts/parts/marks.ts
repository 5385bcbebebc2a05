import type { BarSeriesOption, LineSeriesOption } from "echarts";
import type { DrawnSeries, Scene } from "../chart-type.ts";
import type { Values } from "../dataset.ts";
import { roundingUnit, shortNumbers } from "../format.ts";
import { gapsOf, lanesOf } from "../gaps.ts";
import type { Series } from "../model.ts";
import type { Slot } from "./plot.ts";
import { FONT_SIZE, LINE_HEIGHT, widest } from "./text.ts";

/** Above this many values a series is thinned to the pixels it has, keeping its peaks, until zoomed into. */
export const DENSE = 2000;
const MAX_LABELLED = 40;
/** The share of a category that its bars fill. */
export const BAR_SHARE = 0.72;
/** One or two bars would otherwise fill the plot. */
const MAX_LONE_BAR_WIDTH = 110;

export function valueLabels({ data, language }: Scene, { values, unit }: Series): string[] {
  const short = shortNumbers(language, roundingUnit(data, unit));
  return values.map((value) => (value === null ? "" : short(value)));
}

/** The room that each of the bars side by side in a category has for its label. */
function laneWidth(lanes: number, { size, count }: Slot): number {
  if (lanes <= 1) return size;
  return Math.min((size * BAR_SHARE) / lanes, count <= 2 ? MAX_LONE_BAR_WIDTH : size);
}

export function laneCount(series: Series[]): number {
  return new Set(lanesOf(series)).size;
}

/** Each value's label, or none at all when they would not fit side by side. */
export function labelsWithin(scene: Scene, series: Series[], slot: Slot): string[][] {
  const room = laneWidth(laneCount(series), slot);
  const isTooMany = slot.down ? room < FONT_SIZE + 1 : series.length * slot.count > MAX_LABELLED;
  if (isTooMany) return [];
  const labels = series.map((each) => valueLabels(scene, each));
  return slot.down || widest(labels.flat()) + 3 <= room ? labels : [];
}

type Label = Omit<NonNullable<BarSeriesOption["label"]>, "position" | "rotate">;

export function markLabel({ style }: Scene, labels: string[] | undefined): Label {
  return {
    show: labels !== undefined,
    color: style.text,
    fontSize: FONT_SIZE,
    lineHeight: LINE_HEIGHT,
    formatter: ({ dataIndex }) => labels?.[dataIndex] ?? "",
  };
}

/** A label that stays readable where it crosses a grid line or another mark. */
export function haloLabel(scene: Scene, labels: string[] | undefined): Label {
  return { ...markLabel(scene, labels), textBorderColor: scene.style.background, textBorderWidth: 3 };
}

export function barMarks(
  scene: Scene,
  { values, color }: { values: Values; color: string },
  slot: Slot,
  labels?: string[],
): BarSeriesOption {
  return {
    type: "bar",
    data: values,
    color,
    barGap: "8%",
    barCategoryGap: `${Math.round((1 - BAR_SHARE) * 100)}%`,
    ...(slot.count <= 2 && { barMaxWidth: MAX_LONE_BAR_WIDTH }),
    label: { ...haloLabel(scene, labels), position: "outside" },
    ...(values.length > DENSE && { large: true, sampling: "minmax" }),
  };
}

/** Bars side by side. Where one is missing a cross takes its place, since a blank would read as zero. */
export function barsInLanes(scene: Scene, series: DrawnSeries[], slot: Slot, labels: string[][]): BarSeriesOption[] {
  const lanes = lanesOf(series);
  const hasRoomForCross = laneWidth(new Set(lanes).size, slot) >= (slot.down ? FONT_SIZE + 1 : 8);
  const gaps = hasRoomForCross ? gapsOf(series) : [];
  return series.map((each, index) => {
    const missing = new Set(gaps[index]);
    const position = slot.down ? ("right" as const) : ("top" as const);
    const cross = {
      value: 0,
      itemStyle: { borderWidth: 0 },
      label: { show: true, position, color: each.color, formatter: () => "×" },
    };
    const sharesLane = lanes.filter((lane) => lane === lanes[index]).length > 1;
    return {
      ...barMarks(scene, each, slot, labels[index]),
      ...(missing.size > 0 && { data: each.values.map((value, at) => (missing.has(at) ? cross : value)) }),
      // ECharts gives a stack one place, and nothing piles up in a stack of series that never meet.
      ...(sharesLane && { stack: `lane ${lanes[index]}` }),
    };
  });
}

export function lineMarks({ style, data }: Scene, { values, color }: DrawnSeries): LineSeriesOption {
  const isDotted = values.length <= 31 && data.series.length <= 8;
  // A value between two gaps has no line to show it, so it always gets a dot.
  const isAlone = (at: number): boolean => values[at] != null && values[at - 1] == null && values[at + 1] == null;
  const dotsLoneValues = !isDotted && values.some((_, at) => isAlone(at));
  const isThin = values.length > 300 || data.series.length > 8;
  return {
    type: "line",
    data: dotsLoneValues ? values.map((value, at) => (isAlone(at) ? { value, symbol: "circle" } : value)) : values,
    color,
    symbol: dotsLoneValues ? "none" : "circle",
    symbolSize: dotsLoneValues ? 4 : 7,
    showSymbol: isDotted || dotsLoneValues,
    showAllSymbol: true,
    itemStyle: isDotted ? { borderColor: style.background, borderWidth: 1 } : {},
    lineStyle: { width: values.length > DENSE ? 1 : style.lineWidth * (isThin ? 0.65 : 1) },
    emphasis: { disabled: values.length > DENSE },
    ...(values.length > DENSE && { sampling: "minmax" }),
  };
}

/** A dot for each value and no line, since a line between two companies would show a trend that is not there. */
export function dotMarks({ style }: Scene, { values, color }: DrawnSeries): LineSeriesOption {
  return {
    type: "line",
    data: values,
    color,
    symbol: "circle",
    symbolSize: 11,
    showAllSymbol: true,
    itemStyle: { borderColor: style.background, borderWidth: 1 },
    lineStyle: { opacity: 0 },
  };
}
