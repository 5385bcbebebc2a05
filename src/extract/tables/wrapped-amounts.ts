import { CELL_SEPARATOR } from "../../core/page.ts";
import { type Cell, cellsOf, type Line, overlap } from "../lines.ts";
import { type SplitLine, splitLine } from "./amounts.ts";

const PIECE = /^[-\d,.]+$/;
const LONG_AMOUNT = /^-?\d{1,3}(?:,\d{3}){2,}\.\d\d$/;
/** In font sizes. Two lines of one cell are closer than this, even with a centred label between them. */
const LINE_SPACING = 1.5;

const isCutFrom = (head: Cell, tail: Cell): boolean =>
  overlap(head, tail) && PIECE.test(tail.text) && LONG_AMOUNT.test(head.text + tail.text);

function isOneRow(rows: SplitLine[]): boolean {
  const [first, last] = [rows[0], rows.at(-1)] as [SplitLine, SplitLine];
  const [top = 0, size = 0] = first.line.layout;
  const tails = cellsOf(last.line);
  const cut = cellsOf(first.line).filter((head) => tails.some((tail) => isCutFrom(head, tail)));
  if (cut.some(({ text }) => text !== "-")) return true;
  // A dash by itself may also be a nil, in a row of its own.
  const close = (last.line.layout[0] ?? 0) - top <= LINE_SPACING * size;
  return cut.length > 0 && close && (rows.length > 2 || !first.label || !last.label);
}

/** One line whose cells are those of the given lines, each joined to the one above it. */
function stack(lines: Line[]): Line {
  const cells: Cell[] = [];
  for (const cell of lines.flatMap(cellsOf)) {
    const above = cells.find((other) => overlap(other, cell));
    if (!above) cells.push(cell);
    else Object.assign(above, { text: above.text + cell.text, left: Math.min(above.left, cell.left) });
  }
  cells.sort((a, b) => a.left - b.left);
  const first = lines[0] as Line;
  return {
    ...first,
    text: cells.map(({ text }) => text).join(CELL_SEPARATOR),
    layout: [...first.layout.slice(0, 2), ...cells.flatMap(({ left, right }) => [left, right])],
  };
}

/** A word processor breaks an amount that is wider than its cell: after the minus sign, or before the last digits. */
export function joinWrappedAmounts(page: SplitLine[]): SplitLine[] {
  const joined: SplitLine[] = [];
  for (let at = 0; at < page.length; ) {
    const rows = [2, 3].map((length) => page.slice(at, at + length)).find((run) => run.length > 1 && isOneRow(run));
    joined.push(rows ? splitLine(stack(rows.map(({ line }) => line))) : (page[at] as SplitLine));
    at += rows?.length ?? 1;
  }
  return joined;
}
