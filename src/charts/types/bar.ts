import type { ChartType } from "../chart-type.ts";
import { categoriesOf } from "../dataset.ts";
import { columnsHeight, drawColumns } from "../parts/columns.ts";
import { laneCount } from "../parts/marks.ts";
import { groupedBars } from "../parts/series-plot.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

export const barChart: ChartType = {
  takes: "table",
  twoAxes: true,
  legend: "bars",
  cautions: SIDE_BY_SIDE,
  height: (scene, usual) => columnsHeight(scene, usual, categoriesOf(scene.data), laneCount(scene.data.series)),
  draw: (scene) => drawColumns(scene, groupedBars(scene)),
};
