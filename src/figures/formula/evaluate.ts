import { quarterBefore, yearBefore } from "../../core/periods.ts";
import { notLoaded, openingPeriod, readOnBasis, type Scope } from "../basis.ts";
import { RATIOS } from "../metrics.ts";
import { nameOf, natureOf } from "../printed.ts";
import {
  arithmeticGap,
  calculate,
  constant,
  type Gap,
  isArithmeticGap,
  isValue,
  leavesOf,
  type Reading,
  type Value,
} from "../reading.ts";
import { type Basis, type CompanyReports, comparesWith, ownReport, type Report, reportsCovering } from "../reports.ts";
import { restatementBetween } from "../restatements.ts";
import { metricTerm, type Term } from "../terms.ts";
import { type Expression, TYPED, writeExpression } from "./expression.ts";
import { RATIO_EXPRESSIONS } from "./ratios.ts";
import { PAGES, unitName } from "./units.ts";

/** The period that a part of a formula is read for. `prev` and its kin move it. */
interface Moment {
  period: string;
  basis: Basis;
  /** Inside a formula, a gap says which input it lacks. */
  isInput: boolean;
  needsPositiveDivisor: boolean;
}

const [ONE, TWO, HUNDRED] = [1, 2, 100].map(constant) as [Value, Value, Value];

function baseNotPositive(expression: Expression, base: Value, period: string): Gap {
  const amount = `${base.value.toLocaleString("en-US")} ${unitName(base.unit) ?? ""}`.trim();
  const name = writeExpression(expression, TYPED);
  return arithmeticGap(
    "bad_divisor",
    `Its base, ${name} for ${period}, is ${amount}: a share of zero or less has no meaning.`,
    base,
  );
}

function readTerm(scope: Scope, term: Term, at: Moment): Reading {
  if (term.type === "ratio") {
    const { isPercent, allowsNegativeDivisor } = RATIOS[term.metric];
    const inside = { period: at.period, basis: at.basis, isInput: true, needsPositiveDivisor: !allowsNegativeDivisor };
    const reading = evaluate(scope, RATIO_EXPRESSIONS[term.metric], inside);
    return isPercent ? calculate(reading, "*", HUNDRED) : reading;
  }
  // One company's series never switches between a row and a standard metric, whose signs may differ.
  if (term.type === "row" && term.fallback && !scope.reports.some(({ figures }) => figures.has(term.key))) {
    return readTerm(scope, metricTerm(term.fallback), at);
  }
  const reading = readOnBasis(scope, term, at.period, at.basis);
  if (isValue(reading) || !at.isInput) return reading;
  const when = at.period === scope.period ? "" : ` for ${at.period}`;
  return { ...reading, reason: `It needs ${nameOf(term)}${when}. ${reading.reason}` };
}

function countMentions(scope: Scope, keyword: string, period: string): Reading {
  const isAnchor = scope.anchor.reportType === period;
  const report = isAnchor && !scope.restated ? scope.anchor : ownReport(scope.reports, period);
  const pages = report?.mentions?.get(keyword);
  if (!report || !pages) return notLoaded(period);
  return { kind: "counted", value: pages.length, unit: PAGES, keyword, page: pages[0], report };
}

function percentChange(scope: Scope, operand: Expression, at: Moment, earlier: string): Reading {
  const current = evaluate(scope, operand, at);
  if (!isValue(current)) return current;
  const base = evaluate(scope, operand, { ...at, period: earlier });
  if (isValue(base) && base.value <= 0) return baseNotPositive(operand, base, earlier);
  return calculate(calculate(calculate(current, "/", base), "-", ONE), "*", HUNDRED);
}

function average(scope: Scope, operand: Expression, at: Moment): Reading {
  const closing = evaluate(scope, operand, at);
  if (!isValue(closing)) return closing;
  const isPartOfYear = at.basis === "reported" && !at.period.endsWith("a4");
  if (
    isPartOfYear &&
    leavesOf(closing).some((leaf) => leaf.kind === "printed" && natureOf(leaf.figure) !== "balance")
  ) {
    return arithmeticGap(
      "no_result",
      "avg takes a balance: this would average a part of a year with a whole year.",
      closing,
    );
  }
  const opening = evaluate(scope, operand, { ...at, period: openingPeriod(at.period, at.basis) });
  return calculate(calculate(closing, "+", opening), "/", TWO);
}

function evaluate(scope: Scope, expression: Expression, at: Moment): Reading {
  switch (expression.type) {
    case "number":
      return constant(expression.value);
    case "term":
      return readTerm(scope, expression.term, at);
    case "mentions":
      return countMentions(scope, expression.keyword, at.period);
    case "prev":
      return evaluate(scope, expression.operand, { ...at, period: yearBefore(at.period, expression.years) });
    case "avg":
      return average(scope, expression.operand, at);
    case "growth":
      return percentChange(scope, expression.operand, at, yearBefore(at.period));
    case "qoq": {
      // Nine months against six is no change on the quarter, so the year to date is read as its last quarter.
      const basis = at.basis === "reported" ? "quarter" : at.basis;
      return percentChange(scope, expression.operand, { ...at, basis }, quarterBefore(at.period));
    }
    case "operation": {
      const left = evaluate(scope, expression.left, at);
      if (!isValue(left)) return left;
      const right = evaluate(scope, expression.right, at);
      const isBadBase = at.needsPositiveDivisor && expression.operator === "/" && isValue(right) && right.value <= 0;
      return isBadBase
        ? baseNotPositive(expression.right, right, at.period)
        : calculate(left, expression.operator, right);
    }
    default: {
      const operand = evaluate(scope, expression.operand, at);
      if (!isValue(operand)) return operand;
      const value = expression.type === "abs" ? Math.abs(operand.value) : 0 - operand.value;
      return { kind: expression.type, value, unit: operand.unit, operand };
    }
  }
}

/** A later report may lack the line altogether, or compare only its balances with the period. */
function whyNoComparative(company: CompanyReports, expression: Expression, at: Moment): Gap | undefined {
  const { period } = at;
  const best = company.reports.filter((report) => report.isBest);
  const anchor = best.findLast((report) => comparesWith(report, period));
  const reading = anchor && evaluate({ ...company, period, anchor }, expression, at);
  const isInterim = anchor && yearBefore(anchor.reportType) !== period;
  if (reading && !isValue(reading) && (reading.report || isInterim)) return reading;
  const reason = `Loaded: ${best.map((report) => report.reportType).join(", ")}.`;
  return best.length > 0 ? { kind: "gap", reason } : undefined;
}

/**
 * An expression's value for one company and period, or why it has none. The inputs of that period all come from one
 * report, so that a restatement never stands between them: `from`, or else the first covering report that has them all.
 */
export function readExpression(
  company: CompanyReports,
  expression: Expression,
  period: string,
  basis: Basis,
  from?: Report,
): Reading {
  const { reports, restated } = company;
  const at = { period, basis, isInput: expression.type !== "term", needsPositiveDivisor: false };
  const own = from ?? ownReport(reports, period);
  let best: Gap | undefined;
  let acrossRestatement: Value | undefined;
  for (const anchor of from ? [from] : reportsCovering(company, period)) {
    const reading = evaluate({ reports, restated, period, anchor }, expression, at);
    // The last report to print a period may lack the year before it. An earlier one then compares like with like.
    if (restated && !from && isValue(reading) && restatementBetween(reports, reading)) {
      acrossRestatement ??= reading;
      continue;
    }
    if (isValue(reading) || isArithmeticGap(reading)) return reading;
    // The period's own report gives the best reason. Without it, a reason with a page to read beats one without.
    const isBetterReason = own ? anchor === own : !best?.page && reading.page;
    if (!best || isBetterReason) best = reading;
  }
  if (acrossRestatement) return acrossRestatement;
  if (own && best) return best;
  return notLoaded(period, best ?? whyNoComparative(company, expression, at));
}
