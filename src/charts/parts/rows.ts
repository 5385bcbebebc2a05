import type { Drawing, Scene } from "../chart-type.ts";
import { roundingUnit, shortNumbers } from "../format.ts";
import { MAX_NAMED } from "../sequence.ts";
import { inset, isNarrow } from "./box.ts";
import { placeCaptions } from "./captions.ts";
import { categoriesDown, rowLabelLines } from "./category-axis.ts";
import { type Plot, seriesOf } from "./plot.ts";
import { LINE_HEIGHT, textWidth } from "./text.ts";
import { valueAxes } from "./value-axis.ts";
import { categoryZoom, countInView, sliderRoom } from "./zoom.ts";

/** Roughly what the axes and their captions take from the height. */
const AXES_HEIGHT = 70;
const HEIGHT_OF_UNNAMED_ROWS = 900;
const MAX_ROW_HEIGHT = 160;

/** The height at which every row has its whole name, and each of its bars has room for a value. */
export function rowsHeight(scene: Scene, categories: string[], lanes = 1): number {
  if (categories.length > MAX_NAMED) return HEIGHT_OF_UNNAMED_ROWS;
  const least = categories.length > 20 ? 22 : 32;
  const row = Math.max(least, rowLabelLines(scene, categories) * LINE_HEIGHT + 6, Math.min(MAX_ROW_HEIGHT, lanes * 21));
  const hasSecondAxis = scene.data.series.some(({ side }) => side === 1);
  return categories.length * row + AXES_HEIGHT + (hasSecondAxis ? AXES_HEIGHT : 0) - (scene.isPanel ? 30 : 0);
}

/** A plot with its categories down the side and its values across. A second measure has its axis at the top. */
export function drawRows(scene: Scene, plot: Plot): Drawing {
  const { categories, measures, tipAt } = plot;
  const axes = valueAxes(scene, measures, { steps: isNarrow(scene.box) ? 2 : 5, headroom: 0 });
  const [bottom, top] = axes;
  const captions = { left: scene.data.xAxisName, right: top?.caption, below: bottom?.caption };
  const { texts, box } = placeCaptions(scene, scene.box, captions);
  const axisLabels = { top: top ? LINE_HEIGHT : 0, bottom: LINE_HEIGHT + 8 };
  const count = countInView(scene, "y", categories.length);
  const height = box.height - axisLabels.top - axisLabels.bottom;
  const down = categoriesDown(scene, categories, height / count);

  // Values stand beyond the ends of the bars, so the plot keeps that room on each side that has any.
  const overhangs = measures.map(({ extent, unit, labelled }) => {
    const short = shortNumbers(scene.language, roundingUnit(scene.data, unit));
    const widthAt = (end: number): number => (labelled ? Math.max(44, textWidth(`+${short(end)}.0`)) : 0);
    const [low, high] = extent;
    return { left: low < 0 ? widthAt(low) : 0, right: widthAt(Math.max(high, -low)) };
  });
  const leftOverhang = Math.max(...overhangs.map(({ left }) => left));
  const rightOverhang = Math.max(
    ...overhangs.map(({ right }) => right),
    ...axes.map(({ labelWidth }) => labelWidth / 2),
  );
  const slider = height / categories.length < LINE_HEIGHT ? sliderRoom(scene, categories.length) : 0;
  const grid = inset(box, { left: down.depth + leftOverhang, right: rightOverhang + slider, ...axisLabels });
  const { series, gapAxes } = seriesOf(scene, plot, {
    size: grid.height / count,
    length: grid.width,
    count,
    down: true,
  });
  return {
    texts,
    grid,
    xAxis: [...axes.map(({ option }) => option), ...gapAxes],
    yAxis: { ...down.option, axisLabel: { ...down.option.axisLabel, margin: 8 + leftOverhang } },
    series,
    zoom: categoryZoom("y", grid, box, slider > 0),
    points: { count: categories.length, tipAt, along: "y", pointer: "shadow" },
  };
}
