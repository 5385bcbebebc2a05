import type { PlacedText } from "../line.ts";
import { attachSigns } from "../signs.ts";
import { type Flow, type FlowLine, TEXT_WIDTH } from "./flow.ts";

interface TableCell {
  column: number;
  span: number;
  content: Flow;
  indent: number;
}

const MIN_COLUMN_WIDTH = 12;
const GUTTER = 4;
/** The HTML standard's own caps. */
const MAX_COLUMN_SPAN = 1000;
const MAX_ROW_SPAN = 65_534;

const spanOf = (text: string | undefined, limit: number): number =>
  Math.min(limit, Math.max(1, Number.parseInt(text ?? "", 10) || 1));

/** Lays a table's cells on its grid of columns, so that a heading spans the figures beneath it. */
export class Table {
  private readonly rows: (TableCell[] | Flow[number])[] = [];
  private row: TableCell[] | undefined;
  private rowNumber = 0;
  private column = 0;
  private columnCount = 1;
  /** For the first column of a cell that spans rows: its last row, and its width. */
  private readonly spanned = new Map<number, { lastRow: number; span: number }>();

  startRow(): void {
    this.row = undefined;
    this.rowNumber++;
    this.column = 0;
  }

  /** What stands between rows: a caption, a page break. */
  addLoose(item: Flow[number]): void {
    this.rows.push(item);
    this.row = undefined;
  }

  addCell(content: Flow, attributes: Record<string, string>, indent: number): void {
    for (let above = this.spanned.get(this.column); above && above.lastRow >= this.rowNumber; ) {
      this.column += above.span;
      above = this.spanned.get(this.column);
    }
    const span = spanOf(attributes.colspan, MAX_COLUMN_SPAN);
    const rows = spanOf(attributes.rowspan, MAX_ROW_SPAN);
    if (rows > 1) this.spanned.set(this.column, { lastRow: this.rowNumber + rows - 1, span });
    if (content.length > 0) {
      if (!this.row) {
        this.row = [];
        this.rows.push(this.row);
      }
      this.row.push({ column: this.column, span, content, indent });
    }
    this.column += span;
    this.columnCount = Math.max(this.columnCount, this.column);
  }

  toFlow(): Flow {
    const width = Math.max(MIN_COLUMN_WIDTH, TEXT_WIDTH / this.columnCount);
    return this.rows.flatMap((row) => {
      if (!Array.isArray(row)) return [row];
      return arrangesPage(row) ? row.flatMap((cell) => cell.content) : [toLine(row, width)];
    });
  }
}

const MAX_LINES_IN_CELL = 8;

/** A row that holds whole tables, pages or many paragraphs only arranges them, and is no row of data. */
function arrangesPage(row: TableCell[]): boolean {
  return row.some(
    ({ content }) =>
      content.length > MAX_LINES_IN_CELL || content.some((item) => typeof item === "string" || item.cells.length > 1),
  );
}

function toLine(row: TableCell[], width: number): FlowLine {
  const lines = row.flatMap(({ content }) => content as FlowLine[]);
  const cells = row.map(({ column, span, content, indent }, index): PlacedText => {
    const inset = index === 0 ? Math.min(Math.max(0, indent + (lines[0]?.indent ?? 0)), (span * width) / 2) : 0;
    return {
      text: (content as FlowLine[]).map((line) => line.cells[0]?.text).join(" "),
      left: column * width + inset,
      right: (column + span) * width - GUTTER,
    };
  });
  const tags = lines.flatMap((line) => line.tags);
  return { top: 0, size: lines[0]?.size ?? 0, indent: 0, cells: attachSigns(cells), tags };
}
