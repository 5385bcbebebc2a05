/**
 * Turns one period of a statement into the steps of a waterfall. Statements often print costs as positive numbers, so
 * a row's direction is taken from the arithmetic of the printed totals, and only when that leaves one possibility.
 */
import type { Provenance } from "../core/citation.ts";
import { sum } from "./dataset.ts";
import type { Language, Series } from "./model.ts";
import { kindsAmong } from "./row-kinds.ts";
import { grainOf } from "./running-total.ts";
import { MAX_UNMARKED_TOLERANCE, partsBelow } from "./total-tree.ts";
import { listOf, WORDS } from "./words.ts";

/** Each row between two totals doubles the readings to try. */
const MAX_ROWS_TO_SIGN = 12;
const MAX_CHANCE = 0.01;
const MAX_ROWS_NAMED = 8;

/** These are the last part of a profit or of equity. Such a part is the whole less the others, and still no total. */
const LAST_PART =
  /^\W*(?:non-?controlling|minority|discontinued|retained)|少[数數]股[东東]|非控[股制]|[终終]止[经經][营營]|未分配/i;

export interface StatementWalk {
  rows: Series[];
  /** The subtotals of sections, such as total operating expenses, which are not the running total. */
  leftOut: string[];
  /** False when the walk ends early, before rows whose direction no total proves. */
  isWhole: boolean;
  notes: string[];
}

const amountOf = ({ values }: Series): number => values[0] ?? 0;

/** The one choice of signs under which the amounts come to `target`; undefined if there is none, or it proves nothing. */
function signsReaching(target: number, amounts: number[], tolerance: number): number[] | undefined {
  const reaches = (signs: number[]): boolean =>
    Math.abs(sum(amounts.map((amount, index) => amount * (signs[index] ?? 1))) - target) <= tolerance;
  const allSubtracted = amounts.map(() => -1);
  if (reaches(allSubtracted)) return allSubtracted;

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
  private hasEnded = false;
  /** The rows since the last total. Those under one subtotal all go the same way, so they form one group. */
  private groups: Series[][] = [];
  private readonly subtotals: string[] = [];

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

  add(row: Series, next: Series | undefined): void {
    if (this.hasEnded) return;
    const tolerance = (this.precision / 2) * (this.groups.flat().length + 2);
    const amounts = this.groups.map((group) => sum(group.map(amountOf)));
    const amount = amountOf(row);
    const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= tolerance;
    const startOfRunTo = (target: number): number =>
      amounts.findIndex((_, start) => isNear(sum(amounts.slice(start)), target));

    // A section's own subtotal may also be reached by some choice of signs, by chance.
    const sectionStart = row.isTotal && !isNear(this.running + sum(amounts), amount) ? startOfRunTo(amount) : -1;
    if (sectionStart >= 0) {
      this.groups.push(this.groups.splice(sectionStart).flat());
      this.subtotals.push(row.name);
      return;
    }
    const endsSection = !!next?.isTotal && startOfRunTo(amountOf(next) - amount) >= 0;
    const isExactEnough = tolerance <= Math.abs(amount) * MAX_UNMARKED_TOLERANCE;
    const mayBeTotal = row.isTotal || (isExactEnough && !endsSection && !LAST_PART.test(row.name));
    const signs = mayBeTotal ? this.signsTo(amount, amounts, tolerance) : undefined;
    // Rows that add up to the last total as printed either repeat it or break it down. Neither is a step from it.
    const restatesTotal = isExactEnough && isNear(sum(amounts) + amount, this.running);
    if (signs) this.settle(signs, row);
    else if (restatesTotal && amounts.length === 0) this.leftOut.push(row.name);
    else {
      this.groups.push([{ ...row, isTotal: false }]);
      this.hasEnded = restatesTotal;
    }
  }

  private signsTo(total: number, amounts: number[], tolerance: number): number[] | undefined {
    const target = total - this.running;
    if (amounts.length === 0) return undefined;
    if (Math.abs(sum(amounts) - target) <= tolerance) return amounts.map(() => 1);
    // An exact reading goes first, since rounding would hide the direction of a row as small as the last digit.
    return signsReaching(target, amounts, this.precision / 2) ?? signsReaching(target, amounts, tolerance);
  }

  private settle(signs: number[], total: Series): void {
    for (const [index, group] of this.groups.entries()) {
      const isAdded = signs[index] === 1;
      this.rows.push(...(isAdded ? group : group.map(subtracted)));
      if (!isAdded) this.reversed.push(...group.map(({ name }) => name));
    }
    this.rows.push({ ...total, isTotal: true });
    this.leftOut.push(...this.subtotals.splice(0));
    this.running = amountOf(total);
    this.groups = [];
  }
}

/** Moves each total that is printed above its parts to after them. One that has a single part only repeats it. */
function totalsAfterParts(series: Series[]): Series[] {
  const ordered = [...series];
  for (const total of series.toReversed()) {
    const parts = partsBelow(total, ordered);
    const last = parts.at(-1);
    if (!last) continue;
    ordered.splice(ordered.indexOf(total), 1);
    const isRepeated = parts.length === 1 && amountOf(last) === amountOf(total);
    if (!isRepeated) ordered.splice(ordered.indexOf(last) + 1, 0, total);
  }
  return ordered;
}

/** Segments, or the three net cash flows, may be added up as they are printed. Sales, costs and profits may not. */
function areOfOneKind(series: Series[]): boolean {
  const areTotalsAlike = series.every(({ isTotal }) => isTotal) || !series.some(({ isTotal }) => isTotal);
  return areTotalsAlike && kindsAmong(series).size <= 1;
}

/** The rows with their directions; undefined when the printed totals do not prove them. */
export function signedRows(series: Series[], language: Language): StatementWalk | undefined {
  const [opening, ...rest] = totalsAfterParts(
    series.filter((row) => amountOf(row) !== 0 || (row.isTotal && row.values[0] === 0)),
  );
  const { precision } = grainOf(series.map((row) => Math.abs(amountOf(row))).filter(Boolean));
  const walk = opening && new Walk(opening, precision);
  for (const [at, row] of rest.entries()) walk?.add(row, rest[at + 1]);
  const isWhole = walk?.isSettled ?? false;
  if (!isWhole && areOfOneKind(series))
    return { rows: series.map((row) => ({ ...row, isTotal: false })), leftOut: [], isWhole: true, notes: [] };
  // A statement goes on after its profit, with who owns it. A walk of less than a third of the rows is not what was meant.
  if (!walk || (!isWhole && walk.rows.length < Math.max(3, series.length / 3))) return undefined;

  const { rows, reversed } = walk;
  const words = WORDS[language];
  const notes = [
    ...(reversed.length > 0 ? [words.drawnAsDecreases(listOf(reversed, MAX_ROWS_NAMED, language))] : []),
    ...(isWhole ? [] : [words.walkEnds(rows.at(-1)?.name ?? "")]),
  ];
  return { rows, leftOut: walk.leftOut, isWhole, notes };
}
