import type { ChartType } from "../chart-type.ts";
import { lineMarks } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

export const areaChart: ChartType = {
  takes: "table",
  twoAxes: true,
  cautions: SIDE_BY_SIDE,
  draw(scene) {
    const { series } = scene.data;
    const areaStyle = { opacity: 0.28 / Math.sqrt(series.length) };
    return drawSeries(scene, {
      shape: () => "area",
      marks: () => series.map(({ values }, index) => ({ ...lineMarks(scene, values, index), areaStyle })),
    });
  },
};
