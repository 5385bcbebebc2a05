import type { ChartType } from "../chart-type.ts";
import { barMarks, lineMarks } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

export const barLineChart: ChartType = {
  takes: "table",
  twoAxes: true,
  cautions: SIDE_BY_SIDE,
  draw(scene) {
    const { series, seriesTypes } = scene.data;
    const shape = (index: number): "bar" | "line" => seriesTypes?.[index] ?? "bar";
    return drawSeries(scene, {
      shape,
      marks: () =>
        series.map(({ values }, index) => (shape(index) === "bar" ? barMarks : lineMarks)(scene, values, index)),
    });
  },
};
