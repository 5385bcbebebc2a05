import { defineChartTool } from "./define-chart-tool.ts";
import { AXES, TABLE } from "./parameters.ts";

export const createMatrixChart = defineChartTool({
  name: "createMatrixChart",
  title: "Heatmap or radar chart",
  description:
    "Show series by categories on one scale. Categories are heatmap columns or radar spokes (3 or more). Returns a chart link.",
  data: { ...TABLE, ...AXES },
});
