import { isFigure } from "../characters.ts";
import { areProseColumns, follows, isProse, LIST_MARK } from "./prose.ts";
import { groupRows, type Row } from "./rows.ts";

/** Each side of a gutter may be cut again: three columns, or two on each page of a spread. */
const MAX_CUTS = 2;
/** Far above any page of prose. The search for a gutter is quadratic, and such a page is a table. */
const MAX_CELLS = 1500;
/** In font sizes. More space across all columns is a picture, or the way down to the footer. */
const MAX_PARAGRAPH_GAP = 5;

/**
 * Cuts a page into blocks in reading order: prose set in columns gives one block a column. A row with a figure in
 * a cell of its own is never cut, so tables stay whole.
 */
export function readingBlocks(rows: Row[], cutsLeft = MAX_CUTS): Row[][] {
  const gutter = cutsLeft > 0 ? findGutter(rows) : undefined;
  if (gutter === undefined) return [rows];
  const blocks: Row[][] = [];
  let done = 0;
  for (const [start, end] of bands(rows, gutter)) {
    const pieces = rows.slice(start, end).flatMap((row) => row.pieces);
    const sides = [pieces.filter((piece) => piece.left < gutter), pieces.filter((piece) => piece.left >= gutter)];
    const columns = sides.map((side) => readingBlocks(groupRows(side), cutsLeft - 1));
    if (!areProseColumns(columns[0]?.flat() ?? [], columns[1]?.flat() ?? [])) continue;
    blocks.push(rows.slice(done, start), ...columns.flat());
    done = end;
  }
  return [...blocks, rows.slice(done)];
}

const crosses = (row: Row, x: number): boolean => row.cells.some((cell) => cell.left < x && cell.right > x);

/** The vertical line with the most prose on both its sides, and the least text across it. */
function findGutter(rows: Row[]): number | undefined {
  const prose = rows.map((row) => row.cells.filter((cell) => isProse(cell, row)));
  const allProse = prose.flat();
  const lastStart = allProse.reduce((most, cell) => Math.max(most, cell.left), 0);
  const candidates = new Set(
    allProse.filter(({ right }) => right < lastStart).map(({ right }) => Math.ceil(right) + 1),
  );
  if (candidates.size === 0 || rows.reduce((sum, row) => sum + row.cells.length, 0) > MAX_CELLS) return undefined;
  let best: { x: number; score: number } | undefined;
  for (const x of [...candidates].sort((a, b) => a - b)) {
    let left = 0;
    let right = 0;
    prose.forEach((cells, index) => {
      if (cells.length === 0 || crosses(rows[index] as Row, x)) return;
      for (const cell of cells) {
        if (cell.left < x) left++;
        else right++;
      }
    });
    const fewer = Math.min(left, right);
    const score = fewer + left + right;
    if (fewer >= 2 && score > (best?.score ?? 0)) best = { x, score };
  }
  return best?.x;
}

const ENDS_SENTENCE = /^\d+\)$|\d\)?\.$/;

/** A list's mark stands just before its text. Any other figure in a cell of its own makes a table row. */
function isTableRow({ cells, size }: Row): boolean {
  return cells.some((cell, index) => {
    const next = cells[index + 1];
    const marksList = next && LIST_MARK.test(cell.text) && !isFigure(next.text) && next.left - cell.right < 3 * size;
    return isFigure(cell.text) && !marksList && !ENDS_SENTENCE.test(cell.text);
  });
}

/** The stretches of rows that leave the gutter clear, each ending with its last paragraph. */
function* bands(rows: Row[], gutter: number): Generator<[number, number]> {
  let start = 0;
  let end = 0;
  for (const [index, row] of rows.entries()) {
    const spans = crosses(row, gutter) || isTableRow(row);
    if (spans || row.middle - (rows[index - 1]?.middle ?? row.middle) > MAX_PARAGRAPH_GAP * row.size) {
      if (end > start) yield [start, end];
      start = end = spans ? index + 1 : index;
    }
    if (spans) continue;
    if (row.cells.some((cell) => isProse(cell, row)) || (end === index && follows(rows[index - 1], row))) {
      end = index + 1;
    }
  }
  if (end > start) yield [start, end];
}
