import type { ChartType } from "../chart-type.ts";
import { categoriesOf } from "../dataset.ts";
import { laneCount } from "../parts/marks.ts";
import { drawRows, rowsHeight } from "../parts/rows.ts";
import { groupedBars } from "../parts/series-plot.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

export const horizontalBarChart: ChartType = {
  takes: "table",
  legend: "bars",
  cautions: SIDE_BY_SIDE,
  height: (scene) => rowsHeight(scene, categoriesOf(scene.data), laneCount(scene.data.series)),
  draw: (scene) => drawRows(scene, groupedBars(scene)),
};
