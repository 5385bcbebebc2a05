import { MAX_PAGES } from "../../core/document.ts";
import type { Page } from "../../core/page.ts";
import { countWide } from "./characters.ts";
import { checkPageCount } from "./limits.ts";
import { type Line, type PlacedText, tidy, toPage } from "./line.ts";
import { paginate, stacked } from "./paginate.ts";
import { attachSigns } from "./signs.ts";

const FONT_SIZE = 10;
const COLUMN_WIDTH = 5;
const TAB_STOP = 8;
/** Typists put two spaces after a sentence, which is no column. */
const CELL_GAP = /(\t|(?!(?<=[a-z]\.) {2}[A-Z])[ \u00a0\u3000]{2,})/;

/** Plain text with a form feed between pages, as `pdftotext -layout` writes it. */
export function readText(text: string): Page[] {
  if (!text.includes("\f")) return paginate([fixedWidthLines(text)]).map(toPage);
  const pages = text.split("\f", MAX_PAGES + 2);
  if (pages.at(-1)?.trim() === "") pages.pop();
  checkPageCount(pages.length);
  return pages.map((page) => toPage(stacked(fixedWidthLines(page))));
}

/** Lines of fixed-width text, where a tab or a run of spaces parts two cells. */
export function fixedWidthLines(text: string): Line[] {
  return text
    .split(/\r\n?|\n/)
    .map((line) => ({ top: 0, size: FONT_SIZE, cells: attachSigns(cellsOf(line)) }))
    .filter((line) => line.cells.length > 0);
}

function cellsOf(line: string): PlacedText[] {
  const cells: PlacedText[] = [];
  let column = 0;
  for (const part of line.split(CELL_GAP)) {
    const start = column;
    column += part === "\t" ? TAB_STOP - (column % TAB_STOP) : part.length + countWide(part);
    const text = tidy(part);
    if (text) cells.push({ text, left: start * COLUMN_WIDTH, right: column * COLUMN_WIDTH });
  }
  return cells;
}
