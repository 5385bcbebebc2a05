import type { ChartType } from "../chart-type.ts";
import { lineMarks } from "../parts/marks.ts";
import { drawSeries, linesHeight } from "../parts/series-plot.ts";
import { lineAcrossNames, SIDE_BY_SIDE } from "../rules/cautions.ts";

export const areaChart: ChartType = {
  takes: "table",
  twoAxes: true,
  legend: "bars",
  cautions: [...SIDE_BY_SIDE, lineAcrossNames],
  height: linesHeight,
  draw(scene) {
    const { series } = scene.data;
    const areaStyle = { opacity: 0.28 / Math.sqrt(series.length) };
    return drawSeries(scene, {
      canTurn: false,
      marks: () => series.map((each) => ({ ...lineMarks(scene, each), areaStyle })),
    });
  },
};
