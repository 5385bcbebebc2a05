import type { ChartType } from "../chart-type.ts";
import { lengthOf } from "../dataset.ts";
import { drawRows } from "../parts/rows.ts";
import { groupedBars } from "../parts/series-plot.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

export const horizontalBarChart: ChartType = {
  takes: "table",
  cautions: SIDE_BY_SIDE,
  height: (data) => lengthOf(data) * Math.max(lengthOf(data) > 20 ? 22 : 32, data.series.length * 20),
  draw: (scene) => drawRows(scene, groupedBars(scene)),
};
