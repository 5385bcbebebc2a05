import { CELL_SEPARATOR, type Page } from "../../core/page.ts";

/** The text of one cell, and its edges in points. */
export interface PlacedText {
  text: string;
  left: number;
  right: number;
}

/** A printed line or table row, the form that every kind of file is read into. */
export interface Line {
  top: number;
  size: number;
  cells: PlacedText[];
  /** The clockwise degrees by which a PDF shows the line turned. */
  angle?: number;
}

export function toPage(lines: Line[]): Page {
  return {
    text: lines.map(({ cells }) => cells.map((cell) => cell.text).join(CELL_SEPARATOR)).join("\n"),
    layout: lines.map(({ top, size, cells, angle }) => {
      const entry = [wholePoints(top), wholePoints(size)];
      for (const cell of cells) entry.push(wholePoints(cell.left), wholePoints(cell.right));
      return angle ? [...entry, angle] : entry;
    }),
  };
}

const wholePoints = (points: number): number => Math.max(0, Math.round(points));

/** Anything but single spaces, printable ASCII and common Chinese, which is nearly all text. */
const MAY_BE_UNTIDY = /[^ -~\u3001-\u9fff\uff01-\uff60]| {2}/;

/** Single spaces only, since a tab or a line break inside a cell would shift the layout. */
export function tidy(text: string): string {
  if (!MAY_BE_UNTIDY.test(text)) return text.trim();
  return text
    .replace(/[\p{Cc}\s]+/gu, " ")
    .replace(/[\u00ad\u200b\ufffe\uffff]/g, "")
    .trim()
    .toWellFormed();
}
