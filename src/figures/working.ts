/** Lays a computed value out as its printed inputs and the arithmetic between them. */
import type { Place } from "../core/citation.ts";
import type { Figure } from "../core/figure.ts";
import { isLineMetric } from "../core/metrics/index.ts";
import type { StatementKind } from "../core/table.ts";
import { PRECEDENCE } from "./formula/expression.ts";
import { unitName } from "./formula/units.ts";
import { type Metric, RATIOS, type RatioMetric } from "./metrics.ts";
import { type Leaf, leavesOf, type Value } from "./reading.ts";
import type { Report } from "./reports.ts";

export interface Input {
  label: string;
  statement?: StatementKind;
  value: number;
  unit?: string;
  place: Place;
  report: Report;
  period: string;
  isQuarter?: boolean;
}

const SIGNIFICANT_DIGITS = 8;
/** From here up, two decimals keep more than that many digits. */
const LARGE = 10 ** (SIGNIFICANT_DIGITS - 2);

/** Keeps eight digits, and a large amount's cents too. */
export function rounded(value: number): number {
  return Number(Math.abs(value) >= LARGE ? value.toFixed(2) : value.toPrecision(SIGNIFICANT_DIGITS));
}

/** The number that a result shows. A printed figure is exact. */
export function shownValue({ kind, value }: Value, metric?: Metric): number {
  if (kind === "printed" || Number.isInteger(value)) return value;
  const decimals = RATIOS[metric as RatioMetric]?.decimals;
  return decimals === undefined ? rounded(value) : Number(value.toFixed(decimals));
}

const placeOf = ({ page, row, column, length }: Place): Place => ({ page, row, column, length });

/** The statement of a row that was asked for by label: "Inventories" in a cash flow statement is only their change. */
export function rowStatement({ metric, statement }: Figure): StatementKind | undefined {
  return isLineMetric(metric) ? undefined : statement;
}

function inputsOfLeaf(leaf: Leaf): Input[] {
  const { report } = leaf;
  const unit = unitName(leaf.unit);
  if (leaf.kind === "counted") {
    const label = `mentions("${leaf.keyword}")`;
    return [{ label, value: leaf.value, unit, place: { page: leaf.page ?? 1 }, report, period: report.reportType }];
  }
  const { period, isQuarter, inputs = [leaf.figure] } = leaf.figure;
  const statement = rowStatement(leaf.figure);
  return inputs.map((row) => ({
    label: row.label,
    statement,
    value: row.value,
    unit,
    place: placeOf(row),
    report,
    period,
    isQuarter,
  }));
}

const isSameInput = (a: Input, b: Input): boolean =>
  a.report === b.report &&
  a.period === b.period &&
  a.label === b.label &&
  a.value === b.value &&
  a.place.row === b.place.row;

/** The signs with which a stored total's rows add up to it. Store format 1 kept none, and only ever subtracted. */
function signsOf({ value, inputs = [] }: Figure): number[] {
  const stated = inputs.map(({ sign }) => sign ?? 1);
  const candidates = [stated, stated.map((sign) => -sign), inputs.map((_, index) => (index === 0 ? 1 : -1))];
  const error = (signs: number[]): number =>
    Math.abs(inputs.reduce((sum, row, index) => sum + row.value * (signs[index] as number), -value));
  return candidates.reduce((best, signs) => (error(signs) < error(best) ? signs : best));
}

/** A negation is bracketed wherever it is an operand, since a spreadsheet reads `-a^2` as `(-a)^2`. */
function precedenceOf(value: Value): number {
  if (value.kind === "operation") return PRECEDENCE[value.operator];
  return value.kind === "negate" ? 0 : PRECEDENCE.atom;
}

/** The arithmetic as text, bracketed so that a spreadsheet reads it as we do. */
export function writeWorking(value: Value, writeLeaf: (leaf: Leaf) => string, space = ""): string {
  const write = (part: Value, minPrecedence: number): string => {
    const text = writeWorking(part, writeLeaf, space);
    return precedenceOf(part) < minPrecedence ? `(${text})` : text;
  };
  switch (value.kind) {
    case "constant":
      return String(value.value);
    case "abs":
      return `ABS(${write(value.operand, 0)})`;
    case "negate":
      return `-${write(value.operand, PRECEDENCE.atom)}`;
    case "operation": {
      const own = PRECEDENCE[value.operator];
      return write(value.left, own) + space + value.operator + space + write(value.right, own + 1);
    }
    default:
      return writeLeaf(value);
  }
}

const sourceOf = (leaf: Leaf): unknown => (leaf.kind === "printed" ? leaf.figure : leaf);

/** Each printed input once. One that is used twice is listed at its last use, so a ratio's base follows its subject. */
export function inputsOf(value: Value): Input[] {
  const leaves = leavesOf(value);
  const inputs: Input[] = [];
  for (const [index, leaf] of leaves.entries()) {
    if (leaves.findLastIndex((other) => sourceOf(other) === sourceOf(leaf)) !== index) continue;
    for (const input of inputsOfLeaf(leaf)) if (!inputs.some((other) => isSameInput(input, other))) inputs.push(input);
  }
  return inputs;
}

/** The inputs, and the arithmetic over them with `{0}` for the first. */
export function workingOf(value: Value): { inputs: Input[]; expression: string } {
  const inputs = inputsOf(value);
  const expression = writeWorking(value, (leaf) => {
    const references = inputsOfLeaf(leaf).map((input) => `{${inputs.findIndex((other) => isSameInput(input, other))}}`);
    if (leaf.kind === "counted" || !leaf.figure.inputs) return references[0] as string;
    const terms = signsOf(leaf.figure).map((sign, index) => `${sign < 0 ? "-" : "+"}${references[index]}`);
    return `(${terms.join("").replace(/^\+/, "")})`;
  });
  return { inputs, expression };
}
