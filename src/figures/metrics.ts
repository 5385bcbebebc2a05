import { fold } from "../core/fold.ts";
import { isLineMetric, LINE_METRICS, type LineMetric, STATEMENT_LINES } from "../core/metrics/index.ts";

export interface MetricNames {
  english: string;
  chinese: string;
  /** Other names that can mean nothing else. */
  aliases: string[];
}

export interface Ratio extends MetricNames {
  formula: string;
  /** The formula's result is multiplied by 100. */
  isPercent?: true;
  /** A share of a negative base misleads, as a loss over negative equity does. A tax rate on a loss is usual. */
  allowsNegativeDivisor?: true;
  /** Programs rely on the two decimals and the label that the first five ratios have always had. */
  decimals?: number;
  label?: string;
}

function names(english: string, chinese: string, ...aliases: string[]): MetricNames {
  return { english, chinese, aliases };
}

const RATIO_DEFINITIONS = {
  gross_margin: {
    ...names("Gross margin", "毛利率", "gross profit margin", "销售毛利率"),
    formula: "(revenue - cost_of_revenue) / revenue",
    isPercent: true,
    decimals: 2,
  },
  net_margin: {
    ...names("Net margin", "净利率", "net profit margin", "净利润率", "销售净利率"),
    formula: "net_profit / revenue",
    isPercent: true,
    decimals: 2,
  },
  debt_to_assets: {
    ...names("Liabilities to assets", "资产负债率", "debt to asset ratio", "debt to assets ratio"),
    formula: "total_liabilities / total_assets",
    isPercent: true,
    decimals: 2,
  },
  revenue_growth: {
    ...names("Revenue growth", "营业收入增长率", "sales growth", "营收增速", "营收增长率"),
    formula: "growth(revenue)",
    decimals: 2,
    label: "revenue / prior_revenue − 1",
  },
  net_profit_growth: {
    ...names("Net profit growth", "净利润增长率", "net income growth", "净利润增速"),
    formula: "growth(net_profit)",
    decimals: 2,
    label: "net_profit / prior_net_profit − 1",
  },
  net_profit_attributable_growth: {
    ...names("Attributable profit growth", "归母净利润增长率", "归母净利润增速"),
    formula: "growth(net_profit_attributable)",
  },
  operating_margin: {
    ...names("Operating margin", "营业利润率", "operating profit margin", "经营利润率"),
    formula: "operating_profit / revenue",
    isPercent: true,
  },
  rd_ratio: {
    ...names("R&D to revenue", "研发费用率", "R&D intensity"),
    formula: "rd_expense / revenue",
    isPercent: true,
  },
  effective_tax_rate: {
    ...names("Effective tax rate", "实际税率", "有效税率"),
    formula: "income_tax / profit_before_tax",
    isPercent: true,
    allowsNegativeDivisor: true,
  },
  roe: {
    ...names("Return on equity", "净资产收益率"),
    formula: "net_profit_attributable / avg(equity_attributable)",
    isPercent: true,
  },
  roa: {
    ...names("Return on assets", "总资产收益率", "总资产净利率"),
    formula: "net_profit / avg(total_assets)",
    isPercent: true,
  },
  current_ratio: { ...names("Current ratio", "流动比率"), formula: "current_assets / current_liabilities" },
  quick_ratio: { ...names("Quick ratio", "速动比率"), formula: "(current_assets - inventory) / current_liabilities" },
  asset_turnover: { ...names("Asset turnover", "总资产周转率"), formula: "revenue / avg(total_assets)" },
  inventory_turnover: { ...names("Inventory turnover", "存货周转率"), formula: "cost_of_revenue / avg(inventory)" },
  free_cash_flow: { ...names("Free cash flow", "自由现金流", "FCF"), formula: "operating_cash_flow - capex" },
  ebitda: { ...names("EBITDA", "息税折旧摊销前利润"), formula: "operating_profit + depreciation_amortization" },
  net_debt: { ...names("Net debt", "净债务", "净有息负债"), formula: "total_debt - cash_and_equivalents" },
} satisfies Record<string, Ratio>;

/** A standard metric that is a formula over statement lines. */
export type RatioMetric = keyof typeof RATIO_DEFINITIONS;
export type Metric = LineMetric | RatioMetric;

export const RATIOS: Record<RatioMetric, Ratio> = RATIO_DEFINITIONS;
export const METRICS = [...LINE_METRICS, ...Object.keys(RATIOS)] as Metric[];

export function namesOf(metric: Metric): MetricNames {
  return isLineMetric(metric) ? STATEMENT_LINES[metric] : RATIOS[metric];
}

/** A hyphen inside a word is spelling, as in "long-term". Anywhere else it is a minus sign. */
const keyOf = (name: string): string => fold(name).replace(/(?<=\p{L})-(?=\p{L})|[\s_&]/gu, "");

const METRIC_BY_KEY = new Map(
  METRICS.flatMap((metric) => {
    const { english, chinese, aliases } = namesOf(metric);
    return [metric, english, chinese, ...aliases].map((name) => [keyOf(name), metric] as const);
  }),
);

/** Reads `gross_margin`, `grossMargin`, `Gross margin` and `毛利率` alike. */
export function parseMetric(text: string): Metric | undefined {
  return METRIC_BY_KEY.get(keyOf(text));
}
