import { defineChartTool } from "./define-chart-tool.ts";
import { AXES, labels, rows } from "./parameters.ts";

export const createScatterChart = defineChartTool({
  name: "createScatterChart",
  title: "Scatter chart",
  description: "Relate two measures, or three as bubbles. Returns a chart link.",
  data: {
    categories: labels('Point labels. Example: ["A","B"]'),
    series_names: labels('One a row. Example: ["Price","Sales"]'),
    series_data: rows("Rows: all x, all y, and for bubbles all sizes. Example: [[1,2,3],[9,7,4]]"),
    ...AXES,
    x_axis_name: AXES.x_axis_name.describe("Example: Price"),
  },
});
