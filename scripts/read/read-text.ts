import type { Page } from "../../src/reports/page.ts";
import { checkPageCount } from "./limits.ts";
import { type Cell, type Line, tidy, toPage } from "./line.ts";
import { paginate } from "./paginate.ts";
import { attachSigns } from "./signs.ts";

const FONT_SIZE = 10;
const COLUMN_WIDTH = 5;
const TAB_STOP = 8;
const WIDE_CHARACTERS = /[\u2e80-\u9fff\uf900-\ufaff\uff01-\uff60]/g;

/** Plain text with a form feed between pages, as `pdftotext -layout` writes it. */
export function readText(text: string): Page[] {
  const stretches = text.trimEnd().split("\f");
  checkPageCount(stretches.length);
  return paginate(stretches.map(fixedWidthLines)).map(toPage);
}

/** Lines of fixed-width text, where a tab or a run of spaces parts two cells. */
export function fixedWidthLines(text: string): Line[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => ({ top: 0, size: FONT_SIZE, cells: attachSigns(cellsOf(line)) }))
    .filter((line) => line.cells.length > 0);
}

function cellsOf(line: string): Cell[] {
  const cells: Cell[] = [];
  let column = 0;
  for (const part of line.split(/(\t|[ \u00a0\u3000]{2,})/)) {
    const start = column;
    const wide = part.match(WIDE_CHARACTERS)?.length ?? 0;
    column += part === "\t" ? TAB_STOP - (column % TAB_STOP) : part.length + wide;
    const text = tidy(part);
    if (text) cells.push({ text, left: start * COLUMN_WIDTH, right: column * COLUMN_WIDTH });
  }
  return cells;
}
