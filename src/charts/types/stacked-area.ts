import type { Caution, ChartType } from "../chart-type.ts";
import { extentOf, valuesOf } from "../dataset.ts";
import { lineMarks } from "../parts/marks.ts";
import { drawSeries, linesHeight } from "../parts/series-plot.ts";
import { stackedExtent, withTotal } from "../parts/stack.ts";
import { lineAcrossNames, STACKED } from "../rules/cautions.ts";

const mixedSigns: Caution = ({ series }) => {
  const [low, high] = extentOf(valuesOf(series));
  return low < 0 && high > 0 ? ["Stacked areas cross where values change sign. Use stacked_bar_chart."] : [];
};

export const stackedAreaChart: ChartType = {
  takes: "table",
  addsUp: true,
  legend: "bars",
  cautions: [...STACKED, mixedSigns, lineAcrossNames],
  height: linesHeight,
  draw: (scene) =>
    drawSeries(scene, {
      canTurn: false,
      measure: { extent: stackedExtent(scene.data) },
      marks: () =>
        scene.data.series.map((series) => ({
          ...lineMarks(scene, series),
          stack: "total",
          symbolSize: 4,
          itemStyle: {},
          lineStyle: { width: 1 },
          areaStyle: { opacity: 0.8 },
        })),
      annotate: withTotal(scene),
    }),
};
