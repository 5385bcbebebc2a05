import type { TextItem } from "@llamaindex/liteparse";
import type { Page } from "../../../src/reports/page.ts";
import { type Cell, type Line, tidy, toPage } from "../line.ts";
import { attachSigns } from "../signs.ts";

interface Piece extends Cell {
  middle: number;
  size: number;
}

export function layOutPage(items: TextItem[]): Page {
  const pieces = items
    .map((item) => ({
      text: tidy(item.text),
      left: item.x,
      right: item.x + item.width,
      middle: item.y + item.height / 2,
      size: item.fontHeight ?? item.height,
    }))
    .filter((piece) => piece.text)
    .sort((a, b) => a.middle - b.middle);
  const rows: Piece[][] = [];
  for (const piece of pieces) {
    const row = rows.at(-1);
    const first = row?.[0];
    if (row && first && piece.middle - first.middle < 0.45 * Math.max(piece.size, first.size)) row.push(piece);
    else rows.push([piece]);
  }
  return toPage(rows.map(toLine));
}

function toLine(row: Piece[]): Line {
  const cells: Cell[] = [];
  for (const piece of row.sort((a, b) => a.left - b.left)) {
    const last = cells.at(-1);
    const gap = last ? (piece.left - last.right) / piece.size : Infinity;
    const figures = last && /[\d)]$/.test(last.text) && /^[-($\d]/.test(piece.text);
    if (!last || gap > (figures ? 0.15 : 1)) cells.push({ text: piece.text, left: piece.left, right: piece.right });
    else {
      last.text += (gap > 0.15 ? " " : "") + piece.text;
      last.right = Math.max(last.right, piece.right);
    }
  }
  const { middle, size } = row[0] as Piece;
  return { top: middle - size / 2, size, cells: attachSigns(cells) };
}
