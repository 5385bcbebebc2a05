import type { Caution, ChartType } from "../chart-type.ts";
import { extentOf, valuesOf } from "../dataset.ts";
import { lineMarks } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { stackedExtent, withTotal } from "../parts/stack.ts";
import { gapsLeftOut, manySeries } from "../rules/cautions.ts";

const mixedSigns: Caution = ({ series }) => {
  const [low, high] = extentOf(valuesOf(series));
  return low < 0 && high > 0 ? ["Stacked areas cross where values change sign. Use stacked_bar_chart."] : [];
};

export const stackedAreaChart: ChartType = {
  takes: "table",
  cautions: [manySeries(8), gapsLeftOut, mixedSigns],
  draw: (scene) =>
    drawSeries(scene, {
      shape: () => "area",
      measure: { extent: stackedExtent(scene.data) },
      marks: () =>
        scene.data.series.map(({ values }, index) => ({
          ...lineMarks(scene, values, index),
          stack: "total",
          symbolSize: 4,
          itemStyle: {},
          lineStyle: { width: 1 },
          areaStyle: { opacity: 0.8 },
        })),
      annotate: withTotal(scene),
    }),
};
