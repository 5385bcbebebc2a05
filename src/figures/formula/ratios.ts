import { RATIOS, type RatioMetric } from "../metrics.ts";
import { metricTerm, type Term } from "../terms.ts";
import { type Expression, partsOf } from "./expression.ts";
import { parseFormula } from "./parse.ts";

/** Each built-in ratio's formula, before any multiplication by 100. */
export const RATIO_EXPRESSIONS = Object.fromEntries(
  Object.entries(RATIOS).map(([metric, { formula }]) => [metric, parseFormula(formula).expression]),
) as Record<RatioMetric, Expression>;

function storedNamesOf(term: Term): string[] {
  if (term.type === "line") return [term.metric];
  if (term.type === "ratio") return storedMetricsOf(RATIO_EXPRESSIONS[term.metric]);
  return term.fallback ? [term.key, ...storedNamesOf(metricTerm(term.fallback))] : [term.key];
}

/** The lines and rows that an expression may read, by the names that they are stored under. */
export function storedMetricsOf(expression: Expression): string[] {
  return partsOf(expression).flatMap((part) => (part.type === "term" ? storedNamesOf(part.term) : []));
}
