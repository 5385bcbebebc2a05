import type { TextItem } from "@llamaindex/liteparse";
import { closeLetterSpacing, countWide, isFigure } from "../characters.ts";
import { type Cell, tidy } from "../line.ts";

/** A run of text, turned upright. */
export interface Piece extends Cell {
  middle: number;
  size: number;
}

export interface PdfPage {
  width: number;
  height: number;
  textItems: TextItem[];
}

/** Slanted italics report their slant as a rotation, so this much still counts as straight. */
const MAX_SLANT = 28;
const DIAGONAL = 4;

/** The page's text by direction, each to be laid out alone: upright, the three quarter turns, then watermarks. */
export function piecesByDirection(page: PdfPage): Piece[][] {
  const directions: Piece[][] = [[], [], [], [], []];
  for (const item of page.textItems) {
    const text = tidy(item.text);
    if (!text) continue;
    const angle = (((item.rotation ?? 0) % 360) + 360) % 360;
    const turns = Math.round(angle / 90);
    const direction = Math.abs(angle - turns * 90) > MAX_SLANT ? DIAGONAL : turns % 4;
    const { x, y, width, height } = turnUpright(item, direction, page);
    const size = fontSize(text, width, height, item.fontSize);
    const piece = { text: closeLetterSpacing(text), left: x, right: x + width, middle: y + height / 2, size };
    directions[direction]?.push(...splitColumns(piece));
  }
  return directions.filter((pieces) => pieces.length > 0);
}

type Box = Pick<TextItem, "x" | "y" | "width" | "height">;

function turnUpright(box: Box, direction: number, page: PdfPage): Box {
  const { x, y, width, height } = box;
  if (direction === 1) return { x: y, y: page.width - x - width, width: height, height: width };
  if (direction === 2) return { x: page.width - x - width, y: page.height - y - height, width, height };
  if (direction === 3) return { x: page.height - y - height, y: x, width: height, height: width };
  return box;
}

const USUAL_LINE_HEIGHT = 1.15;

/** A PDF's stated size is often 1 or 200, with a matrix to scale it, and asking for the true one slows reading. */
function fontSize(text: string, width: number, height: number, stated = 0): number {
  if (height >= stated * 0.98 && height <= stated * 1.5) return stated;
  const wide = countWide(text);
  if (wide * 2 < text.length) return height / USUAL_LINE_HEIGHT;
  return Math.max(height / 1.5, Math.min(height, width / ((wide + text.length) / 2)));
}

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

const FOOTNOTE_MARK = /^\(\d\d?\)$/;

function figuresIn(text: string): string[] | undefined {
  if (!/^[-($\d].* /.test(text) || !/\d[,.]\d/.test(text)) return undefined;
  const parts = text.split(" ");
  return parts.every((part) => part === "$" || (isFigure(part) && !FOOTNOTE_MARK.test(part))) ? parts : undefined;
}
