import { CELL_SEPARATOR, type Page } from "../../core/page.ts";
import type { Span } from "../lines.ts";
import { HAN } from "../text.ts";
import { type Amount, isLikeMark, isUnmistakable, isYear, parseNumber, trailingNumbers, YEAR_HEAD } from "./numbers.ts";
import { textWidth, UNIT_LINE } from "./wording.ts";

/** A cell's text, which starts at the character `offset` of its line. */
export interface Phrase extends Span {
  text: string;
  offset: number;
}

/** A printed line, with its numbers told from its words. */
export interface ScannedLine {
  page: number;
  row: number;
  top: number;
  size: number;
  text: string;
  phrases: Phrase[];
  /** The phrases before the amounts, or all of them on a line that has none. */
  words: Phrase[];
  /** Empty on a line of heads, even one of years. */
  amounts: Amount[];
}

const MAX_PHRASES_PER_LINE = 80;
/** In points. */
const MARK_SIZE = 7;
const MAX_RUN_LENGTH = 300;
const MAY_END_IN_RUN = /[\d)%–—-] ?[$(]{0,2}-?\d[\d,.]*\)?%?$| [$(-]{0,2}\d[\d,.]*\)? ?%?$|\d\)? [–—-]$/;

/** "HK(8.55) cents HK(10.23) cents". */
const RUN_OF_CENTS = /\d\)? ?cents? \S*\d\)? ?cents?$/;

/** "RMB0.52 人民幣0.52元". */
const AMOUNT_AND_TRANSLATION = /^\S*\d\S*(?: [a-z]{3,5})? \S*\d\S*[元仙分]$/;
/** "154,165 30 years": a remark that has run into the amount before it. */
const AMOUNT_BEFORE_WORDS =
  /^([$(-]{0,2}\d{1,3}(?:,\d{3})+(?:\.\d+)?\)?|-?\d+\.\d\d%?|不适用) (?![mb]illion|shares|cents|bps|[万亿元股个]|[美港欧日]元)(?=.*(?:\p{L}{3}|\p{Script=Han}{2}))/u;

/** "收入 1,204.50 万元，其中": the line is prose, even where it happens to end in another amount. */
const AMOUNT_IN_SENTENCE = /\d ?(?:[万萬亿億]?元|%)[，。；]/;

/** The characters `from` to `to` of a phrase, and roughly where they stand. A Chinese one is as wide as two digits. */
function partOf({ text, offset, left, right }: Phrase, from: number, to: number): Phrase {
  const edgeAt = (at: number): number => left + ((right - left) * textWidth(text.slice(0, at))) / textWidth(text);
  return { text: text.slice(from, to), offset: offset + from, left: edgeAt(from), right: edgeAt(to) };
}

/** Narrow columns run together into one cell: "1,204.50 1,187.25", or "资产总计 1,204.50". */
function separate(phrase: Phrase): Phrase[] {
  const { text, offset } = phrase;
  if (text.length > MAX_RUN_LENGTH) return [phrase];
  const leading = offset > 0 ? AMOUNT_BEFORE_WORDS.exec(text)?.[1] : undefined;
  const mayBeRun =
    MAY_END_IN_RUN.test(text.slice(-30)) ||
    RUN_OF_CENTS.test(text.slice(-40)) ||
    (text.length < 40 && AMOUNT_AND_TRANSLATION.test(text));
  if ((!leading && !mayBeRun) || YEAR_HEAD.test(text)) return [phrase];
  if (leading && !mayBeRun) return [partOf(phrase, 0, leading.length), partOf(phrase, leading.length + 1, text.length)];
  const run = trailingNumbers(text).map(({ from, to }) => partOf(phrase, from, to));
  const words = text.slice(0, (run[0]?.offset ?? offset) - offset).trimEnd();
  if (run.length === 0) return [phrase];
  // A bilingual cell gives one amount twice: "RMB0.52 人民幣0.52元".
  const digits = (other?: Phrase): string | undefined => other?.text.replace(/\D/g, "");
  const isTranslation = (other: Phrase, at: number): boolean =>
    HAN.test(other.text) && !HAN.test(run[at - 1]?.text ?? "") && digits(other) === digits(run[at - 1]);
  if (!words) return run.filter((other, at) => !isTranslation(other, at));
  // Labels hold amounts of their own: "net of allowances of $1,204".
  const grouped = run.filter((other) => /\d,\d{3}/.test(other.text)).length;
  const isLabel = grouped >= (/[\p{Script=Han})）、]$/u.test(words) ? 1 : 2) && !/[\d,]$/.test(words);
  return isLabel && !AMOUNT_IN_SENTENCE.test(words) ? [partOf(phrase, 0, words.length), ...run] : [phrase];
}

function phrasesOf(text: string, layout: number[]): Phrase[] {
  const phrases: Phrase[] = [];
  let offset = 0;
  const cells = text.includes(CELL_SEPARATOR) ? text.split(CELL_SEPARATOR, MAX_PHRASES_PER_LINE) : [text];
  cells.forEach((cell, at) => {
    const phrase = { text: cell, offset, left: layout[2 + 2 * at] ?? 0, right: layout[3 + 2 * at] ?? 0 };
    offset += cell.length + 1;
    if (cell.includes(" ")) phrases.push(...separate(phrase));
    else phrases.push(phrase);
  });
  return phrases;
}

/** "七、12", "6(a)", "Note 4", "(ii)", or a sign that was left by itself. */
const NOTE_OR_SIGN =
  /^(?:[A-Z]{0,3}[$¥€£]|[()%*]|\([a-z]{1,4}\)|\(?[A-H]\.?\d[\d.a-z()]{0,6}|(?:附?[注註]释?|Notes? ?)? ?[(（]?[一二三四五六七八九十IVX\d](?:[\d一二三四五六七八九十IVX()（）,.、&/ -]|\([a-z]{1,4}\)|[a-z]\b){0,16})$/;
export const isNoteOrSign = (text: string): boolean => NOTE_OR_SIGN.test(text) && !/(?:19|20)\d\d/.test(text);

/** A year that has run into the percent sign heading the next column. */
const isYearAndSign = ({ printed }: Amount): boolean => /^20\d\d%$/.test(printed);

/** Numbers among heads are years or footnote marks. */
function isHeads({ text, size }: Pick<ScannedLine, "text" | "size">, words: Phrase[], amounts: Amount[]): boolean {
  const numbers = amounts.filter(({ decimal }) => decimal);
  const isYearOrMark = (number: Amount): boolean => isYear(number) || isYearAndSign(number) || isLikeMark(number);
  if (numbers.length === 0 || !numbers.every(isYearOrMark)) return false;
  // "2029  –  –" is a row of a table of maturities.
  if (!numbers.every(isLikeMark)) return words.length > 0 || numbers.length > 1 || amounts.length === 1;
  if (numbers.length < amounts.length) return false;
  if (words.length > 0) return words.length > 1 || UNIT_LINE.test(text);
  // Marks by themselves are small, or number the columns in order.
  return size < MARK_SIZE || (amounts.length > 1 && amounts.every(({ printed }, at) => printed === `(${at + 1})`));
}

/** The second line of "Notes due 2032 - 2056". */
const LAST_YEAR_OF_RANGE = /^[-–—] ?(?:19|20)\d\d$/;

/** Sorts a line's phrases into the words of its label and the amounts after them. */
export function classify(line: Omit<ScannedLine, "words" | "amounts">, decimalComma: boolean): ScannedLine {
  const { page, row, top, size, text, phrases } = line;
  let words: Phrase[] = [];
  let amounts: Amount[] = [];
  for (const phrase of phrases) {
    const endsLabel = phrase === phrases[0] && LAST_YEAR_OF_RANGE.test(phrase.text);
    const number = endsLabel ? undefined : parseNumber(phrase.text, decimalComma);
    if (number) {
      const { decimal, currencySign, suffix, printed } = number;
      const { left, right, offset } = phrase;
      amounts.push({ decimal, currencySign, suffix, printed, left, right, page, row, offset, length: printed.length });
    } else if (phrase !== phrases[0] && isNoteOrSign(phrase.text)) continue;
    else if (amounts.length === 0) words.push(phrase);
    // One number before the first words is a serial number, a bullet or a convenience translation.
    else if (words.length === 0 && amounts.length === 1) [words, amounts] = [[phrase], []];
  }
  if (amounts.length === 0 || isHeads(line, words, amounts))
    return { page, row, top, size, text, phrases, words: phrases, amounts: [] };
  // In a table of maturities the year is the label.
  if (words.length === 0 && isYear(amounts[0] as Amount)) [words, amounts] = [phrases.slice(0, 1), amounts.slice(1)];
  return { page, row, top, size, text, phrases, words, amounts };
}

export function scanPage({ text, layout }: Page, page: number, decimalComma: boolean): ScannedLine[] {
  const lines: ScannedLine[] = [];
  text.split("\n").forEach((printed, row) => {
    if (printed.trim() === "") return;
    const edges = layout[row] ?? [];
    const phrases = phrasesOf(printed, edges);
    const line = classify(
      { page, row, top: edges[0] ?? 0, size: edges[1] || 10, text: printed, phrases },
      decimalComma,
    );
    // Where two columns of prose are read one after the other, a row's amounts may come long after its label.
    const isAstray = line.words.length === 0 && line.top < (lines.at(-1)?.top ?? 0) - line.size;
    const label = isAstray
      ? lines.findLastIndex((other) => Math.abs(other.top - line.top) <= 2 && other.amounts.length === 0)
      : -1;
    const words = lines[label]?.phrases;
    if (words) lines[label] = { ...line, phrases: [...words, ...phrases], words };
    else lines.push(line);
  });
  return lines;
}

/** A line that can only be a table's row, as opposed to a numbered heading or an entry of the contents. */
export const isSurelyRow = ({ amounts }: ScannedLine): boolean =>
  amounts.some(isUnmistakable) || amounts.filter(({ decimal }) => decimal).length >= 2;
