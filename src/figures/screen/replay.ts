/**
 * Which figures a formula takes depends on the columns that a company's reports print, and not on their values. So it
 * is read in full once for each set of columns, and only its arithmetic is done again for the other companies.
 */
import type { MarketAmounts } from "../../library/market-amounts.ts";
import { readExpression } from "../formula/evaluate.ts";
import type { Expression } from "../formula/expression.ts";
import type { Unit } from "../formula/units.ts";
import { isValue, operate, type Reading, type Value } from "../reading.ts";
import type { Basis } from "../reports.ts";
import type { BareReport } from "./candidates.ts";

/** Gives NaN where the values may rule out a result, so that a full reading decides. */
type Arithmetic = (reports: BareReport[]) => number;

/** The companies whose reports agree in all that leads to this node, and the formulas that were read for them. */
interface Group {
  subgroups: Map<unknown, Group>;
  formulas: Map<object, { arithmetic: Arithmetic; unit: Unit }>;
}

const newGroup = (): Group => ({ subgroups: new Map(), formulas: new Map() });

function subgroup({ subgroups }: Group, key: unknown): Group {
  const known = subgroups.get(key);
  if (known) return known;
  const group = newGroup();
  subgroups.set(key, group);
  return group;
}

/** Nothing, when the reading of these reports compares values: those of twin rows, or an earnings release's. */
function groupOf(all: Group, reports: BareReport[]): Group | undefined {
  let group = all;
  for (const { reportType, kind, copy, amounts } of reports) {
    if (kind !== "periodic_report") return undefined;
    group = subgroup(group, reportType);
    for (const ofMetric of amounts.values()) {
      const columns = ofMetric.columnsOf(copy);
      if (columns?.hasTwins) return undefined;
      if (columns) group = subgroup(group, columns);
    }
  }
  return group;
}

/** Nothing for a page count, or for a power whose unit depends on a figure. */
function arithmeticOf(value: Value, read: BareReport[]): Arithmetic | undefined {
  if (value.kind === "constant") return () => value.value;
  if (value.kind === "counted") return undefined;
  if (value.kind === "printed") {
    const { metric, period, isQuarter } = value.figure;
    const position = read.indexOf(value.report as BareReport);
    const { amounts, figures } = read[position] as BareReport;
    const ofMetric = amounts.get(metric) as MarketAmounts;
    const column = (figures.get(metric) ?? []).findIndex(
      (each) => each.period === period && each.isQuarter === isQuarter,
    );
    return (reports) => ofMetric.valueIn((reports[position] as BareReport).copy, column);
  }
  if (value.kind !== "operation") {
    const operand = arithmeticOf(value.operand, read);
    return (
      operand && (value.kind === "abs" ? (reports) => Math.abs(operand(reports)) : (reports) => 0 - operand(reports))
    );
  }
  const { operator } = value;
  const [left, right] = [arithmeticOf(value.left, read), arithmeticOf(value.right, read)];
  if (!left || !right || (operator === "^" && !value.right.unit.isConstant)) return undefined;
  return (reports) => {
    const a = left(reports);
    const b = right(reports);
    const result = Number.isNaN(a) || (operator === "/" && b <= 0) ? Number.NaN : operate(a, operator, b);
    return Number.isFinite(result) ? result : Number.NaN;
  };
}

/** Makes the function that gives one company's reader. A value that was replayed has no working. */
export function replayingReader(
  period: string,
  basis: Basis,
): (reports: BareReport[]) => (expression: Expression) => Reading {
  const all = newGroup();
  return (reports) => {
    const formulas = groupOf(all, reports)?.formulas;
    return (expression) => {
      // A label's expression is made anew for each company, around the same term.
      const key = expression.type === "term" ? expression.term : expression;
      const known = formulas?.get(key);
      const value = known ? known.arithmetic(reports) : Number.NaN;
      if (known && !Number.isNaN(value)) return { kind: "constant", value, unit: known.unit };

      const reading = readExpression({ reports, restated: false }, expression, period, basis);
      if (!formulas || known || !isValue(reading)) return reading;
      const arithmetic = arithmeticOf(reading, reports);
      if (arithmetic) formulas.set(key, { arithmetic, unit: reading.unit });
      return reading;
    };
  };
}
