/** Decides whether one company matches a screen. */
import { type Entry, expressionOf } from "../entries.ts";
import { readExpression } from "../formula/evaluate.ts";
import { type Comparison, type Condition, type Expression, replaceTerms } from "../formula/expression.ts";
import { currencyClash, type Unit, unitClash } from "../formula/units.ts";
import { parseMetric } from "../metrics.ts";
import { arithmeticGap, type Gap, isValue, type Reading, type Value } from "../reading.ts";
import type { Basis, Report } from "../reports.ts";

export interface Criteria {
  period: string;
  basis: Basis;
  /** The first orders the result. */
  entries: Entry[];
  conditions: (Condition & { text: string })[];
  /** Only companies that report in it are screened. */
  currency?: string;
}

/** A value without its working, which is not worth keeping for thousands of companies. */
export type Result = { kind: "value"; value: number; unit: Unit } | Gap;

const toResult = (reading: Reading): Result =>
  isValue(reading) ? { kind: "value", value: reading.value, unit: reading.unit } : reading;

export type Verdict = (
  | { outcome: "matched"; results: Result[] }
  | { outcome: "undecided"; gap: Gap /** The metric or condition that lacks a figure. */; about: string }
  | { outcome: "failed" | "other_currency" }
) & {
  /** The currency of each amount that a condition held against a plain number, such as `revenue > 1B`. */
  thresholdCurrency?: string;
};

const COMPARISONS: Record<Comparison, (left: number, right: number) => boolean> = {
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  "=": (left, right) => left === right,
  "!=": (left, right) => left !== right,
};

/** 0.07 * 100 is 7.000000000000001 in floating point, which must not pass for more than 7. */
function compare(left: number, comparison: Comparison, right: number): boolean {
  const isEqual = Math.abs(left - right) <= 1e-15 * Math.abs(right);
  return COMPARISONS[comparison](isEqual ? right : left, right);
}

/** Zero is the same in every currency, and any other number is not. */
function thresholdCurrencyOf(amount: Value, other: Value): string | undefined {
  return amount.unit.money !== 0 && other.unit.isConstant && other.value !== 0 ? amount.unit.currency : undefined;
}

/** The currency that a company reports in, going by the figures that were read. */
export function reportingCurrency(reports: Report[], first: Reading): string | undefined {
  if (isValue(first) && first.unit.currency) return first.unit.currency;
  const figures = reports.flatMap((report) => [...report.figures.values()].flat());
  return figures.findLast(({ currency }) => /^[A-Z]{3}$/.test(currency))?.currency;
}

/** A condition that fails settles it. Otherwise a missing figure leaves the company undecided: it is never zero. */
export function judge(
  reports: Report[],
  { period, basis, entries, conditions, currency }: Criteria,
  read = (expression: Expression): Reading => readExpression({ reports, restated: false }, expression, period, basis),
): Verdict {
  const lead = entries[0] as Entry;
  const first = read(expressionOf(lead, reports));
  if (currency && (reportingCurrency(reports, first) ?? currency) !== currency) return { outcome: "other_currency" };

  let lack = isValue(first) ? undefined : { gap: first, about: lead.name };
  let thresholdCurrency: string | undefined;
  for (const condition of conditions) {
    const left = read(condition.left);
    const right = read(condition.right);
    if (!isValue(left) || !isValue(right)) {
      lack ??= { gap: (isValue(left) ? right : left) as Gap, about: condition.text };
      continue;
    }
    const heldIn = thresholdCurrencyOf(left, right) ?? thresholdCurrencyOf(right, left);
    const foreign = currency && heldIn && heldIn !== currency ? `It is in ${heldIn}, not ${currency}.` : undefined;
    const clash = foreign ?? currencyClash(left.unit, right.unit) ?? unitClash(left.unit, right.unit);
    if (clash) {
      lack ??= { gap: arithmeticGap("mixed_units", clash, left), about: condition.text };
      continue;
    }
    thresholdCurrency ??= heldIn;
    if (!compare(left.value, condition.comparison, right.value)) return { outcome: "failed", thresholdCurrency };
  }
  if (lack) return { outcome: "undecided", ...lack, thresholdCurrency };
  const results = entries.map((entry) => toResult(entry === lead ? first : read(expressionOf(entry, reports))));
  return { outcome: "matched", results, thresholdCurrency };
}

/** Lets a condition use a formula by the name that it was given: `quick > 1`. */
export function withNamedFormulas(expression: Expression, entries: Entry[]): Expression {
  return replaceTerms(expression, (term) => {
    const isMeant = ({ name }: Entry): boolean =>
      term.type === "row" ? name === term.text : parseMetric(name) === term.metric;
    return entries.find((entry) => entry.isNamed && isMeant(entry))?.expression ?? { type: "term", term };
  });
}
