import type { ChartType, DrawnSeries, Scene } from "../chart-type.ts";
import type { Extent } from "../dataset.ts";
import { inkOn } from "../parts/color.ts";
import { barMarks, markLabel, valueLabels } from "../parts/marks.ts";
import type { Slot } from "../parts/plot.ts";
import { barsHeight, drawSeries } from "../parts/series-plot.ts";
import { fitsPart, stackedExtent, withTotal } from "../parts/stack.ts";
import { STACKED } from "../rules/cautions.ts";

/** Rounded outwards to its ticks, an axis spans up to this many times its values. */
const AXIS_OVERSHOOT = 1.4;

/** The value of each part that is large enough to hold it. */
function partLabels(scene: Scene, series: DrawnSeries, [low, high]: Extent, slot: Slot): string[] | undefined {
  if (!fitsPart("000", 1, slot)) return undefined;
  const span = (high - low) * AXIS_OVERSHOOT;
  return valueLabels(scene, series).map((label, at) =>
    fitsPart(label, Math.abs(series.values[at] ?? 0) / span, slot) ? label : "",
  );
}

export const stackedBarChart: ChartType = {
  takes: "table",
  addsUp: true,
  legend: "bars",
  cautions: STACKED,
  height: barsHeight,
  draw(scene) {
    const { data, style } = scene;
    const extent = stackedExtent(data);
    return drawSeries(scene, {
      canTurn: true,
      measure: { extent },
      marks: (slot) =>
        data.series.map((series) => ({
          ...barMarks(scene, series, slot),
          stack: "total",
          sampling: "none",
          itemStyle: { borderColor: style.background, borderWidth: slot.size > 12 ? 0.5 : 0 },
          label: { ...markLabel(scene, partLabels(scene, series, extent, slot)), color: inkOn(series.color) },
        })),
      annotate: withTotal(scene),
    });
  },
};
