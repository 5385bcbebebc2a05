import { z } from "zod";
import { defineChartTool } from "./define-chart-tool.ts";
import { AXES, labels, TABLE } from "./parameters.ts";

export const createBarLineChart = defineChartTool({
  name: "createBarLineChart",
  title: "Bar and line chart",
  description:
    "Bars with lines. Returns a chart link. A getFinancialMetrics data_id alone draws amounts as bars and percentages as lines, with citations.",
  data: {
    ...TABLE,
    series_types: z
      .array(z.enum(["bar", "line"]))
      .optional()
      .describe('One a series. Example: ["bar","line"]'),
    ...AXES,
    y_axis_names: labels('Two put bars left, lines right. Example: ["USD","%"]', 2),
  },
});
