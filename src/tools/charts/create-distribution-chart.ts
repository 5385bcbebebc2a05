import { defineChartTool } from "./define-chart-tool.ts";
import { AXES, labels, rows, TABLE } from "./parameters.ts";

export const createDistributionChart = defineChartTool({
  name: "createDistributionChart",
  title: "Distribution chart",
  description: "Show how raw values spread; bins and quartiles are computed. Returns a chart link.",
  data: {
    ...TABLE,
    categories: labels('Or name samples here. Example: ["A","B"]'),
    series_data: rows("One row a sample, any length. Example: [[3,5,5,8],[4,6,9]]"),
    ...AXES,
    x_axis_name: AXES.x_axis_name.describe("Example: Hours"),
  },
});
