import type { ChartTypeId } from "../../charts/types/index.ts";

/** The first type of each tool is its default. */
export const TYPES_OF_TOOL = {
  createBarChart: ["bar_chart", "stacked_bar_chart", "percent_bar_chart", "horizontal_bar_chart", "waterfall_chart"],
  createLineChart: ["line_chart", "area_chart", "stacked_area_chart", "candlestick_chart"],
  createBarLineChart: ["bar_line_chart"],
  createPieChart: ["pie_chart", "donut_chart", "funnel_chart", "treemap_chart"],
  createScatterChart: ["scatter_chart", "bubble_chart"],
  createDistributionChart: ["histogram_chart", "boxplot_chart"],
  createMatrixChart: ["heatmap_chart", "radar_chart"],
  createSankeyChart: ["sankey_chart"],
} satisfies Record<string, [ChartTypeId, ...ChartTypeId[]]>;
