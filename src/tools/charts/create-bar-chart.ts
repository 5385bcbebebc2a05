import { defineChartTool } from "./define-chart-tool.ts";
import { AXES, labels, TABLE } from "./parameters.ts";

export const createBarChart = defineChartTool({
  name: "createBarChart",
  title: "Bar chart",
  description:
    "Compare categories. Returns a chart link and a data_id that any chart tool reuses. null is a gap. A waterfall takes one row of signed changes and adds the total.",
  data: { ...TABLE, totals: labels('Waterfall categories that are totals. Example: ["Net"]'), ...AXES },
});
