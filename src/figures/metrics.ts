import { STATEMENT_METRICS, type StatementMetric } from "../core/analysis.ts";
import { fold } from "../core/fold.ts";

export const RATIO_METRICS = [
  "gross_margin",
  "net_margin",
  "debt_to_assets",
  "revenue_growth",
  "net_profit_growth",
] as const;
export type RatioMetric = (typeof RATIO_METRICS)[number];

export const METRICS = [...STATEMENT_METRICS, ...RATIO_METRICS];
export type Metric = StatementMetric | RatioMetric;

export const isRatio = (metric: Metric): metric is RatioMetric => RATIO_METRICS.some((ratio) => ratio === metric);

/** The English and Chinese names that charts show, then other names that can mean nothing else. */
export const METRIC_NAMES: Record<Metric, [english: string, chinese: string, ...others: string[]]> = {
  revenue: [
    "Revenue",
    "营业收入",
    "revenues",
    "total revenue",
    "net revenue",
    "sales",
    "net sales",
    "营收",
    "收入",
    "营业额",
  ],
  cost_of_revenue: ["Cost of revenue", "营业成本", "cost of sales", "cost of goods sold", "COGS", "销售成本"],
  operating_profit: ["Operating profit", "营业利润", "operating income", "经营利润", "经营溢利"],
  rd_expense: ["R&D expense", "研发费用", "R&D", "R&D expenses", "research and development", "研发开支"],
  net_profit: ["Net profit", "净利润", "net income", "net earnings", "年内溢利"],
  net_profit_attributable: ["Net profit attributable", "归母净利润", "net income attributable", "股东应占溢利"],
  basic_eps: ["Basic EPS", "基本每股收益", "EPS", "earnings per share", "每股收益", "每股基本盈利"],
  total_assets: ["Total assets", "总资产", "assets", "资产总计", "资产总额"],
  total_liabilities: ["Total liabilities", "总负债", "liabilities", "负债合计", "负债总额"],
  total_equity: ["Total equity", "所有者权益", "equity", "net assets", "所有者权益合计", "净资产", "权益总额"],
  cash_and_equivalents: ["Cash and equivalents", "现金及现金等价物", "cash and cash equivalents", "cash"],
  operating_cash_flow: [
    "Operating cash flow",
    "经营现金流",
    "cash from operations",
    "OCF",
    "经营活动产生的现金流量净额",
  ],
  gross_margin: ["Gross margin", "毛利率", "gross profit margin"],
  net_margin: ["Net margin", "净利率", "net profit margin", "净利润率"],
  debt_to_assets: ["Liabilities to assets", "资产负债率", "debt to asset ratio", "debt to assets ratio"],
  revenue_growth: ["Revenue growth", "营业收入增长率", "sales growth", "营收增速", "营收增长率"],
  net_profit_growth: ["Net profit growth", "净利润增长率", "net income growth", "净利润增速"],
};

const keyOf = (name: string): string => fold(name).replace(/[\s_&-]/g, "");

const METRIC_BY_KEY = new Map(
  METRICS.flatMap((metric) => [metric, ...METRIC_NAMES[metric]].map((name) => [keyOf(name), metric] as const)),
);

/** Reads `gross_margin`, `grossMargin`, `Gross margin` and `毛利率` alike. */
export function parseMetric(text: string): Metric | undefined {
  return METRIC_BY_KEY.get(keyOf(text));
}
