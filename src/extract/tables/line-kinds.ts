import { centreOf, type Span } from "../lines.ts";
import { HAN } from "../text.ts";
import { NUMBERED_NOTE } from "./chapters.ts";
import { isUnmistakable } from "./numbers.ts";
import { isNoteOrSign, type Phrase, type ScannedLine } from "./scan.ts";
import { COMPANY_LINE, FORM_LINE, SENTENCE_END, STATEMENT_TITLE, textWidth, UNIT_LINE } from "./wording.ts";

const LOOKAHEAD_LINES = 14;
/** In Latin letters. A shorter line is a label or a heading even when it reaches the columns. */
const PROSE_WIDTH = 60;

/** Where the rows from `start` on print their amounts, and where their labels begin. */
export interface Zone extends Span {
  margin: number;
}

export function zoneAt(lines: ScannedLine[], start: number): Zone {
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

export function isProse(line: ScannedLine, zone: Zone): boolean {
  const [first] = line.phrases as [Phrase];
  const last = line.phrases.at(-1) as Phrase;
  if (FORM_LINE.test(line.text)) return true;
  // Bilingual reports set their paragraphs side by side, and a footnote has its mark in a cell of its own.
  if (line.phrases.length > 2) return false;
  // Words wholly to the right of the amounts are a remark, beside a line of its row's label.
  const coversAmounts = last.right > zone.left && last.left < zone.right;
  if (/[。：]$/.test(last.text) && line.phrases.length === 2 && coversAmounts) return true;
  const longest = textWidth(last.text) > textWidth(first.text) ? last : first;
  const startsAtMargin = longest.left < zone.margin + (zone.left - zone.margin) / 2;
  return textWidth(longest.text) >= PROSE_WIDTH && startsAtMargin && longest.right > zone.left + 10;
}

const NUMBERED_ONLY = /^\(\w{1,4}\)$/;
/** Punctuated, or longer than any head. */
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

export function isHeadLine(line: ScannedLine, zone: Zone): boolean {
  if (isProse(line, zone) || !line.phrases.some((phrase) => standsOverAmounts(phrase, zone))) return false;
  if (isTranslated(line) || CHINESE_PROSE.test(line.text)) return false;
  if (line.phrases.length > 2) return !/^[编編][制製]/.test(line.text);
  const isTitle = STATEMENT_TITLE.test(line.text) || COMPANY_LINE.test(line.phrases[0]?.text ?? "");
  return !isTitle && !/[单單] ?位 ?[:：]/.test(line.text);
}

/** A line that no table has among its rows. */
export function endsTable(line: ScannedLine, zone: Zone): boolean {
  const { text } = line;
  const introducesNext = /[单單] ?位 ?[:：]|\b[Tt]he following\b.{25}|as follows|如下[:：]$/.test(text);
  const endsParagraph = isProse(line, zone) && (SENTENCE_END.test(text) || /follow|如下/.test(text));
  // "Consolidated Balance Sheet Data" is a heading within selected figures.
  const isTitle =
    STATEMENT_TITLE.test(text) &&
    /^[^a-z]*$|^(?:Condensed|Consolidated)|表$/.test(text) &&
    !/\b(?:data|information)\b/i.test(text);
  const opensNote = NUMBERED_NOTE.test(text) && /^[^a-z]*[A-Z]{4}[^a-z]*$/.test(text);
  return introducesNext || endsParagraph || isTitle || opensNote || FORM_LINE.test(text);
}

const NAMES_PERIOD = /(?:19|20)\d\d|二[零〇]|[本上][期年]|[期年][末初]|ended/i;
/** "学历结构人数", "数量（人）". */
const NAMES_COUNT = /(?:人数|数量)(?:[(（].[)）])?$/;
/** "HK$'000", "RMB cents", "千港元", "%", "(Restated)". */
const UNIT_HEAD =
  /^[(（]?(?:[A-Z]{0,3}\$|RMB|RM|%)? ?(?:[’'‘]000|million|(?:[A-Z]\w+ )?cents?|sen|fen|人民[币幣].{0,3}|[百千]?[万萬亿億]?(?:[港美坡]|新加坡)?[元仙分股]|shares|restated|[经經]?重[列述])?[)）]?$/i;

/** "HK cents" or "(in millions)" over the columns gives the next rows a unit, and begins no table. */
export const isUnitHead = ({ text }: Phrase): boolean => UNIT_HEAD.test(text) || UNIT_LINE.test(text);

/** Among rows, words over the columns may also be the wrapped lines of a remark. */
export function headsNewTable(heads: ScannedLine[], zone: Zone): boolean {
  return heads.some((line) => {
    const over = line.phrases.filter(
      (phrase) => standsOverAmounts(phrase, zone) && !isUnitHead(phrase) && !isNoteOrSign(phrase.text),
    );
    const within = over.filter(({ left }) => left < zone.right);
    const isHead = ({ text }: Phrase): boolean =>
      text.length < 60 && (NAMES_PERIOD.test(text) || NAMES_COUNT.test(text));
    return within.length >= 2 || within.some(isHead);
  });
}

/** "On demand    1 year    5 years" has numbers, but no label at the margin. */
export function isMaturityHeads(lines: ScannedLine[], at: number): boolean {
  const { amounts, words } = lines[at] as ScannedLine;
  if (!amounts.every(({ printed }) => /^\d{1,3} (?:years?|days)$/i.test(printed))) return false;
  const next = lines
    .slice(at + 1, at + LOOKAHEAD_LINES)
    .findIndex((line) => line.amounts.some(({ suffix }) => !suffix));
  return next >= 0 && words.every((phrase) => standsOverAmounts(phrase, zoneAt(lines, at + 1 + next)));
}
