import { closeLetterSpacing, countWide, isFigure } from "../characters.ts";
import { type PlacedText, tidy } from "../line.ts";
import type { PdfPage, TextItem, TurnedPage } from "./engine.ts";
import { separateFootnoteMarks } from "./footnote-marks.ts";
import { isUnmapped, markUnmappedSigns, UNREADABLE } from "./unreadable.ts";

/** A run of text, turned upright. */
export interface Piece extends PlacedText {
  middle: number;
  size: number;
}

/** Slanted italics report their slant as a rotation, so this much still counts as straight. */
const MAX_SLANT = 28;
/** Stands for every angle that is no quarter turn, as a watermark has. */
const DIAGONAL = 45;
/** Upright text is read first, and watermarks last. */
const READING_ORDER = [0, 90, 180, 270, DIAGONAL];

function angleOf({ rotation = 0 }: TextItem): number {
  if (rotation === 0) return 0;
  const angle = ((rotation % 360) + 360) % 360;
  const nearest = Math.round(angle / 90) * 90;
  return Math.abs(angle - nearest) > MAX_SLANT ? DIAGONAL : nearest % 360;
}

/**
 * The angle at which the engine should read the page again, if any. PDFium orders a line's characters from left to
 * right, so upside-down text comes out backwards, and it puts stray spaces into a page that lies on its side.
 */
export function angleToReadAt({ textItems }: PdfPage): TurnedPage["angle"] | undefined {
  const turned = textItems.filter((item) => item.rotation && item.text.trim().length > 1);
  if (turned.some((item) => angleOf(item) === 180)) return 180;
  const side = ([90, 270] as const).find(
    (angle) => turned.filter((item) => angleOf(item) === angle).length > textItems.length / 2,
  );
  return side ?? (textItems.some(spansColumns) ? 0 : undefined);
}

/** A digit is about half as wide as it is high. */
const MAX_CHARACTER_WIDTH = 0.72;

/**
 * Spreadsheets pad a cell with spaces, and PDFium then joins the figures of two columns into one run in the order that
 * they were drawn, which may be right to left. Only each word's own box says which figure stands where.
 */
function spansColumns({ text, width, height, rotation }: TextItem): boolean {
  if (rotation || width < MAX_CHARACTER_WIDTH * height * text.length) return false;
  if (!text.includes(" ") || !/\d/.test(text)) return false;
  const words = text.trim().split(/ +/);
  return words.length > 1 && words.every((word) => isFigure(word) || /^[$%]$/.test(word));
}

const splitAtWords = (item: TextItem): TextItem[] =>
  item.words?.length && spansColumns(item) ? item.words.map((word) => ({ ...item, ...word })) : [item];

/**
 * The page's text by direction, each to be laid out alone. `upright` is the same page read again at an angle, and
 * gives the text of that direction.
 */
export function piecesByDirection(
  shown: PdfPage,
  upright?: { angle: number; page: PdfPage },
): { angle: number; pieces: Piece[] }[] {
  const angles = new Set(shown.textItems.map(angleOf));
  return READING_ORDER.flatMap((angle) => {
    if (!angles.has(angle) && angle !== upright?.angle) return [];
    const items =
      angle === upright?.angle
        ? upright.page.textItems.filter((item) => angleOf(item) === 0).flatMap(splitAtWords)
        : shown.textItems.filter((item) => angleOf(item) === angle).map((item) => turnUpright(item, angle, shown));
    const pieces: Piece[] = [];
    for (const item of separateFootnoteMarks(items)) pieces.push(...toPieces(item, items));
    return pieces.length > 0 ? { angle: angle === DIAGONAL ? 0 : angle, pieces } : [];
  });
}

function toPieces(item: TextItem, neighbours: TextItem[]): Piece[] {
  const { x, y, width, height } = item;
  const isLoneSign = isUnmapped(item.text) && neighbours.some((other) => touchesFigure(item, other));
  const text = isLoneSign ? UNREADABLE : tidy(markUnmappedSigns(item.text));
  if (!text) return [];
  const size = fontSize(text, width, height, item.fontSize);
  return splitColumns({ text: closeLetterSpacing(text), left: x, right: x + width, middle: y + height / 2, size });
}

/** In heights of the figure. A sign stands closer to its figure than a bullet to its text. */
const MAX_SIGN_GAP = 0.12;

function touchesFigure(glyph: TextItem, other: TextItem): boolean {
  const gap = Math.max(other.x - glyph.x - glyph.width, glyph.x - other.x - other.width);
  const isOnSameLine = glyph.y < other.y + other.height && other.y < glyph.y + glyph.height;
  return isOnSameLine && gap < MAX_SIGN_GAP * other.height && isFigure(other.text.trim());
}

function turnUpright(item: TextItem, angle: number, page: PdfPage): TextItem {
  const { x, y, width, height } = item;
  if (angle === 90) return { ...item, x: y, y: page.width - x - width, width: height, height: width };
  if (angle === 180) return { ...item, x: page.width - x - width, y: page.height - y - height };
  if (angle === 270) return { ...item, x: page.height - y - height, y: x, width: height, height: width };
  return item;
}

const USUAL_LINE_HEIGHT = 1.15;

/** A PDF's stated size is often 1 or 200, with a matrix to scale it, and asking for the true one slows reading. */
function fontSize(text: string, width: number, height: number, stated = 0): number {
  if (height >= stated * 0.98 && height <= stated * 1.5) return stated;
  const wide = countWide(text);
  if (wide * 2 < text.length) return height / USUAL_LINE_HEIGHT;
  return Math.max(height / 1.5, Math.min(height, width / ((wide + text.length) / 2)));
}

/** "Net sales ........ 1,200". */
const LEADER = / ?(?:[.·] ?){5,}|…{3,} ?/;

/** One run can cover several columns: figures a space apart in a tight table, or a label with a dotted leader. */
function splitColumns(piece: Piece): Piece[] {
  const { text, left, right } = piece;
  const parts = LEADER.test(text) ? text.split(LEADER) : figuresIn(text);
  if (!parts) return [piece];
  const step = (right - left) / text.length;
  let from = 0;
  return parts.filter(Boolean).map((part) => {
    const start = text.indexOf(part, from);
    from = start + part.length;
    return { ...piece, text: part, left: left + start * step, right: left + from * step };
  });
}

/** "(1)" after a figure. */
const FOOTNOTE_MARK = /^\(\d\d?\)$/;

function figuresIn(text: string): string[] | undefined {
  if (!/^[-($\d].* /.test(text) || !/\d[,.]\d/.test(text)) return undefined;
  const parts = text.split(" ");
  return parts.every((part) => part === "$" || (isFigure(part) && !FOOTNOTE_MARK.test(part))) ? parts : undefined;
}
