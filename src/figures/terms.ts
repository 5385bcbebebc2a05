import { languagesOf, rowMetric } from "../core/figure.ts";
import { isLineMetric, type LineMetric } from "../core/metrics/index.ts";
import { type Metric, parseMetric, type RatioMetric } from "./metrics.ts";

export interface RowTerm {
  type: "row";
  /** As the caller wrote it: "Current liabilities > Bank borrowings". */
  text: string;
  /** The part after any ">". */
  label: string;
  /** The `rowMetric` that it is stored under. */
  key: string;
  /** The statement or heading that tells it from other rows with the same label. */
  within?: string;
  /** The standard metric of the same name, for a company that prints no such row. */
  fallback?: Metric;
}

/** A name in a formula: a standard line, a built-in ratio or a printed row. */
export type Term = { type: "line"; metric: LineMetric } | { type: "ratio"; metric: RatioMetric } | RowTerm;

export function metricTerm(metric: Metric): Term {
  return isLineMetric(metric) ? { type: "line", metric } : { type: "ratio", metric };
}

export function rowTerm(text: string): RowTerm {
  const divider = text.lastIndexOf(">");
  const label = text.slice(divider + 1).trim();
  const within = divider > 0 ? text.slice(0, divider).trim() : undefined;
  // A bilingual row is stored under each of its languages.
  const [inOneLanguage = label] = languagesOf(label);
  return { type: "row", text, label, key: rowMetric(inOneLanguage), within };
}

/** A bare name is a standard metric before it is a row. In square brackets it is a row first. */
export function termOf(text: string, isBracketed: boolean): Term {
  const metric = parseMetric(text);
  if (metric && !isBracketed) return metricTerm(metric);
  return { ...rowTerm(text), fallback: metric };
}
