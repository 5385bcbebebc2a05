import type { StatementMetric } from "../core/analysis.ts";
import type { RatioMetric } from "./metrics.ts";

export interface Ratio {
  formula: string;
  /** What is set against the base. */
  subject: StatementMetric;
  base: StatementMetric;
  /** The base is the same report's comparative column. */
  againstYearBefore?: true;
  fraction(subject: number, base: number): number;
}

const share = (subject: number, base: number): number => subject / base;

function growth(metric: StatementMetric): Ratio {
  return {
    formula: `${metric} / prior_${metric} − 1`,
    subject: metric,
    base: metric,
    againstYearBefore: true,
    fraction: (subject, base) => subject / base - 1,
  };
}

export const RATIOS: Record<RatioMetric, Ratio> = {
  gross_margin: {
    formula: "(revenue − cost_of_revenue) / revenue",
    subject: "cost_of_revenue",
    base: "revenue",
    fraction: (cost, revenue) => (revenue - cost) / revenue,
  },
  net_margin: { formula: "net_profit / revenue", subject: "net_profit", base: "revenue", fraction: share },
  debt_to_assets: {
    formula: "total_liabilities / total_assets",
    subject: "total_liabilities",
    base: "total_assets",
    fraction: share,
  },
  revenue_growth: growth("revenue"),
  net_profit_growth: growth("net_profit"),
};
