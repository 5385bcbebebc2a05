import type { ChartType } from "../chart-type.ts";
import { barMarks, labelsWithin } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { crowdedLabels, SIDE_BY_SIDE } from "../rules/cautions.ts";

export const barChart: ChartType = {
  takes: "table",
  twoAxes: true,
  cautions: [...SIDE_BY_SIDE, crowdedLabels],
  draw(scene) {
    const { series } = scene.data;
    return drawSeries(scene, {
      shape: () => "bar",
      measure: { headroom: 0.06 },
      marks(slot) {
        const labels = labelsWithin(scene, series, series.length > 1 ? (slot * 0.72) / series.length : slot);
        return series.map(({ values }, index) => barMarks(scene, values, index, labels[index]));
      },
    });
  },
};
