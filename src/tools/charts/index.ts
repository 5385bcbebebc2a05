import type { Tool } from "../define/define-tool.ts";
import { createBarChart } from "./create-bar-chart.ts";
import { createBarLineChart } from "./create-bar-line-chart.ts";
import { createDistributionChart } from "./create-distribution-chart.ts";
import { createLineChart } from "./create-line-chart.ts";
import { createMatrixChart } from "./create-matrix-chart.ts";
import { createPieChart } from "./create-pie-chart.ts";
import { createSankeyChart } from "./create-sankey-chart.ts";
import { createScatterChart } from "./create-scatter-chart.ts";
import { saveChartData } from "./save-chart-data.ts";

export const chartTools: Tool[] = [
  createBarChart,
  createLineChart,
  createBarLineChart,
  createPieChart,
  createScatterChart,
  createDistributionChart,
  createMatrixChart,
  createSankeyChart,
  saveChartData,
];
