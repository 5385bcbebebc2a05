import { quarterBefore, yearBefore, yearEndBefore } from "../../core/periods.ts";
import { openingPeriod } from "../basis.ts";
import type { Basis } from "../reports.ts";
import { metricTerm } from "../terms.ts";
import type { Expression } from "./expression.ts";
import { RATIO_EXPRESSIONS } from "./ratios.ts";

/** The periods whose year-to-date figures make up one period on a basis. */
export function periodsOnBasis(period: string, basis: Basis): string[] {
  if (basis === "quarter" && !period.endsWith("q1")) return [period, quarterBefore(period)];
  return basis === "ttm" && !period.endsWith("a4") ? [period, yearEndBefore(period), yearBefore(period)] : [period];
}

/** Every period that evaluating an expression may read, so that their reports can be loaded first. */
export function periodsRead(expression: Expression, period: string, basis: Basis): string[] {
  const read = (part: Expression, periods: string[], on = basis): string[] => [
    ...new Set(periods.flatMap((each) => periodsRead(part, each, on))),
  ];
  switch (expression.type) {
    case "number":
    case "mentions":
      return [period];
    case "term": {
      const { term } = expression;
      if (term.type === "ratio") return read(RATIO_EXPRESSIONS[term.metric], [period]);
      if (term.type === "row" && term.fallback)
        return read({ type: "term", term: metricTerm(term.fallback) }, [period]);
      return periodsOnBasis(period, basis);
    }
    case "operation":
      return [...new Set([...read(expression.left, [period]), ...read(expression.right, [period])])];
    case "prev":
      return read(expression.operand, [yearBefore(period, expression.years)]);
    case "growth":
      return read(expression.operand, [period, yearBefore(period)]);
    case "avg":
      return read(expression.operand, [period, openingPeriod(period, basis)]);
    case "qoq":
      return read(expression.operand, [period, quarterBefore(period)], basis === "reported" ? "quarter" : basis);
    default:
      return read(expression.operand, [period]);
  }
}
