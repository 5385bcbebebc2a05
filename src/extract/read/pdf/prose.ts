import { countWide } from "../characters.ts";
import type { PlacedText } from "../line.ts";
import type { Row } from "./rows.ts";

// In font sizes.
const MIN_PROSE_WIDTH = 10;
const MIN_COLUMN_WIDTH = 16;
const MAX_LINE_PITCH = 2.1;

export const LIST_MARK =
  /^(?:[(（]?(?:\d{1,2}(?:\.\d{1,2}){0,3}|[a-z]|[ivx]{1,4})[.)）、]|\d\d?(?:\.\d\d?){1,2}|[^\p{L}\d])$/iu;

export const isProse = ({ text, left, right }: PlacedText, row: Row): boolean =>
  right - left >= MIN_PROSE_WIDTH * row.size && (/\p{L}\S* \S+ \S/u.test(text) || countWide(text) >= 5);

export const follows = (above: Row | undefined, row: Row): boolean =>
  above !== undefined && row.middle - above.middle < MAX_LINE_PITCH * row.size;

/**
 * Tells columns of running text from a table of words. English beside Chinese is a translation and needs little
 * more proof. Columns in one language must also be wide, about equally so, and mostly of full lines.
 */
export function areProseColumns(left: Row[], right: Row[]): boolean {
  const sides = [measure(left), measure(right)] as const;
  if (sides.some((side) => side.tabularShare > 0.2 || side.fullShare < 0.15)) return false;
  if (sides[0].chinese !== sides[1].chinese) return true;
  const widest = Math.max(sides[0].width, sides[1].width);
  return sides.every(
    (side) => side.fullLines >= 3 && side.fullShare >= 0.3 && side.width >= Math.max(MIN_COLUMN_WIDTH, 0.6 * widest),
  );
}

interface Side {
  chinese: boolean;
  /** Lines that fill the column and go on in the next line. */
  fullLines: number;
  fullShare: number;
  tabularShare: number;
  /** Of a full line, in font sizes. */
  width: number;
}

function measure(rows: Row[]): Side {
  const full: { width: number; text: string }[] = [];
  for (const [index, row] of rows.entries()) {
    const [cell, next] = [row.cells.at(-1) as PlacedText, rows[index + 1]];
    if (next && isProse(cell, row) && follows(row, next) && runsOn(cell, next.cells[0] as PlacedText, row.size)) {
      full.push({ width: (cell.right - cell.left) / row.size, text: cell.text });
    }
  }
  const tabular = rows.filter((row) => row.cells.filter((cell) => !LIST_MARK.test(cell.text)).length > 1);
  return {
    chinese: full.filter(({ text }) => countWide(text) > 0).length * 2 > full.length,
    fullLines: full.length,
    fullShare: full.length / Math.max(1, rows.length),
    tabularShare: tabular.length / rows.length,
    width: full.map((line) => line.width).sort((a, b) => a - b)[full.length >> 1] ?? 0,
  };
}

function runsOn(cell: PlacedText, next: PlacedText, size: number): boolean {
  if (/[.。;；:：]$/.test(cell.text) || Math.abs(next.left - cell.left) > 3 * size) return false;
  if (countWide(cell.text) === 0) return /^\p{Ll}/u.test(next.text) || / \p{Ll}+$/u.test(cell.text);
  return next.right - cell.right < 1.2 * size;
}
