import { overlap, type Span } from "../lines.ts";
import {
  endsTable,
  headsNewTable,
  isHeadLine,
  isMaturityHeads,
  isProse,
  isUnitHead,
  type Zone,
  zoneAt,
} from "./line-kinds.ts";
import { isSurelyRow, type ScannedLine } from "./scan.ts";
import { ASIDE, COMPANY_LINE, DATE_LINE, FORM_LINE, STATEMENT_TITLE, textWidth, UNIT_LINE } from "./wording.ts";

/** The lines of one table. */
export interface Block {
  /** What stands between the table before and this one's heads. */
  above: ScannedLine[];
  heads: ScannedLine[];
  /** Rows, with the headings and the lines of wrapped labels among them. */
  body: ScannedLine[];
  /** The first lines after the last row, which may end its label. */
  below: ScannedLine[];
}

const MAX_HEAD_LINES = 16;
const MAX_LINES_ABOVE = 30;
const MAX_GAP_LINES = 45;

/** Parts the lines before a row into what is above the heads, the heads, and the headings under them. */
function splitGap(gap: ScannedLine[], zone: Zone): Pick<Block, "above" | "heads" | "body"> {
  let end = gap.length;
  const isLabel = (line: ScannedLine): boolean => !isHeadLine(line, zone) && !endsTable(line, zone);
  while (end > 0 && gap.length - end < MAX_GAP_LINES && isLabel(gap[end - 1] as ScannedLine)) end--;
  const between = gap.slice(end);
  const hasHeads =
    end > 0 &&
    isHeadLine(gap[end - 1] as ScannedLine, zone) &&
    between.filter((line) => isProse(line, zone)).length < 3;
  if (!hasHeads) {
    const headings = between
      .slice(-1)
      .filter((line) => !isProse(line, zone) && !UNIT_LINE.test(line.text) && !DATE_LINE.test(line.text));
    return { above: gap.slice(0, gap.length - headings.length), heads: [], body: headings };
  }
  let start = end - 1;
  for (let at = start - 1; at >= Math.max(0, end - MAX_HEAD_LINES); at--) {
    const [line, next] = [gap[at], gap[at + 1]] as [ScannedLine, ScannedLine];
    const isFar =
      line.page === next.page
        ? next.top - line.top > 3.6 * Math.max(line.size, 9)
        : line.phrases.length < 2 || line.phrases.every(isUnitHead);
    const isTitle =
      line.phrases.length === 1 &&
      (STATEMENT_TITLE.test(line.text) || COMPANY_LINE.test(line.text)) &&
      !isHeadLine(line, zone) &&
      textWidth(line.text) > 20;
    if (isFar || (isTitle && /^[^a-z]*$|^Co/.test(line.text)) || isProse(line, zone) || endsTable(line, zone)) break;
    if (isHeadLine(line, zone)) start = at;
    // The stub's own head may stand on a line between two lines of heads.
    else if (start - at > 1 || next.top - line.top > (textWidth(line.text) <= 8 ? 2 : 1.5) * line.size) break;
  }
  return { above: gap.slice(0, start), heads: gap.slice(start, end), body: between };
}

const wordingOf = (lines: ScannedLine[]): string =>
  lines.map(({ text }) => text.replace(ASIDE, "").replace(/[\s–—-]+/g, "")).join("");

/** In points. */
const MAX_JITTER = 3;

/** How far to move a page's repeated heads to stand under the first ones. It is 0 unless they all agree. */
function shiftBetween(first: ScannedLine[], repeated: ScannedLine[]): number {
  const [to = [], from = []] = [first, repeated].map((lines) => lines.at(-1)?.phrases.map(({ right }) => right));
  const shifts = to.map((right, at) => right - (from[at] ?? Number.NaN));
  const [shift = 0] = shifts;
  return Math.abs(shift) > MAX_JITTER && shifts.every((other) => Math.abs(other - shift) <= MAX_JITTER) ? shift : 0;
}

function moved(line: ScannedLine, shift: number): ScannedLine {
  if (shift === 0) return line;
  const move = <T extends Span>(span: T): T => ({ ...span, left: span.left + shift, right: span.right + shift });
  return { ...line, phrases: line.phrases.map(move), words: line.words.map(move), amounts: line.amounts.map(move) };
}

/** How a report numbers a section, "八、", "12、", a lone "9." or "（2）", and how a table may number its own rows in the same way. */
const NUMBERINGS = [
  { section: /^(?!一 ?、)[一二三四五六七八九十]{1,3} ?、/, row: /^[一二三四五六七八九十]{1,3} ?、/ },
  { section: /^(?!1 ?[、.])\d{1,3}(?: ?、|\.$)/, row: /^\d{1,3} ?[、.．]/ },
  { section: /^[(（](?!1[)）])\d{1,2}[)）][ .．、]*\p{Script=Han}/u, row: /^[(（]\d{1,2}[)）]/ },
];

/** A table numbers its own rows from one. A higher number with none before it belongs to the report's outline. */
function opensSection({ body }: Block, gap: ScannedLine[]): boolean {
  const firstWords = ({ phrases }: ScannedLine): string => phrases[0]?.text ?? "";
  return NUMBERINGS.some(({ section, row }) => {
    // The outline's headings have no colon, unlike "二、投资活动产生的现金流量：".
    const at = gap.findIndex((line) => section.test(firstWords(line)) && !/[:：]$/.test(line.text));
    return at >= 0 && ![...body, ...gap.slice(0, at)].some((line) => row.test(firstWords(line)));
  });
}

interface Continuation {
  /** The lines of the gap that belong to the table. */
  lines: ScannedLine[];
  /** Facing pages have different margins, so a page that repeats the heads is moved to line up with the first. */
  shift: number;
}

/** How a table goes on after a gap, or undefined when the gap ends it. */
function continuation(block: Block, gap: ScannedLine[], next: ScannedLine, zone: Zone): Continuation | undefined {
  const last = block.body.at(-1) as ScannedLine;
  if (gap.length > MAX_GAP_LINES || next.page > last.page + 1) return undefined;
  let own = gap;
  let shift = 0;
  if (next.page > last.page) {
    // A new page may repeat the title, the unit and the heads.
    const onNextPage = gap.filter(({ page }) => page === next.page);
    const { above, heads, body } = splitGap(onNextPage, zone);
    const caption = new Set(block.above.slice(-8).map((line) => wordingOf([line])));
    const isRepeated = (line: ScannedLine): boolean => caption.has(wordingOf([line])) || wordingOf([line]) === "";
    const repeatsHeads = heads.length > 0 && wordingOf(heads) === wordingOf(block.heads) && above.every(isRepeated);
    const before = gap.filter(({ page }) => page < next.page);
    // Mainland notes all have the same heads, so the next note's table looks like this one's next page.
    const opensNote =
      before.some(({ text }) => /^\d{1,3} ?、/.test(text)) ||
      (/^合 ?计$/.test(last.words[0]?.text ?? "") && before.length > 0);
    if (repeatsHeads && opensNote) return undefined;
    // A lone small number far down a page with no heads is an address or a code, and no row of a wide table.
    const isStray = next.amounts.length === 1 && !isSurelyRow(next) && last.amounts.length > 2 && onNextPage.length > 5;
    if (!repeatsHeads && isStray) return undefined;
    if (repeatsHeads) shift = shiftBetween(block.heads, heads);
    const kept = before.filter(({ text }) => !/accompanying notes|^see notes|integral part/i.test(text));
    own = repeatsHeads ? [...kept, ...body] : [...before, ...onNextPage.filter((line) => !isRepeated(line))];
    if (!repeatsHeads && heads.length > 0 && headsNewTable(heads, zone)) return undefined;
  }
  const hasProse = own.filter((line) => isProse(line, zone)).length > 2;
  if (hasProse || opensSection(block, own) || own.some((line) => endsTable(line, zone))) return undefined;
  const heads = own.filter((line) => isHeadLine(line, zone));
  return headsNewTable(heads, zone) ? undefined : { lines: own, shift };
}

/** Whether the next line is a labelled row with one amount, straight under this line's. */
function standsOver({ page, amounts: [amount] }: ScannedLine, next: ScannedLine | undefined): boolean {
  const [below, ...others] = next?.page === page && next.words.length > 0 ? next.amounts : [];
  return Boolean(amount && below && others.length === 0 && overlap(amount, below));
}

/** Finds the runs of rows in a document's lines, each with what is printed above it. */
export function findBlocks(lines: ScannedLine[]): Block[] {
  const blocks: Block[] = [];
  let gap: ScannedLine[] = [];
  /** The open block's, by page. */
  const shifts = new Map<number, number>();
  const linedUp = (line: ScannedLine): ScannedLine => moved(line, shifts.get(line.page) ?? 0);
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as ScannedLine;
    const block = blocks.at(-1);
    if (line.amounts.length === 0 || FORM_LINE.test(line.text) || isMaturityHeads(lines, at)) {
      gap.push(line.amounts.length === 0 ? line : { ...line, words: line.phrases, amounts: [] });
      if (block && gap.length <= 3 && line.page === block.body.at(-1)?.page) block.below.push(linedUp(line));
      continue;
    }
    const zone = block && gap.length === 0 ? undefined : zoneAt(lines, at);
    const between = block && (zone ? continuation(block, gap, line, zone) : { lines: [], shift: 0 });
    if (block && between) {
      if (between.shift) shifts.set(line.page, between.shift);
      block.body.push(...[...between.lines, line].map(linedUp));
      block.below = [];
    } else {
      const recent = gap.slice(-MAX_LINES_ABOVE - MAX_GAP_LINES).filter(({ page }) => page >= line.page - 1);
      const { above, heads, body } = splitGap(recent, zone as Zone);
      // A lone small number opens a table only under heads or over another row. Elsewhere it numbers a heading, a
      // note or a page.
      const isInTable = line.words.length > 0 && (heads.length > 0 || standsOver(line, lines[at + 1]));
      if (!isSurelyRow(line) && !isInTable) {
        gap.push({ ...line, words: line.phrases, amounts: [] });
        continue;
      }
      shifts.clear();
      blocks.push({ above: above.slice(-MAX_LINES_ABOVE), heads, body: [...body, line], below: [] });
    }
    gap = [];
  }
  return blocks;
}
