import type { BarSeriesOption, LineSeriesOption } from "echarts";
import type { ChartType, DrawnSeries, Scene } from "../chart-type.ts";
import { categoriesOf, extentOf, hasValues, valuesOf } from "../dataset.ts";
import { inkOn, mix } from "../parts/color.ts";
import { columnsHeight, heightWithLabels } from "../parts/columns.ts";
import { barsInLanes, dotMarks, labelsWithin, laneCount, lineMarks, markLabel } from "../parts/marks.ts";
import type { Slot } from "../parts/plot.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { LINE_HEIGHT } from "../parts/text.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

const BAR_SHARE = 0.6;
const TAG_SHAPE = { padding: [1, 4], borderRadius: 4, borderWidth: 1, distance: 3 };
const WITHOUT_OVERLAP = { hideOverlap: true };

function ofShape({ data }: Scene, shape: DrawnSeries["shape"]): DrawnSeries[] {
  return data.series.filter((series) => series.shape === shape);
}

/** The tops of the bars belong to the lines, so values go inside their feet, if every bar is tall enough. */
function footLabels(scene: Scene, bars: DrawnSeries[], slot: Slot): string[][] {
  const [low, high] = extentOf(valuesOf(bars));
  const isTallEnough = low > 0 && (low / high) * slot.length >= 2 * LINE_HEIGHT;
  return isTallEnough && !slot.down ? labelsWithin(scene, bars, { ...slot, size: slot.size * BAR_SHARE }) : [];
}

function barsOf(scene: Scene, slot: Slot): BarSeriesOption[] {
  const bars = ofShape(scene, "bar");
  if (bars.length === scene.data.series.length) return barsInLanes(scene, bars, slot, labelsWithin(scene, bars, slot));
  const labels = footLabels(scene, bars, slot);
  return barsInLanes(scene, bars, slot, []).map((marks, index) => {
    const outline = marks.color as string;
    // Paler than the lines, which have to be followed across them.
    const color = mix(outline, scene.style.background, 0.58);
    return {
      ...marks,
      color,
      barCategoryGap: `${(1 - BAR_SHARE) * 100}%`,
      itemStyle: { borderColor: outline, borderWidth: slot.size > 12 * bars.length ? 1 : 0 },
      label: { ...markLabel(scene, labels[index]), position: "insideBottom", color: inkOn(color) },
      labelLayout: WITHOUT_OVERLAP,
    };
  });
}

function linesOf(scene: Scene, slot: Slot): LineSeriesOption[] {
  const lines = ofShape(scene, "line");
  const labels =
    lines.filter(hasValues).length === 1 ? labelsWithin(scene, lines, { ...slot, size: slot.size - 10 }) : [];
  return lines.map((series, index) => ({
    ...(scene.isSequence ? lineMarks : dotMarks)(scene, series),
    label: {
      ...markLabel(scene, labels[index]),
      ...TAG_SHAPE,
      position: slot.down ? "right" : "top",
      backgroundColor: scene.style.background,
      borderColor: series.color,
    },
    labelLayout: WITHOUT_OVERLAP,
  }));
}

export const barLineChart: ChartType = {
  takes: "table",
  twoAxes: true,
  legend: "shapes",
  cautions: SIDE_BY_SIDE,
  height(scene, usual) {
    const categories = categoriesOf(scene.data);
    if (scene.isSequence) return heightWithLabels(scene, usual, categories);
    return columnsHeight(scene, usual, categories, laneCount(ofShape(scene, "bar")));
  },
  draw: (scene) =>
    drawSeries(scene, {
      measure: { labelled: true },
      canTurn: !scene.isSequence || ofShape(scene, "line").length === 0,
      unmarked: ofShape(scene, "line"),
      marks(slot) {
        const drawn = { bar: barsOf(scene, slot), line: linesOf(scene, slot) };
        return scene.data.series.flatMap(({ shape }) => drawn[shape].shift() ?? []);
      },
    }),
};
