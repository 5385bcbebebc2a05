/**
 * Turns one period of a statement into the steps of a waterfall. Statements often print costs as positive numbers, so
 * a row's direction is taken from the arithmetic of the printed totals, and only when that leaves one possibility.
 */
import type { Provenance } from "../core/citation.ts";
import { sum } from "./dataset.ts";
import type { Language, Series } from "./model.ts";
import { grainOf } from "./waterfall-steps.ts";
import { listOf, WORDS } from "./words.ts";

/** Each row between two totals doubles the readings to try. */
const MAX_ROWS_TO_SIGN = 12;
const MAX_ROWS_NAMED = 8;

export interface StatementWalk {
  rows: Series[];
  /** The subtotals of sections, such as total operating expenses, which are not the running total. */
  leftOut: string[];
  notes: string[];
}

const amountOf = ({ values }: Series): number => values[0] ?? 0;

/** Every choice of signs under which the amounts come to `target`. Amounts that do so as printed have only that one. */
function signsReaching(target: number, amounts: number[], tolerance: number): number[][] {
  const reaches = (signs: number[]): boolean =>
    Math.abs(sum(amounts.map((amount, index) => amount * (signs[index] ?? 1))) - target) <= tolerance;
  const asPrinted = amounts.map(() => 1);
  if (reaches(asPrinted)) return [asPrinted];
  if (amounts.length > MAX_ROWS_TO_SIGN) return [];
  const choices = Array.from({ length: 2 ** amounts.length }, (_, bits) =>
    amounts.map((_, index) => ((bits >> index) & 1 ? -1 : 1)),
  );
  return choices.filter(reaches);
}

function subtracted(row: Series): Series {
  const [value, source] = [amountOf(row), row.provenance?.[0]];
  const negated: Provenance | undefined =
    source?.kind === "printed"
      ? {
          kind: "computed",
          formula: `−${source.label}`,
          expression: "-{0}",
          inputs: [{ label: source.label, value, unit: row.unit, citation: source.citation }],
        }
      : source?.kind === "computed"
        ? { ...source, formula: `−(${source.formula})`, expression: `-(${source.expression})` }
        : undefined;
  return { ...row, values: [-value], provenance: negated && [negated] };
}

/** The rows with their directions; undefined when the printed totals do not prove them. */
export function signedRows(series: Series[], language: Language): StatementWalk | undefined {
  // Totals alone, such as the three net cash flows, are steps like any caller's own.
  if (series.every(({ isTotal }) => isTotal) || !series.some(({ isTotal }) => isTotal)) {
    return { rows: series.map((row) => ({ ...row, isTotal: false })), leftOut: [], notes: [] };
  }
  const [opening, ...rest] = series.filter((row) => amountOf(row) !== 0 || (row.isTotal && row.values[0] === 0));
  if (!opening) return undefined;
  const { precision } = grainOf(series.map((row) => Math.abs(amountOf(row))).filter(Boolean));
  const rows = [opening];
  const [leftOut, turned]: [string[], string[]] = [[], []];
  let running = amountOf(opening);
  let pending: Series[] = [];
  // Rows under one subtotal all go the same way, so they are signed together.
  let groups: Series[][] = [];

  for (const row of rest) {
    if (!row.isTotal) {
      pending.push(row);
      continue;
    }
    const steps = [...groups, ...pending.map((each) => [each])];
    const amounts = steps.map((group) => sum(group.map(amountOf)));
    const tolerance = (precision / 2) * (steps.flat().length + 2);
    const isNear = (amount: number): boolean => Math.abs(amount - amountOf(row)) <= tolerance;
    const sectionStart = pending.findIndex((_, start) => isNear(sum(pending.slice(start).map(amountOf))));
    const [signs, ...otherSigns] = signsReaching(amountOf(row) - running, amounts, tolerance);
    if (signs && otherSigns.length === 0) {
      const directed = steps.flatMap((group, index) => (signs[index] === 1 ? group : group.map(subtracted)));
      turned.push(...steps.flatMap((group, index) => (signs[index] === 1 ? [] : group.map(({ name }) => name))));
      rows.push(...directed, row);
      [running, groups] = [amountOf(row), []];
    } else if (sectionStart >= 0) {
      groups = [...groups, ...pending.slice(0, sectionStart).map((each) => [each]), pending.slice(sectionStart)];
      leftOut.push(row.name);
    } else {
      groups = [...steps, [{ ...row, isTotal: false }]];
    }
    pending = [];
  }
  // Nothing proves the direction of rows that no total follows.
  if (groups.length > 0 || pending.length > 0) return undefined;
  const note = WORDS[language].drawnAsDecreases(listOf(turned, MAX_ROWS_NAMED, language));
  return { rows, leftOut, notes: turned.length > 0 ? [note] : [] };
}
