import { cellsOf, centreOf, type Line, overlap, type Span } from "../lines.ts";
import type { Amount, SplitLine } from "./amounts.ts";

const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

const LIKE_A_NOTE = /^\(?\d{1,2}(?:\.\d{1,2})?\)?$/;
const mayOpenWithNote = ({ amounts }: SplitLine): boolean => LIKE_A_NOTE.test(amounts[0]?.printed ?? "");
const certainAmounts = (row: SplitLine): Amount[] => row.amounts.slice(mayOpenWithNote(row) ? 1 : 0);

/** How many columns of figures a table has: the widest that its rows commonly are. */
export function countColumns(rows: SplitLine[]): number {
  const plain = rows.filter((row) => !mayOpenWithNote(row));
  const counts = (plain.length > 0 ? plain : rows).map(({ amounts }) => amounts.length);
  const common = (count: number): boolean => counts.filter((other) => other === count).length >= counts.length / 4;
  return Math.max(0, ...[...new Set(counts)].filter(common)) || median(counts);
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

const fits = (amount: Span, column: Span, columns: Span[]): boolean => distance(amount, column) <= pitchOf(columns) / 3;

/** Text with tabs or single gaps between its cells has no columns to go by. */
export function isAligned(rows: SplitLine[], columns: Span[]): boolean {
  const full = rows.map(certainAmounts).filter(({ length }) => length === columns.length);
  const astray = full.filter((amounts) => amounts.some((amount, at) => !fits(amount, columns[at] as Span, columns)));
  return astray.length <= full.length / 5;
}

/**
 * A row's amounts by column, with holes for empty cells. A short row is placed by position alone, never by order;
 * it is undefined when an amount stands under no column.
 */
export function placeAmounts(row: SplitLine, columns: Span[], aligned: boolean): (Amount | undefined)[] | undefined {
  const { amounts } = row;
  const certain = certainAmounts(row);
  if (certain.length === columns.length) return certain;
  const full = amounts.length >= columns.length && certain.length < columns.length;
  if (!aligned) return full ? amounts.slice(-columns.length) : undefined;
  const isNote = (amount: Amount): boolean =>
    !/,\d{3}/.test(amount.printed) && amount.right < (columns[0] as Span).left + 2;
  const placed: (Amount | undefined)[] = columns.map(() => undefined);
  for (const amount of amounts) {
    const distances = columns.map((column) => distance(amount, column));
    const nearest = distances.indexOf(Math.min(...distances));
    if (fits(amount, columns[nearest] as Span, columns) && !placed[nearest]) placed[nearest] = amount;
    else if (!isNote(amount)) return full && !amounts.some(isNote) ? amounts : undefined;
  }
  return placed;
}

const NOTE_HEAD = /^(?:notes?|[附註注释 ]{2,4}[一二三四五六七八九十]{0,2}|notes? ?附[注註]|行次)$/i;

/** Leaves out what stands under the head "Note", since a reference such as 7.61 looks like an amount. */
export function withoutNotes(rows: SplitLine[], header: Line[]): SplitLine[] {
  const head = header.flatMap(cellsOf).find(({ text }) => NOTE_HEAD.test(text));
  const isNote = (amount: Amount, at: number): boolean =>
    at === 0 && head !== undefined && overlap(amount, head) && LIKE_A_NOTE.test(amount.printed);
  return rows.map((row) => ({ ...row, amounts: row.amounts.filter((amount, at) => !isNote(amount, at)) }));
}
