import { defineChartTool } from "./define-chart-tool.ts";
import { AXES, TABLE } from "./parameters.ts";

export const createLineChart = defineChartTool({
  name: "createLineChart",
  title: "Line chart",
  description: "Show change over time. Returns a chart link. null is a gap. Candlestick rows: open, high, low, close.",
  data: { ...TABLE, ...AXES },
});
