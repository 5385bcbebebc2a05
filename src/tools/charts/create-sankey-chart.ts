import { z } from "zod";
import { LIMITS } from "../../charts/rules/limits.ts";
import { defineChartTool } from "./define-chart-tool.ts";
import { labels } from "./parameters.ts";

export const createSankeyChart = defineChartTool({
  name: "createSankeyChart",
  title: "Sankey chart",
  description:
    "Show flows between named nodes, without cycles. One source, target and value a flow. Returns a chart link.",
  data: {
    sources: labels('Example: ["Sales","Sales"]', LIMITS.flows),
    targets: labels('Example: ["Costs","Profit"]', LIMITS.flows),
    values: z.array(z.number()).max(LIMITS.flows).optional().describe("Example: [70,30]"),
    y_axis_names: labels('The unit. Example: ["USD"]', 1),
  },
});
