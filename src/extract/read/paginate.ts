import type { Line } from "./line.ts";

const PAGE_CHARACTERS = 4000;
/** A marked page above this is no printed page: the file marks only some of its breaks. */
const MAX_MARKED_CHARACTERS = 30_000;
const LINE_HEIGHT = 12;

const lengthOf = (line: Line): number => line.cells.reduce((sum, cell) => sum + cell.text.length + 1, 0);

/** Turns the stretches between a file's page marks into pages, cutting by size where marks are missing. */
export function paginate<L extends Line>(stretches: L[][]): L[][] {
  const limit = stretches.length > 1 ? MAX_MARKED_CHARACTERS : PAGE_CHARACTERS;
  return stretches
    .flatMap((lines) => (lines.reduce((sum, line) => sum + lengthOf(line), 0) > limit ? cutBySize(lines) : [lines]))
    .map(stacked);
}

/** Sets lines that have no height of their own one under another. */
export function stacked<L extends Line>(lines: L[]): L[] {
  for (const [index, line] of lines.entries()) line.top = (index + 1) * LINE_HEIGHT;
  return lines;
}

const HEADING_LINES = 6;
const HEADING_CHARACTERS = 120;

/** Cuts after a paragraph or a table, so that a table keeps its heading and its rows, unless it runs very long. */
function cutBySize<L extends Line>(lines: L[]): L[][] {
  const pages: L[][] = [];
  let start = 0;
  let length = 0;
  for (const [index, line] of lines.entries()) {
    const nearTable = length >= PAGE_CHARACTERS && belongsToTable(lines, index);
    if (length >= (nearTable ? 3 * PAGE_CHARACTERS : PAGE_CHARACTERS)) {
      pages.push(lines.slice(start, index));
      start = index;
      length = 0;
    }
    length += lengthOf(line);
  }
  return [...pages, lines.slice(start)];
}

function belongsToTable(lines: Line[], index: number): boolean {
  const before = lines[index - 1] as Line;
  const isRow = (line: Line): boolean => line.cells.length > 1;
  if (!isRow(before) && lengthOf(before) > HEADING_CHARACTERS) return false;
  return lines.slice(index, index + HEADING_LINES).some(isRow);
}
