import type { BarSeriesOption, LineSeriesOption } from "echarts";
import type { ChartType, Scene } from "../chart-type.ts";
import { extentOf, hasValues, valuesOf } from "../dataset.ts";
import type { Series } from "../model.ts";
import { colorAt, inkOn, mix } from "../parts/color.ts";
import { inLane, lanesOf } from "../parts/lanes.ts";
import { barMarks, labelsWithin, lineMarks, markLabel } from "../parts/marks.ts";
import type { Slot } from "../parts/plot.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

const BAR_SHARE = 0.6;
const TAG_SHAPE = { padding: [1, 4], borderRadius: 4, distance: 3 };

/** The tops of the bars belong to the lines, so values go inside their feet, if every bar is tall enough. */
function footLabels(scene: Scene, bars: Series[], slot: Slot): string[][] {
  const [low, high] = extentOf(valuesOf(bars));
  return low >= high / 9 && low > 0 ? labelsWithin(scene, bars, { ...slot, size: slot.size * BAR_SHARE }) : [];
}

function marksOf(scene: Scene, slot: Slot): (BarSeriesOption | LineSeriesOption)[] {
  const { style, data } = scene;
  const lines = data.series.filter((_, index) => data.seriesTypes?.[index] === "line");
  const bars = data.series.filter((series) => !lines.includes(series));
  const barLabels = footLabels(scene, bars, slot);
  const lineLabels =
    lines.filter(hasValues).length === 1 ? labelsWithin(scene, lines, { ...slot, size: slot.size - 10 }) : [];
  const lanes = lanesOf(bars);
  const labelLayout = { hideOverlap: true };
  return data.series.map((series, index) => {
    if (lines.includes(series)) {
      const tag = { backgroundColor: style.background, borderColor: colorAt(style, index), borderWidth: 1 };
      const label = { ...markLabel(scene, lineLabels[lines.indexOf(series)]), ...tag, ...TAG_SHAPE };
      return { ...lineMarks(scene, series.values, index), label, labelLayout };
    }
    // Paler than the lines, which have to be followed across them.
    const color = mix(colorAt(style, index), style.background, lines.length > 0 ? 0.58 : 0);
    return {
      ...barMarks(scene, series.values, index),
      ...inLane(lanes, bars.indexOf(series)),
      color,
      barCategoryGap: `${(1 - BAR_SHARE) * 100}%`,
      itemStyle: { borderColor: colorAt(style, index), borderWidth: slot.size > 12 * bars.length ? 1 : 0 },
      label: { ...markLabel(scene, barLabels[bars.indexOf(series)]), position: "insideBottom", color: inkOn(color) },
      labelLayout,
    };
  });
}

export const barLineChart: ChartType = {
  takes: "table",
  twoAxes: true,
  cautions: SIDE_BY_SIDE,
  draw: (scene) =>
    drawSeries(scene, {
      shape: (index) => scene.data.seriesTypes?.[index] ?? "bar",
      marks: (slot) => marksOf(scene, slot),
    }),
};
