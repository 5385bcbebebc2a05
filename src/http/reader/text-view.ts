import { escapeMarkup } from "../../charts/page/markup.ts";
import type { Span } from "../../core/citation.ts";
import { CELL_SEPARATOR, type Page } from "../../core/page.ts";

/** In characters. A line of one cell that is longer than this is prose, and ends the table above it. */
const MAX_HEADING_LENGTH = 80;
/** `$(1,234.5)`, `12.5%` or a dash. */
const NUMBER = /^[A-Z]{0,3}[^\p{L}]+$/u;

/** `•`, `(a)` or `30.`, set apart from the sentence or heading that follows. */
const LIST_MARK = /^(?:[^\p{L}\p{N}]|\(\w{1,3}\)|\w{1,2}[.、])$/u;
/** In characters. A longer cell is a sentence and not a column's head. */
const MAX_COLUMN_HEAD_LENGTH = 24;

interface Extent {
  left: number;
  right: number;
}

interface TextCell extends Extent {
  text: string;
  html: string;
}

interface TextLine {
  row: number;
  cells: TextCell[];
}

/** Escapes a text and puts the spans, which are in order and apart, in `<mark>`. `from` is the text's own column. */
export function markedText(text: string, spans: Span[], from = 0): string {
  let html = "";
  let done = 0;
  for (const { column, length } of spans) {
    const [start, end] = [Math.max(done, column - from), Math.min(text.length, column + length - from)];
    if (start >= end) continue;
    html += `${escapeMarkup(text.slice(done, start))}<mark>${escapeMarkup(text.slice(start, end))}</mark>`;
    done = end;
  }
  return html + escapeMarkup(text.slice(done));
}

function readLines({ text, layout }: Pick<Page, "text" | "layout">, spans: Span[]): TextLine[] {
  const spansByRow: Span[][] = [];
  for (const span of spans) spansByRow[span.row] = [...(spansByRow[span.row] ?? []), span];
  return text.split("\n").map((line, row) => {
    let column = 0;
    const cells = line.split(CELL_SEPARATOR).map((cell, index) => {
      const [left = index, right = left] = layout[row]?.slice(2 + 2 * index, 4 + 2 * index) ?? [];
      const html = markedText(cell, spansByRow[row] ?? [], column);
      column += cell.length + 1;
      return { text: cell, html, left, right };
    });
    return { row, cells };
  });
}

function isTableRow(line: TextLine | undefined): boolean {
  const [first, second, ...others] = line?.cells ?? [];
  if (!first || !second) return false;
  return others.length > 0 || !LIST_MARK.test(first.text) || NUMBER.test(second.text);
}

/** Parts a page into runs of table rows, with the headings between them, and single lines of prose. */
function groupBlocks(lines: TextLine[]): TextLine[][] {
  const isRow = (at: number): boolean => isTableRow(lines[at]);
  const blocks: TextLine[][] = [];
  let isInTable = false;
  for (const [at, line] of lines.entries()) {
    const isShort = line.cells.length === 1 && (line.cells[0]?.text.length ?? 0) <= MAX_HEADING_LENGTH;
    const continuesTable: boolean = isInTable && (isRow(at) || (isShort && (isRow(at + 1) || isRow(at + 2))));
    if (continuesTable) blocks.at(-1)?.push(line);
    else blocks.push([line]);
    isInTable = continuesTable || isRow(at);
  }
  return blocks;
}

const overlap = (a: Extent, b: Extent): boolean => a.left <= b.right && b.left <= a.right;

/** The labels share a column however they are indented. The fullest rows set the others, and a stray cell adds one. */
function columnsOf(lines: TextLine[]): Extent[] {
  const rows = lines.map(({ cells }) => cells).sort((a, b) => b.length - a.length);
  const afterLabels = rows[0]?.[1]?.left ?? 0;
  const labelEnds = rows.map(([first]) => first?.right ?? 0).filter((right) => right < afterLabels);
  const columns: Extent[] = [{ left: 0, right: Math.max(0, ...labelEnds) }];
  for (const cells of rows) columns.push(...cells.filter((cell) => !columns.some((column) => overlap(column, cell))));
  return columns.sort((a, b) => a.left - b.left);
}

function kindOf({ text }: TextCell): "number" | "head" | "sentence" {
  if (NUMBER.test(text)) return "number";
  return text.length > MAX_COLUMN_HEAD_LENGTH ? "sentence" : "head";
}

/** Sets each cell in the columns that it covers, leaving a column for each cell that is still to come. */
function rowCells(cells: TextCell[], columns: Extent[]): string {
  let next = 0;
  const html = cells.map((cell, index) => {
    const lastAllowed = columns.length - (cells.length - index);
    const clamp = (column: number, least: number): number => Math.max(least, Math.min(column, lastAllowed));
    const covered = (column: Extent): boolean => overlap(column, cell);
    const first = clamp(columns.findIndex(covered), next);
    const last = cells.length === 1 ? lastAllowed : clamp(columns.findLastIndex(covered), first);
    const gap = first > next ? `<td colspan="${first - next}"></td>` : "";
    const span = last > first ? ` colspan="${last - first + 1}"` : "";
    const kind = first > 0 ? ` class="${kindOf(cell)}"` : "";
    next = last + 1;
    return `${gap}<td${span}${kind}>${cell.html}</td>`;
  });
  // The tab keeps cells apart for whoever reads the page as plain text.
  return html.join(CELL_SEPARATOR) + (next < columns.length ? `<td colspan="${columns.length - next}"></td>` : "");
}

/** A page's text as HTML, with its tables in columns. `rowLink` gives the link that selects a line. */
export function textView(page: Pick<Page, "text" | "layout">, spans: Span[], rowLink: (row: number) => string): string {
  const blocks = groupBlocks(readLines(page, spans)).map((lines) => {
    const [first] = lines as [TextLine];
    if (!isTableRow(first)) {
      return `<p class="line">${rowLink(first.row)}${first.cells.map(({ html }) => html).join(CELL_SEPARATOR)}</p>`;
    }
    const columns = columnsOf(lines);
    const rows = lines.map(
      (line) => `<tr class="line"><td class="gutter">${rowLink(line.row)}</td>${rowCells(line.cells, columns)}</tr>`,
    );
    return `<div class="table"><table>\n${rows.join("\n")}\n</table></div>`;
  });
  return blocks.join("\n");
}
