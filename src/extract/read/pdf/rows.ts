import { closeLetterSpacing, FOOTNOTE_NUMBER, isFigure, meetInChinese, raise } from "../characters.ts";
import type { PlacedText } from "../line.ts";
import { attachSigns } from "../signs.ts";
import type { Piece } from "./pieces.ts";
import { UNREADABLE } from "./unreadable.ts";

/** The text at one height of the page. */
export interface Row {
  middle: number;
  size: number;
  cells: PlacedText[];
  pieces: Piece[];
}

// In font sizes.
const SAME_ROW = 0.47;
const WORD_GAP = 0.14;
const CELL_GAP = 1;
const MARK_GAP = 0.4;
const SPREAD_LABEL_GAP = 4.5;

export function groupRows(pieces: Piece[]): Row[] {
  const groups: Piece[][] = [];
  let lead: Piece | undefined;
  for (const piece of pieces.toSorted((a, b) => a.middle - b.middle)) {
    const joins = lead && atSameHeight(lead, piece);
    if (joins) groups.at(-1)?.push(piece);
    else groups.push([piece]);
    // A raised footnote mark comes first from the top, but the full-size text says where the row is.
    if (!joins || (lead && isSmaller(lead, piece))) lead = piece;
  }
  return groups.map(toRow);
}

const isSmaller = (a: Piece, b: Piece): boolean => a.size < 0.87 * b.size && a.right - a.left < 4 * b.size;

function atSameHeight(a: Piece, b: Piece): boolean {
  const size = Math.max(Math.min(a.size, b.size), 0.7 * Math.max(a.size, b.size));
  return b.middle - a.middle < SAME_ROW * size;
}

function toRow(group: Piece[]): Row {
  const pieces = withoutOverprint(group.sort((a, b) => a.left - b.left));
  const widest = pieces.reduce((a, b) => (b.right - b.left > a.right - a.left ? b : a));
  return {
    middle: widest.middle,
    size: widest.size,
    cells: attachSigns(joinSpreadLabel(toCells(pieces), widest.size)),
    pieces,
  };
}

/** Bold and shadows are often made by printing the same text again, a hair to the side. */
function withoutOverprint(pieces: Piece[]): Piece[] {
  return pieces.filter((piece, index) => {
    const before = pieces[index - 1];
    if (before?.text !== piece.text) return true;
    return piece.left - before.left > Math.min(0.25 * piece.size, (piece.right - piece.left) / 2);
  });
}

function toCells(pieces: Piece[]): PlacedText[] {
  const cells: PlacedText[] = [];
  const firstFigure = startOfFigures(pieces);
  pieces.forEach((piece, index) => {
    const { text, left, right, size } = piece;
    const cell = cells.at(-1);
    const before = pieces[index - 1];
    const gap = cell && before ? (left - cell.right) / Math.max(size, before.size) : Number.POSITIVE_INFINITY;
    if (cell && before && gap <= MARK_GAP && isMarkAfterFigure(before, piece)) {
      cell.text += ` ${raise(text)}`;
    } else if (!cell || !before || gap > CELL_GAP || startsColumn(before, piece, gap, index >= firstFigure)) {
      cells.push({ text, left, right });
    } else {
      const spaced = gap > (meetInChinese(cell.text, text) ? 0.45 : WORD_GAP);
      cell.text += spaced ? ` ${text}` : text;
      cell.right = Math.max(cell.right, right);
    }
  });
  for (const cell of cells) cell.text = closeLetterSpacing(cell.text);
  return cells;
}

/** A small number, set above the middle of the figure that it follows. */
function isMarkAfterFigure(before: Piece, piece: Piece): boolean {
  const isRaised = piece.size < 0.87 * before.size && piece.middle < before.middle - 0.1 * before.size;
  return isRaised && FOOTNOTE_NUMBER.test(piece.text) && /\d[)%]?$/.test(before.text);
}

/** "1,200" or "0.5", which unlike "12" cannot be a note's number. */
const AMOUNT = /\d[,.]\d/;
/** "1,234.50", to the cent as mainland reports print it. */
const MONEY = /^-?\d{1,3}(?:,\d{3})+\.\d\d$/;

/** Chinese after an amount is the next column, unless it is the amount's unit: 万元, 股. */
const CHINESE_REMARK = /^\p{sc=Han}(?<![元万亿股萬億港美])/u;

/** Where the figures that end a table row begin, if it has at least two. */
function startOfFigures(pieces: Piece[]): number {
  const start = pieces.findLastIndex(({ text }) => !isFigure(text) && !/^[$%)]$/.test(text)) + 1;
  return pieces.length - start > 1 ? start : pieces.length;
}

/** Figures are parted from their neighbours however tight the table is, because joined they would be another number. */
function startsColumn(before: Piece, piece: Piece, gap: number, amongFigures: boolean): boolean {
  if (before.text === UNREADABLE) return gap > WORD_GAP;
  if (!isFigure(piece.text)) return gap > 0.3 && MONEY.test(before.text) && CHINESE_REMARK.test(piece.text);
  // A small raised mark after a figure stays with it, and a raised digit is never one of its digits.
  if (piece.size < 0.8 * before.size) return /^\d/.test(piece.text) && isFigure(before.text);
  if (isFigure(before.text)) return gap > WORD_GAP || (MONEY.test(before.text) && AMOUNT.test(piece.text));
  return amongFigures && AMOUNT.test(piece.text) && /[\p{L})）]$/u.test(before.text.slice(-1));
}

const ONE_CHARACTER = /^\p{sc=Han}[：:]?$/u;

/** Chinese tables spread a short label across its column: 项    目, 合    计. */
function joinSpreadLabel(cells: PlacedText[], size: number): PlacedText[] {
  const first = cells[0] as PlacedText;
  if (!ONE_CHARACTER.test(first.text)) return cells;
  for (let next = cells[1]; next && ONE_CHARACTER.test(next.text); next = cells[1]) {
    if (next.left - first.right > SPREAD_LABEL_GAP * size) break;
    first.text += next.text;
    first.right = next.right;
    cells.splice(1, 1);
  }
  return cells;
}
