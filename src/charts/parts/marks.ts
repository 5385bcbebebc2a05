import type { BarSeriesOption, LineSeriesOption } from "echarts";
import type { Scene } from "../chart-type.ts";
import type { Values } from "../dataset.ts";
import { shortNumber } from "../format.ts";
import type { Series } from "../model.ts";
import { colorAt } from "./color.ts";
import { lanesOf } from "./lanes.ts";
import type { Slot } from "./plot.ts";
import { FONT_SIZE, LINE_HEIGHT, widest } from "./text.ts";

/** Above this many values a series is thinned to the pixels it has, keeping its peaks, until zoomed into. */
export const DENSE = 2000;
export const MAX_LABELLED = 40;

export function valueLabels({ language }: Scene, { values, unit }: Series): string[] {
  return values.map((value) => (value === null ? "" : shortNumber(value, language) + (unit === "%" ? "%" : "")));
}

/** Each value's label, or none at all when they would not fit side by side. */
export function labelsWithin(scene: Scene, series: Series[], { size, down }: Slot): string[][] {
  const lanes = new Set(lanesOf(series)).size;
  const room = lanes > 1 ? (size * 0.72) / lanes : size;
  if (down) return room >= FONT_SIZE + 1 ? series.map((each) => valueLabels(scene, each)) : [];
  if (series.length * (series[0]?.values.length ?? 0) > MAX_LABELLED) return [];
  const labels = series.map((each) => valueLabels(scene, each));
  return widest(labels.flat()) + 3 <= room ? labels : [];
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

export function barMarks(scene: Scene, values: Values, index: number, labels?: string[]): BarSeriesOption {
  return {
    type: "bar",
    data: values,
    color: colorAt(scene.style, index),
    barGap: "8%",
    barCategoryGap: "28%",
    label: { ...haloLabel(scene, labels), position: "outside" },
    ...(values.length > DENSE && { large: true, sampling: "minmax" }),
  };
}

export function lineMarks({ style, data }: Scene, values: Values, index: number): LineSeriesOption {
  const dotted = values.length <= 31 && data.series.length <= 8;
  // A value between two gaps has no line to show it, so it always gets a dot.
  const isAlone = (at: number): boolean => values[at] != null && values[at - 1] == null && values[at + 1] == null;
  const dotsAlone = !dotted && values.some((_, at) => isAlone(at));
  const thin = values.length > 300 || data.series.length > 8;
  return {
    type: "line",
    data: dotsAlone ? values.map((value, at) => (isAlone(at) ? { value, symbol: "circle" } : value)) : values,
    color: colorAt(style, index),
    symbol: dotsAlone ? "none" : "circle",
    symbolSize: dotsAlone ? 4 : 7,
    showSymbol: dotted || dotsAlone,
    showAllSymbol: true,
    itemStyle: dotted ? { borderColor: style.background, borderWidth: 1 } : {},
    lineStyle: { width: values.length > DENSE ? 1 : style.lineWidth * (thin ? 0.65 : 1) },
    emphasis: { disabled: values.length > DENSE },
    ...(values.length > DENSE && { sampling: "minmax" }),
  };
}
