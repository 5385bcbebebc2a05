import { countWide, isFigure } from "../characters.ts";
import type { PlacedText } from "../line.ts";
import type { Row } from "./rows.ts";

// In font sizes.
const MAX_PITCH = 1.9;
const OFF_CENTRE = 0.3;
/** In points. Less than the rule between two table rows adds to the distance between their lines. */
const PITCH_JITTER = 0.35;

/** The lines of one table cell, gathered outwards from its row's middle. */
interface Stack {
  lines: PlacedText[];
  top: number;
  pitch?: number;
}

/**
 * Tables centre their cells vertically, so a label on two lines stands half a line above and below its figures.
 * This gathers such lines into their row. Where the row's bounds are in doubt, the lines stay as printed.
 */
export function joinWrappedCells(rows: Row[]): Row[] {
  const joined: Row[] = [];
  let firstUnjoined = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as Row;
    const { reach, stacks } = gather(rows, index, index - firstUnjoined);
    if (reach > 0 && isOneRow(stacks, row) && (stacks.length > row.cells.length || standsApart(rows, index, reach))) {
      joined.splice(-reach, reach, { ...row, cells: stacks.map(toCell) });
      index += reach;
      firstUnjoined = index + 1;
    } else joined.push(row);
  }
  return joined;
}

/** Takes pairs of lines equally far above and below a row, for as long as they continue its cells. `reach` counts the pairs. */
function gather(rows: Row[], index: number, limit: number): { reach: number; stacks: Stack[] } {
  const row = rows[index] as Row;
  // Most rows have no such lines, so the stacks are made only when a pair is found.
  let stacks: Stack[] | undefined;
  let reach = 0;
  for (; reach < limit; reach++) {
    const [above, below] = [rows[index - reach - 1], rows[index + reach + 1]];
    if (!above || !below || above.cells.length !== below.cells.length) break;
    if (Math.abs(above.middle + below.middle - 2 * row.middle) > 2 * OFF_CENTRE * row.size) break;
    if (mayBeRow(above) || mayBeRow(below)) break;
    stacks ??= row.cells.map((cell) => ({ lines: [cell], top: row.middle }));
    const grown = grow(stacks, above, below, row.size);
    if (!grown) break;
    stacks = grown;
  }
  return { reach, stacks: stacks ?? [] };
}

const hasAmount = (cell: PlacedText): boolean => /\d,\d{3}/.test(cell.text);
const hasWords = (cell: PlacedText): boolean => /\p{L}/u.test(cell.text);
const mayBeRow = ({ cells }: Row): boolean => cells.some(hasAmount) && cells.some(hasWords);
const overlap = (a: PlacedText, b: PlacedText): boolean => a.left < b.right && b.left < a.right;
const widthOf = (cell: PlacedText): number => cell.right - cell.left;

function grow(stacks: Stack[], above: Row, below: Row, size: number): Stack[] | undefined {
  const grown = [...stacks];
  for (const [column, first] of above.cells.entries()) {
    const last = below.cells[column] as PlacedText;
    const met = stacks.filter(({ lines }) => lines.some((line) => overlap(line, first) || overlap(line, last)));
    const [inner] = met;
    const pitch = (inner?.top ?? below.middle) - above.middle;
    const lines = [first, ...(inner?.lines ?? []), last];
    const even = pitch <= MAX_PITCH * size && Math.abs(pitch - (inner?.pitch ?? pitch)) <= PITCH_JITTER;
    if (met.length > 1 || !even || !overlap(first, last) || !wraps(lines, size)) return undefined;
    grown[inner ? stacks.indexOf(inner) : grown.length] = { lines, top: above.middle, pitch };
  }
  return grown.sort((a, b) => (a.lines[0] as PlacedText).left - (b.lines[0] as PlacedText).left);
}

/** Wrapped Chinese fills every line but the last. English gives no such sign, so only two lines of it are joined. */
function wraps(lines: PlacedText[], size: number): boolean {
  const first = lines[0] as PlacedText;
  if (!lines.some(hasWords)) return true;
  // A line that ends in a colon is a heading, and the next one is another row.
  if (lines.slice(0, -1).some(({ text }) => /[:：]$/.test(text))) return false;
  if (countWide(first.text) === 0) return lines.length === 2;
  const widths = lines.map(widthOf);
  return Math.max(...widths) - Math.min(...widths.slice(0, -1)) < 1.6 * size;
}

/** With no line at half height, only the wider spacing around a table row tells its lines from a paragraph's. */
function standsApart(rows: Row[], index: number, reach: number): boolean {
  const at = (offset: number): number => rows[index + offset]?.middle ?? offset * 1e6;
  const least = at(0) - at(-1) + PITCH_JITTER;
  const isRow = (rows[index] as Row).cells.length > (rows[index - 1] as Row).cells.length;
  return isRow && at(-reach) - at(-reach - 1) > least && at(reach + 1) - at(reach) > least;
}

const WHOLE_AMOUNT = /^-?\d{1,3}(,\d{3})+\.\d\d$/;

function isOneRow(stacks: Stack[], row: Row): boolean {
  const wrapped = stacks.filter(({ lines }) => lines.length > 1);
  const amounts = row.cells.filter(hasAmount);
  const [label, ...descriptions] = stacks.filter(
    ({ lines }) => (lines[0] as PlacedText).left < (amounts[0]?.left ?? 0),
  );
  // A line that is a row of amounts already gains only the rest of its label and of the remarks after them.
  const mayWrap = (stack: Stack): boolean => stack === label || !descriptions.includes(stack);
  if (amounts.length > 1 && !wrapped.every((stack) => mayWrap(stack) && stack.lines.some(hasWords))) return false;
  return wrapped.every(({ lines }) => {
    const texts = lines.map((line) => line.text);
    if (lines.some(hasWords)) return !texts.some((text) => isFigure(text) && /\d[,.]\d|^-$/.test(text));
    // Stacked figures are separate rows under one spanning label, unless they are the parts of one amount.
    // A dash above a whole amount may be nil, and is a minus sign only among other figures on the middle line.
    const mayBeNil = texts[0] === "-" && texts.length === 2 && !row.cells.some((cell) => isFigure(cell.text));
    return !mayBeNil && WHOLE_AMOUNT.test(texts.join(""));
  });
}

function toCell({ lines }: Stack): PlacedText {
  const spaced = lines.some(hasWords);
  const join = (all: string, { text }: PlacedText): string =>
    spaced && all && countWide(all.slice(-1) + text[0]) === 0 ? `${all} ${text}` : all + text;
  return {
    text: lines.reduce(join, ""),
    left: Math.min(...lines.map((line) => line.left)),
    right: Math.max(...lines.map((line) => line.right)),
  };
}
