import type { Span } from "../../core/citation.ts";
import type { PageData } from "./page-data.ts";
import { type Box, comparable, type Glyph } from "./pdf-glyphs.ts";

// In font sizes.
const SAME_LINE = 0.5;
/** How far the middle of a cell's text may be from where the layout has it. Less than the way to the next row. */
const MAX_DRIFT = 0.7;
/** A wrapped cell's lines stand this far above and below its row. */
const WRAP_REACH = 6;
/** Bold is often made by printing the same text again, a hair to the side. */
const OVERPRINT = 0.12;
/** In points. The layout is rounded to whole ones. */
const CELL_SLACK = 2;

/** The cell that a span lies in, as the stored layout has it. */
interface LaidOutCell extends Box {
  text: string;
  /** Where the span starts and ends in the cell's text. */
  start: number;
  end: number;
  /** Clockwise degrees by which the page must be turned for the cell to read upright. */
  turn: number;
}

const middleOf = (box: Box): number => (box.top + box.bottom) / 2;
const centreOf = (box: Box): number => (box.left + box.right) / 2;
const heightOf = (box: Box): number => box.bottom - box.top;

function enclose(boxes: Box[]): Box {
  return boxes.reduce((all, box) => ({
    left: Math.min(all.left, box.left),
    right: Math.max(all.right, box.right),
    top: Math.min(all.top, box.top),
    bottom: Math.max(all.bottom, box.bottom),
  }));
}

export function cellOf({ text, layout }: Pick<PageData, "text" | "layout">, span: Span): LaidOutCell {
  const line = text.split("\n")[span.row] ?? "";
  const before = line.slice(0, span.column).split("\t");
  const index = before.length - 1;
  const start = before[index]?.length ?? 0;
  const [top = 0, size = 0, ...edges] = layout[span.row] ?? [];
  const [left = 0, right = 0] = edges.slice(2 * index);
  // Edges come in pairs, so an odd number at the end is the angle at which the line is shown.
  const shownAt = edges.length % 2 === 1 ? (edges.at(-1) as number) : 0;
  const box = { left, right, top, bottom: top + size };
  return { ...box, text: line.split("\t")[index] ?? "", start, end: start + span.length, turn: (360 - shownAt) % 360 };
}

/** The span's box by the layout alone, as if the cell's characters were all equally wide. */
export function estimatedBox({ text, start, end, left, right, top, bottom }: LaidOutCell): Box {
  const step = (right - left) / text.length;
  return { left: left + start * step, right: left + end * step, top, bottom };
}

function groupLines(glyphs: Glyph[]): Glyph[][] {
  const lines: Glyph[][] = [];
  for (const glyph of [...glyphs].sort((a, b) => middleOf(a) - middleOf(b))) {
    const line = lines.at(-1);
    const first = line?.[0];
    if (line && first && middleOf(glyph) - middleOf(first) < SAME_LINE * heightOf(glyph)) line.push(glyph);
    else lines.push([glyph]);
  }
  return lines.map((line) => line.sort((a, b) => a.left - b.left));
}

function isOverprint(glyph: Glyph, before: Glyph | undefined): boolean {
  return before?.character === glyph.character && glyph.left - before.left < OVERPRINT * heightOf(glyph);
}

/** Each run of these glyphs, read line by line, that spells the text. */
function runsSpelling(glyphs: Glyph[], text: string): Glyph[][] {
  const ordered = groupLines(glyphs).flatMap((line) => line.filter((glyph, at) => !isOverprint(glyph, line[at - 1])));
  const printed = ordered.map((glyph) => glyph.character).join("");
  const runs: Glyph[][] = [];
  for (let at = text ? printed.indexOf(text) : -1; at >= 0; at = printed.indexOf(text, at + 1)) {
    runs.push(ordered.slice(at, at + text.length));
  }
  return runs;
}

/** Finds the cell's whole text, which may be wrapped over several lines, and takes the span's part of it. */
function findByCell(glyphs: Glyph[], cell: LaidOutCell): Glyph[] | undefined {
  const size = heightOf(cell);
  const isInColumn = (glyph: Glyph): boolean =>
    centreOf(glyph) > cell.left - CELL_SLACK && centreOf(glyph) < cell.right + CELL_SLACK;
  const drift = (box: Box): number => Math.abs(middleOf(box) - middleOf(cell)) / size;
  const near = glyphs.filter((glyph) => isInColumn(glyph) && drift(glyph) < WRAP_REACH);
  const run = runsSpelling(near, comparable(cell.text)).find((found) => drift(enclose(found)) < MAX_DRIFT);
  const upTo = (end: number): number => comparable(cell.text.slice(0, end)).length;
  return run?.slice(upTo(cell.start), upTo(cell.end));
}

/** Finds the span's text alone on the cell's line, for when the engines read the rest of the cell differently. */
function findOnLine(glyphs: Glyph[], cell: LaidOutCell): Glyph[] | undefined {
  const onLine = glyphs.filter((glyph) => Math.abs(middleOf(glyph) - middleOf(cell)) < MAX_DRIFT * heightOf(cell));
  const distance = (run: Glyph[]): number => Math.abs(centreOf(enclose(run)) - centreOf(estimatedBox(cell)));
  return runsSpelling(onLine, comparable(cell.text.slice(cell.start, cell.end)))
    .filter((run) => enclose(run).left < cell.right && enclose(run).right > cell.left)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** The boxes of a span's characters, one a printed line, when pdf.js finds that text where the layout has it. */
export function confirmedBoxes(glyphs: Glyph[], cell: LaidOutCell): Box[] | undefined {
  const run = findByCell(glyphs, cell) ?? findOnLine(glyphs, cell);
  return run?.length ? groupLines(run).map(enclose) : undefined;
}
