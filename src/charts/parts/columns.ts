import type { Drawing, Scene } from "../chart-type.ts";
import type { Dataset } from "../model.ts";
import { inset, isNarrow } from "./box.ts";
import { placeCaptions } from "./captions.ts";
import { categoriesAcross, isInSequence } from "./category-axis.ts";
import type { Plot } from "./plot.ts";
import { drawRows } from "./rows.ts";
import { LINE_HEIGHT } from "./text.ts";
import { sharedTicks } from "./ticks.ts";
import { shadowPointer, tooltip } from "./tooltip.ts";
import { valueAxis } from "./value-axis.ts";
import { categoryZoom, sliderRoom } from "./zoom.ts";

const MAX_ROWS = 80;

/** The height that named bars need on a phone, where they turn into rows. */
export function heightAsRows({ categories }: Dataset, width: number): number {
  const turns = isNarrow({ width }) && categories.length <= MAX_ROWS && !categories.every(isInSequence);
  return turns ? categories.length * 20 : 0;
}

/** A plot with its categories across and its values up. On a phone, bars whose names would be crowded turn into rows. */
export function drawColumns(scene: Scene, plot: Plot): Drawing {
  const { categories, measures, legend, margin = 0, shapes } = plot;
  const { data, style } = scene;
  const shared = measures.length > 1 ? sharedTicks(measures) : [];
  const axes = measures.map((measure, side) => valueAxis(scene, { ticks: shared[side], ...measure }));
  const [left, right] = axes;
  const captions = { left: left?.caption, right: right?.caption, below: data.xAxisName };
  const { texts, box } = placeCaptions(scene, legend?.box ?? scene.box, captions);
  const between = inset(box, { left: (left?.labelWidth ?? 0) + 8, right: right ? right.labelWidth + 8 : margin });
  const across = categoriesAcross(scene, categories, between.width);
  const fitsAsRows = shapes === "bars" && !right && categories.length * LINE_HEIGHT < box.height - 2 * LINE_HEIGHT;
  if (across.crowdsNames && isNarrow(box) && fitsAsRows) return drawRows(scene, plot);

  const grid = inset(between, { bottom: across.depth + sliderRoom(scene, categories.length) });
  return {
    title: [...(legend?.texts ?? []), ...texts],
    legend: legend?.legend,
    grid,
    xAxis: across.option,
    yAxis: axes.map(({ option }, side) => ({ ...option, ...(side > 0 && { splitLine: { show: false } }) })),
    dataZoom: categoryZoom(scene, categories.length, { plot: grid, outer: box }),
    tooltip: {
      ...tooltip(scene, "axis", plot.describe),
      axisPointer: shapes === "no bars" ? { lineStyle: { color: style.muted } } : shadowPointer(scene),
    },
    series: plot.marks({ size: grid.width / categories.length, down: false }),
  };
}
