/**
 * Turns one period of a statement into the steps of a waterfall. Statements often print costs as positive numbers, so
 * a row's direction is taken from the arithmetic of the printed totals, and only when that leaves one possibility.
 */
import type { Provenance } from "../core/citation.ts";
import { sum } from "./dataset.ts";
import type { Language, Series } from "./model.ts";
import { grainOf } from "./running-total.ts";
import { MAX_UNMARKED_TOLERANCE } from "./total-tree.ts";
import { listOf, WORDS } from "./words.ts";

/** Each row between two totals doubles the readings to try. */
const MAX_ROWS_TO_SIGN = 12;
const MAX_CHANCE = 0.05;
const MAX_ROWS_NAMED = 8;

export interface StatementWalk {
  rows: Series[];
  /** The subtotals of sections, such as total operating expenses, which are not the running total. */
  leftOut: string[];
  notes: string[];
}

const amountOf = ({ values }: Series): number => values[0] ?? 0;

/** The one choice of signs under which the amounts come to `target`; undefined if there is none, or it proves nothing. */
function signsReaching(target: number, amounts: number[], tolerance: number): number[] | undefined {
  const reaches = (signs: number[]): boolean =>
    Math.abs(sum(amounts.map((amount, index) => amount * (signs[index] ?? 1))) - target) <= tolerance;
  const asPrinted = amounts.map(() => 1);
  if (amounts.length > 0 && reaches(asPrinted)) return asPrinted;
  const allSubtracted = amounts.map(() => -1);
  if (amounts.length > 0 && reaches(allSubtracted)) return allSubtracted;

  // Among many choices, one may come near the target by chance.
  const chance = (2 ** amounts.length * tolerance) / sum(amounts.map(Math.abs));
  if (amounts.length > MAX_ROWS_TO_SIGN || chance > MAX_CHANCE) return undefined;
  const choices = Array.from({ length: 2 ** amounts.length }, (_, bits) =>
    amounts.map((_, index) => ((bits >> index) & 1 ? -1 : 1)),
  );
  const [signs, ...others] = choices.filter(reaches);
  return others.length === 0 ? signs : undefined;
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

/** Reads a statement from the top, and settles the direction of the rows so far whenever a total proves it. */
class Walk {
  readonly rows: Series[];
  readonly leftOut: string[] = [];
  readonly reversed: string[] = [];
  private running: number;
  /** The rows since the last total. Those under one subtotal all go the same way, so they form one group. */
  private groups: Series[][] = [];

  constructor(
    opening: Series,
    private readonly precision: number,
  ) {
    this.rows = [opening];
    this.running = amountOf(opening);
  }

  get isSettled(): boolean {
    return this.groups.length === 0;
  }

  add(row: Series): void {
    const tolerance = (this.precision / 2) * (this.groups.flat().length + 2);
    const amounts = this.groups.map((group) => sum(group.map(amountOf)));
    const mayBeTotal =
      row.isTotal || tolerance * 2 ** amounts.length <= Math.abs(amountOf(row)) * MAX_UNMARKED_TOLERANCE;
    const signs = mayBeTotal ? signsReaching(amountOf(row) - this.running, amounts, tolerance) : undefined;
    if (signs) {
      this.settle(signs, row);
      return;
    }
    const sectionStart = amounts.findIndex(
      (_, start) => Math.abs(sum(amounts.slice(start)) - amountOf(row)) <= tolerance,
    );
    if (row.isTotal && sectionStart >= 0) {
      this.groups.push(this.groups.splice(sectionStart).flat());
      this.leftOut.push(row.name);
    } else {
      this.groups.push([{ ...row, isTotal: false }]);
    }
  }

  private settle(signs: number[], total: Series): void {
    for (const [index, group] of this.groups.entries()) {
      const isAdded = signs[index] === 1;
      this.rows.push(...(isAdded ? group : group.map(subtracted)));
      if (!isAdded) this.reversed.push(...group.map(({ name }) => name));
    }
    this.rows.push({ ...total, isTotal: true });
    this.running = amountOf(total);
    this.groups = [];
  }
}

/** The rows with their directions; undefined when the printed totals do not prove them. */
export function signedRows(series: Series[], language: Language): StatementWalk | undefined {
  const [opening, ...rest] = series.filter((row) => amountOf(row) !== 0 || (row.isTotal && row.values[0] === 0));
  const { precision } = grainOf(series.map((row) => Math.abs(amountOf(row))).filter(Boolean));
  const walk = opening && new Walk(opening, precision);
  for (const row of rest) walk?.add(row);
  if (walk?.isSettled) {
    const { rows, leftOut, reversed } = walk;
    const note = WORDS[language].drawnAsDecreases(listOf(reversed, MAX_ROWS_NAMED, language));
    return { rows, leftOut, notes: reversed.length > 0 ? [note] : [] };
  }
  // Rows of one kind, such as segments or the three net cash flows, are steps as they are printed.
  const areAlike = series.every(({ isTotal }) => isTotal) || !series.some(({ isTotal }) => isTotal);
  return areAlike ? { rows: series.map((row) => ({ ...row, isTotal: false })), leftOut: [], notes: [] } : undefined;
}
