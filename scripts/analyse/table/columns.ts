import { centreOf, type Span } from "../lines.ts";
import type { Amount, SplitLine } from "./amounts.ts";

const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

/** A note reference is a bare small number, so only from an unmistakable amount on is every cell a figure. */
function certainAmounts({ amounts }: SplitLine): Amount[] {
  const first = amounts.findIndex((amount) => amount.unmistakable);
  return first < 0 ? [] : amounts.slice(first);
}

/** How many columns of figures a table has: the widest that its rows commonly are. */
export function countColumns(rows: SplitLine[]): number {
  const certain = rows.map((row) => certainAmounts(row).length).filter(Boolean);
  if (certain.length < 2) return median(rows.map(({ amounts }) => amounts.length).filter((count) => count > 1));
  const common = (count: number): boolean => certain.filter((other) => other === count).length >= certain.length / 4;
  return Math.max(0, ...[...new Set(certain)].filter(common)) || median(certain);
}

/** Where the columns stand among these rows, going by those that fill them all. */
export function locateColumns(rows: SplitLine[], count: number): Span[] | undefined {
  const certain = rows.map(certainAmounts).filter((amounts) => amounts.length === count);
  const full =
    certain.length > 0
      ? certain
      : rows.map(({ amounts }) => amounts).filter(({ length }) => length >= Math.max(2, count));
  if (full.length === 0 || count === 0) return undefined;
  return Array.from({ length: count }, (_, column) => {
    const cells = full.flatMap((amounts) => amounts.at(column - count) ?? []);
    const wide = cells.some((cell) => cell.decimal) ? cells.filter((cell) => cell.decimal) : cells;
    return { left: median(wide.map((cell) => cell.left)), right: median(wide.map((cell) => cell.right)) };
  });
}

/** The smallest distance between neighbouring columns. */
export function pitchOf(columns: Span[]): number {
  const gaps = columns.slice(1).map((column, before) => column.right - (columns[before] as Span).right);
  const [only = { left: 0, right: 0 }] = columns;
  return gaps.length > 0 ? Math.min(...gaps) : 1.5 * (only.right - only.left);
}

/** Figures may be set flush right, centred or flush left. */
function distance(amount: Span, column: Span): number {
  return Math.min(
    Math.abs(amount.right - column.right),
    Math.abs(centreOf(amount) - centreOf(column)),
    Math.abs(amount.left - column.left),
  );
}

/**
 * A row's amounts by column, with holes for empty cells. A short row is placed by position alone, never by order;
 * it is undefined when an amount stands under no column.
 */
export function placeAmounts(row: SplitLine, columns: Span[]): (Amount | undefined)[] | undefined {
  const { amounts } = row;
  const certain = certainAmounts(row);
  if (certain.length === columns.length) return certain;
  const reach = pitchOf(columns) / 3;
  const placed: (Amount | undefined)[] = columns.map(() => undefined);
  for (const amount of amounts) {
    const distances = columns.map((column) => distance(amount, column));
    const nearest = distances.indexOf(Math.min(...distances));
    const isNote = !/,\d{3}/.test(amount.printed) && amount.right < (columns[0] as Span).left + 2;
    if ((distances[nearest] as number) <= reach && !placed[nearest]) placed[nearest] = amount;
    else if (amounts.length > columns.length && certain.length < columns.length) return amounts.slice(-columns.length);
    else if (!isNote) return undefined;
  }
  return placed;
}
