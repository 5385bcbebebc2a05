import type { ChartType } from "../chart-type.ts";
import { barMarks } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { stackedExtent, withTotal } from "../parts/stack.ts";
import { crowdedLabels, gapsLeftOut, manySeries } from "../rules/cautions.ts";

export const stackedBarChart: ChartType = {
  takes: "table",
  cautions: [manySeries(8), gapsLeftOut, crowdedLabels],
  draw: (scene) =>
    drawSeries(scene, {
      shape: () => "bar",
      measure: { extent: stackedExtent(scene.data) },
      marks: (slot) =>
        scene.data.series.map(({ values }, index) => ({
          ...barMarks(scene, values, index),
          stack: "total",
          sampling: "none",
          itemStyle: { borderColor: scene.style.background, borderWidth: slot.size > 12 ? 0.5 : 0 },
        })),
      annotate: withTotal(scene),
    }),
};
