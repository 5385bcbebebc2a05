import type { Figure } from "../core/figure.ts";
import type { Operator } from "./formula/expression.ts";
import { combineUnits, constantUnit, currencyClash, type Unit, unitClash } from "./formula/units.ts";
import type { Report } from "./reports.ts";
import type { RowTerm } from "./terms.ts";

interface Quantity {
  value: number;
  unit: Unit;
}

export interface PrintedValue extends Quantity {
  kind: "printed";
  figure: Figure;
  report: Report;
}

/** How many pages of a report match a keyword. */
export interface CountedValue extends Quantity {
  kind: "counted";
  keyword: string;
  /** The first of them. */
  page?: number;
  report: Report;
}

export interface OperationValue extends Quantity {
  kind: "operation";
  operator: Operator;
  left: Value;
  right: Value;
  /** A quarter or twelve months, worked out from year-to-date figures. */
  isDerived?: boolean;
}

/** A number with its working, down to the printed figures. */
export type Value =
  | PrintedValue
  | CountedValue
  | OperationValue
  | (Quantity & { kind: "constant" })
  | (Quantity & { kind: "negate" | "abs"; operand: Value });

/** The inputs are there, and their own values rule out a result. No other report can mend that. */
const ARITHMETIC_CAUSES = ["bad_divisor", "mixed_units", "not_derivable", "no_result"] as const;
type ArithmeticCause = (typeof ARITHMETIC_CAUSES)[number];

export type GapCause = ArithmeticCause | "not_loaded" | "half_yearly" | "stale" | "no_such_row" | "ambiguous";

/** Why there is no value. */
export interface Gap {
  kind: "gap";
  reason: string;
  /** The page of `report` to read. */
  page?: number;
  report?: Report;
  /** Absent when the report itself does not give the figure. */
  cause?: GapCause;
  /** The row that `report` does not print. */
  row?: RowTerm;
}

export type Reading = Value | Gap;

export const isValue = (reading: Reading): reading is Value => reading.kind !== "gap";

export const constant = (value: number): Value => ({ kind: "constant", value, unit: constantUnit(value) });

export type Leaf = PrintedValue | CountedValue;

/** The printed figures and page counts that a value is made from, from left to right. */
export const leavesOf = (value: Value): Leaf[] => addLeaves(value, []);

function addLeaves(value: Value, leaves: Leaf[]): Leaf[] {
  if (value.kind === "printed" || value.kind === "counted") leaves.push(value);
  else if (value.kind === "operation") addLeaves(value.right, addLeaves(value.left, leaves));
  else if (value.kind !== "constant") addLeaves(value.operand, leaves);
  return leaves;
}

export const isArithmeticGap = ({ cause }: Gap): boolean => ARITHMETIC_CAUSES.some((known) => known === cause);

/** Points at the page of `culprit`. */
export function arithmeticGap(cause: ArithmeticCause, reason: string, culprit: Value): Gap {
  const [leaf] = leavesOf(culprit);
  const page = leaf?.kind === "printed" ? leaf.figure.page : undefined;
  return { kind: "gap", reason, page, report: leaf?.report, cause };
}

/** Adds to the 15 digits that a float holds of the larger operand, so that 0.3 - 0.1 - 0.2 is zero. */
function add(left: number, right: number): number {
  const sum = left + right;
  if (Number.isInteger(sum)) return sum;
  const precision = 10 ** (15 - Math.ceil(Math.log10(Math.max(Math.abs(left), Math.abs(right)))));
  return Number.isFinite(precision) ? Math.round(sum * precision) / precision : sum;
}

export function operate(left: number, operator: Operator, right: number): number {
  switch (operator) {
    case "+":
      return add(left, right);
    case "-":
      return add(left, -right);
    case "*":
      return left * right;
    case "/":
      return left / right;
    case "^":
      return left ** right;
  }
}

/** One step of arithmetic. A gap on either side is the result: missing is never zero. */
export function calculate(left: Reading, operator: Operator, right: Reading): OperationValue | Gap {
  if (!isValue(left)) return left;
  if (!isValue(right)) return right;
  const isSum = operator === "+" || operator === "-";
  const clash = currencyClash(left.unit, right.unit) ?? (isSum ? unitClash(left.unit, right.unit) : undefined);
  if (clash) return arithmeticGap("mixed_units", clash, right);
  if (operator === "/" && right.value === 0) return arithmeticGap("bad_divisor", "Its divisor is zero.", right);
  const value = operate(left.value, operator, right.value);
  if (Number.isNaN(value)) return arithmeticGap("no_result", "It takes a root of a negative number.", left);
  if (!Number.isFinite(value)) return arithmeticGap("no_result", "Its result is too large to be a number.", left);
  return {
    kind: "operation",
    value,
    unit: combineUnits(left.unit, operator, right.unit, right.value),
    operator,
    left,
    right,
  };
}
