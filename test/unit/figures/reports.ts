import { rowMetric } from "../../../src/core/figure.ts";
import { isLineMetric } from "../../../src/core/metrics/index.ts";

/**
 * `columns` maps a period to its figures, by standard metric or by printed label. "2024h2 quarter" is a three-month
 * column. A figure is a value, some fields with a value, or a list of those for rows that share a label.
 */
export function report(reportType, columns, more = {}) {
  const figures = new Map();
  for (const [head, values] of Object.entries(columns)) {
    const [period, quarter] = head.split(" ");
    for (const [label, printed] of Object.entries(values)) {
      const metric = isLineMetric(label) ? label : rowMetric(label);
      for (const each of [printed].flat()) {
        const fields = typeof each === "number" ? { value: each } : each;
        const figure = { metric, label, period, isQuarter: quarter && true, currency: "USD", page: 1, ...fields };
        figures.set(metric, [...(figures.get(metric) ?? []), figure]);
      }
    }
  }
  return { id: reportType, name: reportType, reportType, kind: "periodic_report", isBest: true, figures, ...more };
}
