import type { ChartType } from "../chart-type.ts";
import { drawColumns, heightAsRows } from "../parts/columns.ts";
import { groupedBars } from "../parts/series-plot.ts";
import { crowdedLabels, SIDE_BY_SIDE } from "../rules/cautions.ts";

export const barChart: ChartType = {
  takes: "table",
  twoAxes: true,
  cautions: [...SIDE_BY_SIDE, crowdedLabels],
  height: heightAsRows,
  draw: (scene) => drawColumns(scene, groupedBars(scene)),
};
