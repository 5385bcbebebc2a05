import type { Drawing, Scene } from "../chart-type.ts";
import { inset } from "./box.ts";
import { placeCaptions } from "./captions.ts";
import { categoriesAcross, needsRows } from "./category-axis.ts";
import { type Plot, seriesOf } from "./plot.ts";
import { drawRows, rowsHeight } from "./rows.ts";
import { LINE_HEIGHT } from "./text.ts";
import { valueAxes } from "./value-axis.ts";
import { categoryZoom, countInView, sliderRoom } from "./zoom.ts";

/** Roughly what the captions and the labels of the categories take from a plot's height. */
const AXES_HEIGHT = 90;

/** The height of a plot of these categories, with this many bars side by side in each. */
export function columnsHeight(scene: Scene, usual: number, categories: string[], lanes = 1): number {
  if (needsRows(scene, categories)) return rowsHeight(scene, categories, lanes);
  return heightWithLabels(scene, usual, categories);
}

/** The usual height, and more when the labels beneath the plot take more than two lines. */
export function heightWithLabels(scene: Scene, usual: number, categories: string[]): number {
  const { depth } = categoriesAcross({ ...scene, view: { ...scene.view, zoom: {} } }, categories, scene.box.width - 60);
  return usual + Math.max(0, depth - 2 * LINE_HEIGHT) + sliderRoom(scene, categories.length);
}

/** A plot with its categories across and its values up. Bars whose names would not fit beneath them turn into rows. */
export function drawColumns(scene: Scene, plot: Plot): Drawing {
  const { categories, measures, margin = 0, canTurn, tipAt } = plot;
  if (canTurn && needsRows(scene, categories)) return drawRows(scene, plot);

  const headroom = (LINE_HEIGHT + 7) / Math.max(60, scene.box.height - AXES_HEIGHT - 2 * LINE_HEIGHT);
  const axes = valueAxes(scene, measures, { steps: scene.isPanel ? 3 : 5, headroom });
  const [left, right] = axes;
  const captions = { left: left?.caption, right: right?.caption, below: scene.data.xAxisName };
  const { texts, box } = placeCaptions(scene, scene.box, captions);
  const between = inset(box, { left: (left?.labelWidth ?? 0) + 8, right: right ? right.labelWidth + 8 : margin });
  // Unusually wide ticks may leave the names less room than was expected when the height was chosen.
  const hasHeightForRows = rowsHeight(scene, categories) <= scene.box.height;
  if (canTurn && hasHeightForRows && needsRows(scene, categories, between.width)) return drawRows(scene, plot);
  const across = categoriesAcross(scene, categories, between.width);
  const slider = sliderRoom(scene, categories.length);
  const grid = inset(between, { bottom: across.depth + slider });
  const count = countInView(scene, "x", categories.length);
  const { series, gapAxes } = seriesOf(scene, plot, {
    size: grid.width / count,
    length: grid.height,
    count,
    down: false,
  });
  return {
    texts,
    grid,
    xAxis: across.option,
    yAxis: [...axes.map(({ option }) => option), ...gapAxes],
    series,
    zoom: categoryZoom("x", grid, box, slider > 0),
    points: { count: categories.length, tipAt, along: "x", pointer: canTurn ? "shadow" : "line" },
  };
}
