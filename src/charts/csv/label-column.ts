import { quote } from "../../core/refusal.ts";
import { isYear, readNumberCell } from "./cells.ts";
import type { Grid } from "./grid.ts";

/** "1.2B" and "12 kg" are figures that cannot be read, not labels. */
const FIGURE_WITH_SUFFIX = /^\W*\d[\d.,]*\s*\p{L}{1,3}$/u;

const areDistinct = (cells: string[]): boolean => new Set(cells).size === cells.length;
const areLabels = (cells: string[]): boolean =>
  cells.every((cell) => cell && !readNumberCell(cell) && !FIGURE_WITH_SUFFIX.test(cell)) && areDistinct(cells);
const areRemarks = (cells: string[]): boolean => cells.some(Boolean) && !cells.some((cell) => /\d/.test(cell));
const countRows = (cells: string[]): boolean =>
  [0, 1].some((start) => cells.every((cell, index) => cell === String(start + index)));

/** The first column, unless it holds plain figures or row numbers and one other column names the rows. */
function labelPosition(columns: string[][]): number {
  const [first = []] = columns;
  if (first.every(isYear) || !first.every((cell) => !cell || readNumberCell(cell))) return 0;
  const [named = 0, ...others] = [...columns.keys()].filter((position) => areLabels(columns[position] ?? []));
  return others.length > 0 || (countRows(first) && named > 1) ? 0 : named;
}

/**
 * The table with its labels first, and without row numbers or columns of remarks. Where labels repeat, a column of
 * words may be what tells the rows apart, so it stays and is refused.
 */
export function withLabelsFirst(grid: Grid): { grid: Grid; warnings: string[] } {
  const { header, body } = grid;
  const columns = header.map((_, position) => body.map(({ cells }) => cells[position] ?? ""));
  const labels = labelPosition(columns);
  const namesEachRow = areDistinct(columns[labels] ?? []);
  const isAside = (cells: string[], position: number): boolean =>
    position !== labels && (position === 0 ? countRows(cells) : namesEachRow && areRemarks(cells));
  const aside = columns.map(isAside);
  const values = [...header.keys()].filter((position) => position !== labels && !aside[position]);
  if (values.length === 0 || (labels === 0 && !aside.includes(true))) return { grid, warnings: [] };

  const arranged = (cells: string[]): string[] => [labels, ...values].map((position) => cells[position] ?? "");
  const leftOut = header.filter((_, position) => aside[position]).map(quote);
  return {
    grid: { ...grid, header: arranged(header), body: body.map((row) => ({ ...row, cells: arranged(row.cells) })) },
    warnings: [
      ...(labels > 0 ? [`The labels were taken from column ${quote(header[labels])}, the one that holds words.`] : []),
      ...(leftOut.length > 0 ? [`Left out, as words or row numbers: column ${leftOut.slice(0, 5).join(", ")}.`] : []),
    ],
  };
}
