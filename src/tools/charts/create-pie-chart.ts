import { defineChartTool } from "./define-chart-tool.ts";
import { AXES, labels, rows, TABLE } from "./parameters.ts";

export const createPieChart = defineChartTool({
  name: "createPieChart",
  title: "Pie chart",
  description:
    "Show parts of a whole, or funnel stages. Returns a chart link. With a table's data_id, pick one period in categories.",
  data: {
    ...TABLE,
    series_names: labels('Example: ["Sales"]'),
    series_data: rows("One row, none negative. Example: [[60,40]]"),
    ...AXES,
  },
});
