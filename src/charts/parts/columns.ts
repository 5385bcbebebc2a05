import type { SeriesOption } from "echarts";
import type { Drawing, Scene } from "../chart-type.ts";
import { inset } from "./box.ts";
import { placeCaptions } from "./captions.ts";
import { categoriesAcross } from "./category-axis.ts";
import type { PlacedLegend } from "./legend.ts";
import { sharedTicks } from "./ticks.ts";
import { type Hovered, shadowPointer, type Tip, tooltip } from "./tooltip.ts";
import { type Measure, valueAxis } from "./value-axis.ts";
import { categoryZoom, sliderRoom } from "./zoom.ts";

export interface Columns {
  categories: string[];
  /** The left axis, and perhaps a right one. */
  measures: Measure[];
  legend?: PlacedLegend;
  /** Room to keep at the right, for the names of lines. */
  margin?: number;
  pointer: "shadow" | "line";
  /** `slot` is the width that one category gets. */
  marks(slot: number): SeriesOption[];
  describe(first: Hovered, all: Hovered[]): Tip;
}

/** The plot of every type that has categories across and values up. */
export function drawColumns(scene: Scene, columns: Columns): Drawing {
  const { categories, measures, legend, margin = 0, pointer } = columns;
  const { data, style } = scene;
  const shared = measures.length > 1 ? sharedTicks(measures) : [];
  const axes = measures.map((measure, side) => valueAxis(scene, { ticks: shared[side], ...measure }));
  const [left, right] = axes;
  const { texts, box } = placeCaptions(scene, legend?.box ?? scene.box, {
    left: left?.caption,
    right: right?.caption,
    below: data.xAxisName,
  });
  const between = inset(box, { left: (left?.labelWidth ?? 0) + 8, right: right ? right.labelWidth + 8 : margin });
  const across = categoriesAcross(scene, categories, between.width);
  const plot = inset(between, { bottom: across.depth + sliderRoom(scene, categories.length) });
  return {
    title: [...(legend?.texts ?? []), ...texts],
    legend: legend?.legend,
    grid: plot,
    xAxis: across.option,
    yAxis: axes.map(({ option }, side) => ({ ...option, ...(side > 0 && { splitLine: { show: false } }) })),
    dataZoom: categoryZoom(scene, categories.length, { plot, outer: box }),
    tooltip: {
      ...tooltip(scene, "axis", columns.describe),
      axisPointer: pointer === "shadow" ? shadowPointer(scene) : { lineStyle: { color: style.muted } },
    },
    series: columns.marks(plot.width / categories.length),
  };
}
