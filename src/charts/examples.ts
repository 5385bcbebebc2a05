import type { Chart, Dataset } from "./model.ts";
import { CHART_TYPES, type ChartTypeId } from "./types/index.ts";
import { withUnits } from "./with-units.ts";

type Rows = Record<string, (number | null)[]>;

function example(type: ChartTypeId, title: string, labels: string, rows: Rows, rest: Partial<Dataset> = {}): Chart {
  const series = Object.entries(rows).map(([name, values]) => ({ name, values }));
  const data = { title, categories: labels ? labels.split(",") : [], series, ...rest };
  const { axisRoles } = CHART_TYPES[type];
  return { type, template: "default", language: "en", data: withUnits({ ...data, ...(axisRoles && { axisRoles }) }) };
}

/** An even spread of bell-shaped values, the same on every run. */
function bell(count: number, middle: number, spread: number): number[] {
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 0.5) / count;
    return Math.round((middle + spread * 0.55 * Math.log(share / (1 - share))) * 10) / 10;
  });
}

const YEARS = "2021,2022,2023,2024,2025";
const MONTHS = "Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec";
const SHOPS = "Quayside,Old Town,Airport,University,Station,Riverside,Market Hall";
const REGIONS = {
  Americas: [412, 455, 498, 540, 601],
  Europe: [268, 281, 322, 351, 370],
  Asia: [96, 138, 187, 254, 338],
};
const CHANNELS = {
  Shops: [52, 49, 55, 58, 61, 64, 66, 63, 60, 62, 70, 84],
  Online: [21, 23, 26, 27, 31, 33, 36, 38, 43, 47, 58, 66],
  Wholesale: [14, 15, 15, 17, 16, 18, 17, 19, 21, 20, 24, 22],
};
const PRODUCTS = "Leaf tea,Tea bags,Bottled tea,Teaware,Gift boxes";
const PRODUCT_SALES = { Revenue: [486, 352, 241, 138, 92] };
const SHOP_FIGURES = {
  "Visitors a day": [820, 560, 1340, 690, 1120, 380, 940],
  "Average basket (USD)": [14.2, 18.9, 11.4, 8.3, 9.6, 16.1, 17.3],
};
const MILLIONS = { yAxisNames: ["USD million"] };

/** One chart of each type, about a fictional tea company. */
export const EXAMPLES: Chart[] = [
  example("bar_chart", "Revenue by region", YEARS, REGIONS, {
    subtitle: "Example Tea Company",
    source: "Fictional figures",
    ...MILLIONS,
  }),
  example("stacked_bar_chart", "Revenue passed 1.3 billion", YEARS, REGIONS, MILLIONS),
  example("percent_bar_chart", "Asia's share has doubled", YEARS, REGIONS),
  example(
    "horizontal_bar_chart",
    "Sales growth by shop",
    SHOPS,
    { Growth: [18.4, 12.1, 9.7, 6.2, 3.5, -1.8, -4.6] },
    { yAxisNames: ["% on last year"] },
  ),
  example(
    "waterfall_chart",
    "From revenue to net profit",
    "Revenue,Cost of sales,Gross profit,Selling,Admin,Other income,Tax,Net profit",
    { Amount: [1309, -742, 567, -231, -118, 24, -58, 184] },
    { ...MILLIONS, totals: ["Revenue", "Gross profit", "Net profit"] },
  ),
  example("line_chart", "Online is catching up", MONTHS, CHANNELS, MILLIONS),
  example("area_chart", "Online sales by month", MONTHS, { Online: CHANNELS.Online }, MILLIONS),
  example("stacked_area_chart", "Sales by channel", MONTHS, CHANNELS, MILLIONS),
  example(
    "candlestick_chart",
    "Share price by month",
    MONTHS,
    {
      Open: [41.2, 42.8, 44.1, 43.0, 41.6, 44.9, 47.3, 46.2, 48.8, 51.0, 49.4, 52.6],
      High: [43.5, 45.0, 45.2, 43.9, 45.6, 48.1, 48.4, 49.5, 52.2, 51.9, 53.3, 55.8],
      Low: [40.1, 42.0, 42.1, 40.4, 41.0, 44.2, 45.0, 45.7, 48.1, 48.3, 48.9, 51.7],
      Close: [42.8, 44.1, 43.0, 41.6, 44.9, 47.3, 46.2, 48.8, 51.0, 49.4, 52.6, 54.9],
    },
    { yAxisNames: ["USD"] },
  ),
  example(
    "bar_line_chart",
    "Revenue and gross margin",
    YEARS,
    { Revenue: [776, 874, 1007, 1145, 1309], "Gross margin": [38.2, 37.1, 40.4, 42.0, 43.3] },
    { seriesTypes: ["bar", "line"], yAxisNames: ["Revenue (USD million)", "Gross margin (%)"] },
  ),
  example("pie_chart", "Revenue by product", PRODUCTS, PRODUCT_SALES, MILLIONS),
  example("donut_chart", "Revenue by product", PRODUCTS, PRODUCT_SALES, MILLIONS),
  example("funnel_chart", "From visit to repeat order", "Visited,Viewed a tea,Added to basket,Paid,Ordered again", {
    People: [120000, 74000, 31000, 18500, 7200],
  }),
  example("treemap_chart", "Tea bought, by kind", "Black,Green,Oolong,Herbal,White,Pu-erh,Matcha,Rooibos", {
    Tonnes: [3400, 2650, 1280, 960, 540, 430, 310, 220],
  }),
  example("scatter_chart", "Busier shops sell smaller baskets", SHOPS, SHOP_FIGURES),
  example("bubble_chart", "Visitors, baskets and floor space", SHOPS, {
    ...SHOP_FIGURES,
    "Floor space (m²)": [180, 95, 60, 120, 45, 210, 150],
  }),
  example(
    "histogram_chart",
    "Most orders arrive within two days",
    "",
    { Orders: bell(240, 36, 9) },
    { xAxisName: "Hours to deliver" },
  ),
  example(
    "boxplot_chart",
    "Delivery time by warehouse",
    "",
    { North: bell(40, 30, 5), South: bell(40, 38, 9), East: bell(40, 34, 4), West: [...bell(30, 42, 6), 71] },
    { yAxisNames: ["Hours"] },
  ),
  example("heatmap_chart", "Cups sold by day and time", "Mon,Tue,Wed,Thu,Fri,Sat,Sun", {
    Morning: [310, 295, 305, 320, 340, 210, 160],
    Midday: [220, 230, 245, 240, 280, 390, 350],
    Afternoon: [260, 255, 270, 285, 330, 460, 420],
    Evening: [90, 85, 110, 130, 210, 240, 120],
  }),
  example("radar_chart", "Tasting scores", "Aroma,Body,Sweetness,Briskness,Finish,Colour", {
    "Spring picking": [9, 5, 8, 6, 8, 5],
    "Autumn picking": [6, 8, 5, 8, 6, 9],
  }),
  example(
    "sankey_chart",
    "Where the revenue goes",
    "",
    {},
    {
      ...MILLIONS,
      flows: [
        { source: "Americas", target: "Revenue", value: 601 },
        { source: "Europe", target: "Revenue", value: 370 },
        { source: "Asia", target: "Revenue", value: 338 },
        { source: "Revenue", target: "Cost of sales", value: 742 },
        { source: "Revenue", target: "Gross profit", value: 567 },
        { source: "Gross profit", target: "Expenses and tax", value: 383 },
        { source: "Gross profit", target: "Net profit", value: 184 },
      ],
    },
  ),
];
