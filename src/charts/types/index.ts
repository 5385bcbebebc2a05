import type { ChartType } from "../chart-type.ts";
import type { Chart } from "../model.ts";
import { areaChart } from "./area.ts";
import { barChart } from "./bar.ts";
import { barLineChart } from "./bar-line.ts";
import { boxplotChart } from "./boxplot.ts";
import { bubbleChart } from "./bubble.ts";
import { candlestickChart } from "./candlestick.ts";
import { donutChart } from "./donut.ts";
import { funnelChart } from "./funnel.ts";
import { heatmapChart } from "./heatmap.ts";
import { histogramChart } from "./histogram.ts";
import { horizontalBarChart } from "./horizontal-bar.ts";
import { lineChart } from "./line.ts";
import { percentBarChart } from "./percent-bar.ts";
import { pieChart } from "./pie.ts";
import { radarChart } from "./radar.ts";
import { sankeyChart } from "./sankey.ts";
import { scatterChart } from "./scatter.ts";
import { stackedAreaChart } from "./stacked-area.ts";
import { stackedBarChart } from "./stacked-bar.ts";
import { treemapChart } from "./treemap.ts";
import { waterfallChart } from "./waterfall.ts";

export const CHART_TYPES = {
  bar_chart: barChart,
  stacked_bar_chart: stackedBarChart,
  percent_bar_chart: percentBarChart,
  horizontal_bar_chart: horizontalBarChart,
  waterfall_chart: waterfallChart,
  line_chart: lineChart,
  area_chart: areaChart,
  stacked_area_chart: stackedAreaChart,
  candlestick_chart: candlestickChart,
  bar_line_chart: barLineChart,
  pie_chart: pieChart,
  donut_chart: donutChart,
  funnel_chart: funnelChart,
  treemap_chart: treemapChart,
  scatter_chart: scatterChart,
  bubble_chart: bubbleChart,
  histogram_chart: histogramChart,
  boxplot_chart: boxplotChart,
  heatmap_chart: heatmapChart,
  radar_chart: radarChart,
  sankey_chart: sankeyChart,
} satisfies Record<string, ChartType>;

export type ChartTypeId = keyof typeof CHART_TYPES;

export function typeOf({ type }: Pick<Chart, "type">): ChartType {
  return CHART_TYPES[type as ChartTypeId];
}
