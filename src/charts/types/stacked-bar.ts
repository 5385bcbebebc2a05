import type { ChartType, Scene } from "../chart-type.ts";
import { type Extent, lengthOf } from "../dataset.ts";
import { colorAt, inkOn } from "../parts/color.ts";
import { heightAsRows } from "../parts/columns.ts";
import { barMarks, markLabel, valueLabels } from "../parts/marks.ts";
import type { Slot } from "../parts/plot.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { stackedExtent, withTotal } from "../parts/stack.ts";
import { widest } from "../parts/text.ts";
import { crowdedLabels, gapsLeftOut, manySeries } from "../rules/cautions.ts";

/** The value of each part that is tall enough to hold it, or none when the bars are too narrow. */
function partLabels(scene: Scene, [low, high]: Extent, { size, down }: Slot): string[][] {
  if (down || lengthOf(scene.data) > 24) return [];
  const labels = scene.data.series.map((series) =>
    valueLabels(scene, series).map((label, at) => (Math.abs(series.values[at] ?? 0) > (high - low) / 15 ? label : "")),
  );
  return widest(labels.flat()) + 4 <= size * 0.72 ? labels : [];
}

export const stackedBarChart: ChartType = {
  takes: "table",
  cautions: [manySeries(8), gapsLeftOut, crowdedLabels],
  height: heightAsRows,
  draw(scene) {
    const { data, style } = scene;
    const extent = stackedExtent(data);
    return drawSeries(scene, {
      shape: () => "bar",
      measure: { extent },
      marks(slot) {
        const labels = partLabels(scene, extent, slot);
        return data.series.map(({ values }, index) => ({
          ...barMarks(scene, values, index),
          stack: "total",
          sampling: "none",
          itemStyle: { borderColor: style.background, borderWidth: slot.size > 12 ? 0.5 : 0 },
          label: { ...markLabel(scene, labels[index]), color: inkOn(colorAt(style, index)) },
        }));
      },
      annotate: withTotal(scene),
    });
  },
};
