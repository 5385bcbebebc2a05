/** Tells sales, costs and profits apart by their labels, since a sum of two of these kinds means nothing. */
import type { Series } from "./model.ts";

/** The first that fits decides: "Profit before tax" is a profit, and "Cost of sales" a cost. */
const KINDS = [
  ["profit", /\b(?:profit|earnings|ebit(?:da)?|(?:net|operating|pre-?tax) (?:income|loss))\b|利[润潤]|溢利|毛利/i],
  [
    "cost",
    /\b(?:costs?|expenses?|expenditures?|tax(?:es|ation)?|depreciation|marketing)\b|成本|[费費]用|支出|[开開]支|[税稅]/i,
  ],
  ["sales", /\b(?:revenues?|sales|turnover)\b|收入|[营營][业業][额額]/i],
] as const;

export type RowKind = (typeof KINDS)[number][0];

/** A cost that is printed negative already has its direction, so it may be added to anything. */
export function kindsAmong(series: Series[]): Set<RowKind> {
  const kinds = series.flatMap(({ name, tableRow, values }) => {
    const [kind] = KINDS.find(([, pattern]) => pattern.test(tableRow?.label ?? name)) ?? [];
    return kind === undefined || (kind === "cost" && values.every((value) => (value ?? 0) <= 0)) ? [] : kind;
  });
  return new Set(kinds);
}

/** Costs and a profit may be stacked, since together they make up the sales. */
export function addsToSales(series: Series[]): boolean {
  const kinds = kindsAmong(series);
  return kinds.has("sales") && kinds.size > 1;
}
