import { centreOf, type Span } from "../lines.ts";
import { HAN } from "../text.ts";
import { isUnmistakable } from "./numbers.ts";
import { isNoteOrSign, isSurelyRow, type Phrase, type ScannedLine } from "./scan.ts";
import {
  ASIDE,
  COMPANY_LINE,
  DATE_LINE,
  FORM_LINE,
  SENTENCE_END,
  STATEMENT_TITLE,
  textWidth,
  UNIT_LINE,
} from "./wording.ts";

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

const LOOKAHEAD_LINES = 14;
const MAX_HEAD_LINES = 16;
const MAX_LINES_ABOVE = 30;
const MAX_GAP_LINES = 45;
/** In Latin letters. A shorter line is a label or a heading even when it reaches the columns. */
const PROSE_WIDTH = 60;

/** Where the rows from `start` on print their amounts, and where their labels begin. */
interface Zone extends Span {
  margin: number;
}

function zoneAt(lines: ScannedLine[], start: number): Zone {
  const zone = { left: Infinity, right: 0, margin: Infinity };
  let rows = 0;
  for (const line of lines.slice(start, start + LOOKAHEAD_LINES)) {
    if (line.page !== lines[start]?.page) break;
    if (line.amounts.length === 0 && rows > 0 && (line.phrases.length > 2 || textWidth(line.text) > 90)) break;
    const [first, ...others] = line.amounts;
    const mayBeNote = first && !isUnmistakable(first) && /^\d{1,2}$/.test(first.printed) && others.length > 0;
    for (const { left, right } of mayBeNote ? others : line.amounts) {
      zone.left = Math.min(zone.left, left);
      zone.right = Math.max(zone.right, right);
    }
    if (first) rows++;
    zone.margin = Math.min(zone.margin, line.words[0]?.left ?? Infinity);
  }
  return { ...zone, margin: zone.margin < zone.left ? zone.margin : Math.min(40, zone.left - 100) };
}

function standsOverAmounts(phrase: Phrase, zone: Zone): boolean {
  const indent = phrase.left - zone.margin;
  const reach = Math.min(45, (zone.left - zone.margin) / 4);
  return indent > (zone.left - zone.margin) / 3 && centreOf(phrase) > zone.left - reach;
}

function isProse(line: ScannedLine, zone: Zone): boolean {
  const [first] = line.phrases as [Phrase];
  const last = line.phrases.at(-1) as Phrase;
  if (FORM_LINE.test(line.text)) return true;
  // Bilingual reports set their paragraphs side by side, and a footnote has its mark in a cell of its own.
  if (line.phrases.length > 2) return false;
  if (/[。：]$/.test(last.text) && line.phrases.length === 2 && last.right > zone.left) return true;
  const longest = textWidth(last.text) > textWidth(first.text) ? last : first;
  const startsAtMargin = longest.left < zone.margin + (zone.left - zone.margin) / 2;
  return textWidth(longest.text) >= PROSE_WIDTH && startsAtMargin && longest.right > zone.left + 10;
}

const NUMBERED_ONLY = /^\(\w{1,4}\)$/;
const CHINESE_PROSE = /。|，[^\t()（）]{6}|^\p{Script=Han}{17}[^\t]*$|如下|^[^\t]{5,}：$/u;

/** A heading with its translation beside it: "17. PROPERTY AND EQUIPMENT    17. 物業及設備". */
function isTranslated({ phrases }: ScannedLine): boolean {
  const [english, chinese, ...others] = phrases.filter(
    ({ text }) => /\p{L}{2}/u.test(text) && !NUMBERED_ONLY.test(text),
  );
  return (
    others.length === 0 &&
    english !== undefined &&
    chinese !== undefined &&
    !HAN.test(english.text) &&
    /[A-Za-z]{4}/.test(english.text) &&
    HAN.test(chinese.text) &&
    !/[A-Za-z]{4}/.test(chinese.text) &&
    !isUnitHead(chinese) &&
    chinese.left - english.left > 100
  );
}

function isHeadLine(line: ScannedLine, zone: Zone): boolean {
  if (isProse(line, zone) || !line.phrases.some((phrase) => standsOverAmounts(phrase, zone))) return false;
  if (isTranslated(line) || CHINESE_PROSE.test(line.text)) return false;
  if (line.phrases.length > 2) return !/^[编編][制製]/.test(line.text);
  const isTitle = STATEMENT_TITLE.test(line.text) || COMPANY_LINE.test(line.phrases[0]?.text ?? "");
  return !isTitle && !/[单單] ?位 ?[:：]/.test(line.text);
}

/** A line that no table has among its rows. */
const endsTable = (line: ScannedLine, zone: Zone): boolean =>
  FORM_LINE.test(line.text) ||
  /[单單] ?位 ?[:：]/.test(line.text) ||
  /\b[Tt]he following\b.{25}|as follows|如下[:：]$/.test(line.text) ||
  (isProse(line, zone) && (SENTENCE_END.test(line.text) || /follow|如下/.test(line.text))) ||
  (STATEMENT_TITLE.test(line.text) &&
    /^[^a-z]*$|^(?:Condensed|Consolidated)|表$/.test(line.text) &&
    !/\b(?:data|information)\b/i.test(line.text));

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
    else if (start - at > 1 || next.top - line.top > 1.5 * line.size) break;
  }
  return { above: gap.slice(0, start), heads: gap.slice(start, end), body: between };
}

const NAMES_PERIOD = /(?:19|20)\d\d|二[零〇]|[本上][期年]|[期年][末初]|ended/i;
const UNIT_HEAD =
  /^[(（]?(?:[A-Z]{0,3}\$|RMB|RM|%)? ?(?:[’'‘]000|million|(?:[A-Z]\w+ )?cents?|sen|fen|人民[币幣].{0,3}|[百千]?[万萬亿億]?(?:[港美坡]|新加坡)?[元仙分股]|shares|restated|[经經]?重[列述])?[)）]?$/i;

/** "HK cents" or "(in millions)" over the columns gives the next rows a unit, and begins no table. */
export const isUnitHead = ({ text }: Phrase): boolean => UNIT_HEAD.test(text) || UNIT_LINE.test(text);

/** Among rows, words over the columns may also be the wrapped lines of a remark. */
function headsNewTable(heads: ScannedLine[], zone: Zone): boolean {
  return heads.some((line) => {
    const over = line.phrases.filter(
      (phrase) => standsOverAmounts(phrase, zone) && !isUnitHead(phrase) && !isNoteOrSign(phrase.text),
    );
    const within = over.filter(({ left }) => left < zone.right);
    return within.length >= 2 || within.some(({ text }) => NAMES_PERIOD.test(text) && text.length < 60);
  });
}

const wordingOf = (lines: ScannedLine[]): string =>
  lines.map(({ text }) => text.replace(ASIDE, "").replace(/[\s–—-]+/g, "")).join("");

/** The lines of a gap that go on with the table, or undefined when the gap ends it. */
function continuation(block: Block, gap: ScannedLine[], next: ScannedLine, zone: Zone): ScannedLine[] | undefined {
  const last = block.body.at(-1) as ScannedLine;
  if (gap.length > MAX_GAP_LINES || next.page > last.page + 1) return undefined;
  let own = gap;
  if (next.page > last.page) {
    // A new page may repeat the title, the unit and the heads.
    const onNextPage = gap.filter(({ page }) => page === next.page);
    const { above, heads, body } = splitGap(onNextPage, zone);
    const caption = new Set(block.above.slice(-8).map((line) => wordingOf([line])));
    const isRepeated = (line: ScannedLine): boolean => caption.has(wordingOf([line])) || wordingOf([line]) === "";
    const repeatsHeads = heads.length > 0 && wordingOf(heads) === wordingOf(block.heads) && above.every(isRepeated);
    const before = gap.filter(({ page }) => page < next.page);
    const kept = before.filter(({ text }) => !/accompanying notes|^see notes|integral part/i.test(text));
    own = repeatsHeads ? [...kept, ...body] : [...before, ...onNextPage.filter((line) => !isRepeated(line))];
    if (!repeatsHeads && heads.length > 0 && headsNewTable(heads, zone)) return undefined;
  }
  const hasProse = own.filter((line) => isProse(line, zone)).length > 2;
  if (hasProse || own.some((line) => endsTable(line, zone))) return undefined;
  return headsNewTable(
    own.filter((line) => isHeadLine(line, zone)),
    zone,
  )
    ? undefined
    : own;
}

/** "On demand    1 year    5 years" has numbers, but no label at the margin. */
function isMaturityHeads(lines: ScannedLine[], at: number): boolean {
  const { amounts, words } = lines[at] as ScannedLine;
  if (!amounts.every(({ printed }) => /^\d{1,3} (?:years?|days)$/i.test(printed))) return false;
  const next = lines
    .slice(at + 1, at + LOOKAHEAD_LINES)
    .findIndex((line) => line.amounts.some(({ suffix }) => !suffix));
  return next >= 0 && words.every((phrase) => standsOverAmounts(phrase, zoneAt(lines, at + 1 + next)));
}

/** Finds the runs of rows in a document's lines, each with what is printed above it. */
export function findBlocks(lines: ScannedLine[]): Block[] {
  const blocks: Block[] = [];
  let gap: ScannedLine[] = [];
  for (const [at, line] of lines.entries()) {
    const block = blocks.at(-1);
    if (line.amounts.length === 0 || FORM_LINE.test(line.text) || isMaturityHeads(lines, at)) {
      gap.push(line.amounts.length === 0 ? line : { ...line, words: line.phrases, amounts: [] });
      if (block && gap.length <= 3 && line.page === block.body.at(-1)?.page) block.below.push(line);
      continue;
    }
    const zone = block && gap.length === 0 ? undefined : zoneAt(lines, at);
    const between = block && (zone ? continuation(block, gap, line, zone) : []);
    if (block && between) {
      block.body.push(...between, line);
      block.below = [];
    } else {
      const recent = gap.slice(-MAX_LINES_ABOVE - MAX_GAP_LINES).filter(({ page }) => page >= line.page - 1);
      const { above, heads, body } = splitGap(recent, zone as Zone);
      // A lone small number opens a table only under heads. Elsewhere it numbers a heading, a note or a page.
      if (!isSurelyRow(line) && (heads.length === 0 || line.words.length === 0)) {
        gap.push({ ...line, words: line.phrases, amounts: [] });
        continue;
      }
      blocks.push({ above: above.slice(-MAX_LINES_ABOVE), heads, body: [...body, line], below: [] });
    }
    gap = [];
  }
  return blocks;
}
