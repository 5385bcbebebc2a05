import { overlap } from "../lines.ts";
import type { Amount } from "./numbers.ts";
import { classify, type Phrase, type ScannedLine } from "./scan.ts";

const FIRST_PIECE = /^(?:-|-?\d{1,3}(?:,\d{3})*,\d{0,2}|-?\d{1,3}(?:,\d{3})+(?:\.\d?)?)$/;
/** "729" begins an amount only when the next piece opens with a comma. */
const LEADING_DIGITS = /^-?\d{1,3}$/;
const PIECE = /^[\d,.]+$/;
const WHOLE_AMOUNT = /^-?\d{1,3}(?:,\d{3})+\.\d\d$/;
const WHOLE_COUNT = /^-?\d{1,3}(?:,\d{3})+$/;
const FULL_NUMBER = /^\d{1,3}(?:,\d{3})*(?:\.\d\d)?$/;
/** In font sizes. Two lines of one cell are closer than this, even with a centred label between them. */
const LINE_SPACING = 1.6;
const MAX_LINES_PER_ROW = 12;
/** How far up and down a column its widest amount is looked for. */
const COLUMN_LINES = 20;

/** Whether the column holds a wider amount than this one, and so has room for its minus sign. */
function hasRoom(amount: Amount, lines: ScannedLine[], start: number): boolean {
  const isWider = (other: Amount): boolean => overlap(other, amount) && other.left < amount.left - 1;
  // Heads or a sentence across the column end the table.
  const isOutside = ({ page, phrases }: ScannedLine): boolean =>
    page !== amount.page || phrases.some((phrase) => overlap(phrase, amount) && /\p{L}/u.test(phrase.text));
  const above = lines.slice(Math.max(0, start - COLUMN_LINES), start).reverse();
  return [above, lines.slice(start, start + COLUMN_LINES)].some((run) => {
    const end = run.findIndex(isOutside);
    return run.slice(0, end < 0 ? undefined : end).some(({ amounts }) => amounts.some(isWider));
  });
}

/**
 * Whether a line of dashes and the next are one row although each has words: the first line's label fills its cell, and
 * the amount leaves no room in its own for a minus sign.
 */
function isCrowded(amount: Phrase, lines: ScannedLine[], start: number): boolean {
  const { words, amounts, size } = lines[start] as ScannedLine;
  if (amounts.some(({ decimal }) => decimal)) return false;
  // Joining the lines would make a minus sign of every dash, so one that is a nil shows that they all are.
  const beneath = lines[start + 1]?.amounts.filter((other) => amounts.some((dash) => overlap(dash, other))) ?? [];
  if (beneath.some((other) => other.decimal && hasRoom(other, lines, start))) return false;
  const near = lines.slice(Math.max(0, start - 4), start + 6).filter((line) => line.amounts.length > 0);
  const labelEnd = words[0]?.right ?? 0;
  const isLabelFull = near.every((line) => (line.words[0]?.right ?? 0) <= labelEnd + 2);
  const others = near.flatMap((line) => line.amounts.filter(({ decimal }) => decimal));
  const isWidest = others.every((other) => !overlap(other, amount) || other.left >= amount.left - 1);
  const gaps = [
    amount.left - labelEnd,
    ...others.map((other) => Math.max(other.left - amount.right, amount.left - other.right)),
  ];
  const isBroken = ({ text }: Phrase): boolean => /,\d{0,2}$|,\d{3}\.\d?$/.test(text) && FIRST_PIECE.test(text);
  const breaksOthers = lines
    .slice(Math.max(0, start - 6), start + 8)
    .some(({ phrases }) => phrases.some((other) => overlap(other, amount) && isBroken(other)));
  return isLabelFull && isWidest && (breaksOthers || gaps.some((gap) => gap > 0 && gap < 2.4 * size));
}

/** The index of the line that completes an amount, or undefined when the phrase is no broken amount. */
function lastLineOf(first: Phrase, lines: ScannedLine[], start: number): number | undefined {
  let text = first.text;
  let end: number | undefined;
  let above = lines[start] as ScannedLine;
  for (let at = start + 1; at < Math.min(lines.length, start + MAX_LINES_PER_ROW); at++) {
    const line = lines[at] as ScannedLine;
    const piece = line.phrases.find((phrase) => overlap(phrase, first));
    if (!piece) continue;
    const distance = line.page === above.page ? (line.top - above.top) / line.size : 0;
    if (!PIECE.test(piece.text) || distance > 2 * LINE_SPACING) break;
    if (LEADING_DIGITS.test(text) && text === first.text && !piece.text.startsWith(",")) break;
    // A dash may also be a nil in a row of its own, which has a label and is not set so close.
    if (text === "-" && FULL_NUMBER.test(piece.text)) {
      const hasLabel = above.words.length > 0;
      const isOwnRow = distance > LINE_SPACING || (at === start + 1 && line.words.length > 0);
      if (distance > 1.4 * LINE_SPACING || (hasLabel && isOwnRow && !isCrowded(piece, lines, start))) break;
      if (!hasLabel && distance > LINE_SPACING && above.amounts.some(({ decimal }) => decimal)) break;
    }
    // Over a page's end there is no distance to go by, so the amount must stand by itself on the next line.
    const isAlone = at === start + 1 && line.words.length === 0;
    if (text === "-" && line.page !== above.page && !isAlone) break;
    const wasBroken = text !== "-" && !WHOLE_COUNT.test(text);
    text += piece.text;
    if (WHOLE_AMOUNT.test(text)) return at;
    if (!FIRST_PIECE.test(text)) break;
    if (wasBroken && WHOLE_COUNT.test(text)) end = at;
    above = line;
  }
  return end;
}

/** One line whose phrases are those of the given lines, each joined to the one above it. */
function stack(lines: ScannedLine[]): ScannedLine {
  const stacks: { whole: Phrase; longest: Phrase; page: number; row: number }[] = [];
  for (const { phrases, page, row } of lines) {
    for (const phrase of phrases) {
      const above = stacks.find(({ whole }) => overlap(whole, phrase));
      if (!above) stacks.push({ whole: { ...phrase }, longest: phrase, page, row });
      else {
        above.whole.text += phrase.text;
        above.whole.left = Math.min(above.whole.left, phrase.left);
        if (phrase.text.length > above.longest.text.length) Object.assign(above, { longest: phrase, page, row });
      }
    }
  }
  stacks.sort((a, b) => a.whole.left - b.whole.left);
  const [first, last] = [lines[0], lines.at(-1)] as [ScannedLine, ScannedLine];
  const line = classify(
    { ...first, top: (first.top + Math.max(first.top, last.top)) / 2, phrases: stacks.map(({ whole }) => whole) },
    false,
  );
  // A place is on one line, so it is that of the amount's longest piece.
  for (const amount of line.amounts) {
    const { longest, page, row } = stacks.find(({ whole }) => whole.left === amount.left) as (typeof stacks)[number];
    Object.assign(amount, { page, row, offset: longest.offset, length: longest.text.length });
  }
  const { page, row } = line.amounts[0] ?? line;
  return { ...line, page, row };
}

/** A word processor breaks an amount that is wider than its cell: after the minus sign, or before the last digits. */
export function joinBrokenAmounts(lines: ScannedLine[]): ScannedLine[] {
  const joined: ScannedLine[] = [];
  for (let start = 0; start < lines.length; ) {
    let end = start;
    for (let at = start; at <= end && at < start + MAX_LINES_PER_ROW; at++) {
      for (const phrase of (lines[at] as ScannedLine).phrases) {
        const mayBeBroken = FIRST_PIECE.test(phrase.text) || LEADING_DIGITS.test(phrase.text);
        if (mayBeBroken) end = Math.max(end, lastLineOf(phrase, lines, at) ?? end);
      }
    }
    joined.push(end > start ? stack(lines.slice(start, end + 1)) : (lines[start] as ScannedLine));
    start = end + 1;
  }
  return joined;
}
