import { closeTitleWords } from "../outline/title-wording.ts";
import { HAN } from "../text.ts";
import type { ScannedLine } from "./scan.ts";
import {
  ASIDE,
  COMPANY_LINE,
  DATE_LINE,
  FORM_LINE,
  joinLines,
  NUMBERED,
  SENTENCE_END,
  STATEMENT_TITLE,
  textWidth,
  UNIT_LINE,
} from "./wording.ts";

/** What is printed above a table's heads. */
export interface Caption {
  title: string;
  /** The lines that print the title, the unit and the date. */
  lines: ScannedLine[];
  /** What may give the unit or the period, nearest first: those lines, and the sentence that introduces the table. */
  texts: string[];
  /** A company's name that stands with the title. */
  company?: string;
}

const MAX_TITLE_LENGTH = 240;
/** In Latin letters. */
const MAX_HEADING_WIDTH = 90;
/** In points from the page's edge. */
const MAX_INDENT = 180;
const MAX_SENTENCE_LINES = 5;
const FOOTNOTE = /^(?:\(\d\)|[*†⁰¹²³⁴-⁹⁽])/;
/** What stands above such a heading belongs to the note before. */
const OPENS_NOTE = /^(?:\d{1,3}|[一二三四五六七八九十]{1,3}) ?、|^note \d/i;
/** In font sizes. A heading beyond another paragraph may be that paragraph's alone. */
const PARAGRAPH_GAP = 1.6;
const INTRODUCES = /[:：]$|follow|below|\btable|如下|下表/i;

const plain = ({ text }: ScannedLine): string => closeTitleWords(text.replaceAll("\t", " ").trim());
const isSubtitle = (text: string): boolean =>
  (textWidth(text) < 170 && UNIT_LINE.test(text) && !/follow|\btable (?!in)|如下|下表/i.test(text)) ||
  (textWidth(text) < 110 && DATE_LINE.test(text) && !/[:：]$/.test(text) && !SENTENCE_END.test(text)) ||
  FORM_LINE.test(text) ||
  (/^[^\p{L}\d]*$|^[(（][^()]*[)）]$|^[^(]*\)$/u.test(text.replace(ASIDE, "")) &&
    !/^[a-z].*[a-z]{3} \(/.test(text) &&
    !NUMBERED.test(text));

function isHeading(line: ScannedLine, before: ScannedLine | undefined): boolean {
  const text = plain(line);
  const isShort =
    line.phrases.every((phrase) => textWidth(phrase.text) <= MAX_HEADING_WIDTH) && line.phrases.length <= 4;
  if (!isShort || SENTENCE_END.test(text) || /^[a-z]|[,，;；]$|，|\. [A-Z].* [a-z]+ [a-z]+ [a-z]+ /.test(text))
    return false;
  // The numbered items in a cell of a table of words stand far from the margin.
  if (HAN.test(text) && NUMBERED.test(text) && (line.phrases[0]?.left ?? 0) > MAX_INDENT && !STATEMENT_TITLE.test(text))
    return false;
  if (FOOTNOTE.test(text) && !HAN.test(text)) return false;
  if (NUMBERED.test(text) || STATEMENT_TITLE.test(text)) return !/follow|如下/.test(text) || HAN.test(text);
  const goesOnFromBefore =
    before !== undefined &&
    before.page === line.page &&
    textWidth(before.text) > 70 &&
    !/[.。:：)）]$/.test(before.text) &&
    line.top - before.top < 1.7 * line.size;
  return !goesOnFromBefore && !/\b(?:were|was|is|are|follows?|following)\b/.test(text) && /\p{L}{2}/u.test(text);
}

/** The last sentence of a paragraph. Side by side with its translation, each language has its own. */
function lastSentence(lines: ScannedLine[]): string {
  const phrases = lines.flatMap((line) => line.phrases.map(({ text }) => text));
  const isBilingual = lines.some(
    (line) => line.phrases.length === 2 && HAN.test(line.text) && /[a-z]{4}/.test(line.text),
  );
  const languages = isBilingual
    ? [phrases.filter((text) => !HAN.test(text)), phrases.filter((text) => HAN.test(text))]
    : [phrases];
  return languages
    .map((texts) =>
      joinLines(texts)
        .slice(-700)
        .split(/(?<=[a-z\d)%]{2}\.) (?=[A-Z])|(?<=。)(?=.)/)
        .at(-1),
    )
    .join(" ")
    .trim();
}

/** A bracket that runs over a line's end is read whole: "(net income in millions and shares in / thousands):". */
function joinOpenBrackets(lines: ScannedLine[]): ScannedLine[] {
  const joined: ScannedLine[] = [];
  for (const line of lines) {
    const last = joined.at(-1);
    if (
      last &&
      /\([^()]*$/.test(last.text) &&
      /^[^(]*\)/.test(line.text) &&
      line.phrases.length === 1 &&
      line.phrases[0]
    ) {
      const text = `${last.text} ${line.text}`;
      joined[joined.length - 1] = { ...last, text, phrases: [{ ...line.phrases[0], text }] };
    } else joined.push(line);
  }
  return joined;
}

export function readCaption(lines: ScannedLine[]): Caption {
  const above = joinOpenBrackets(lines);
  const caption: Caption = { title: "", lines: [], texts: [] };
  const headings: string[] = [];
  let sentence = "";
  let isAdjacent = true;
  for (let at = above.length - 1; at >= 0; at--) {
    const line = above[at] as ScannedLine;
    if (headings.length > 0 && line.page !== above[at + 1]?.page && STATEMENT_TITLE.test(headings.join(" "))) break;
    const text = plain(line);
    const isCompany =
      COMPANY_LINE.test(line.phrases[0]?.text ?? "") &&
      textWidth(text) < MAX_HEADING_WIDTH &&
      !STATEMENT_TITLE.test(text);
    const endsSentence = /^[a-z\d]/.test(text) && /[:.]$/.test(text);
    if (
      isAdjacent &&
      !endsSentence &&
      (isCompany || isSubtitle(text)) &&
      !(STATEMENT_TITLE.test(text) && isHeading(line, undefined))
    ) {
      if (headings.length > 0 && FORM_LINE.test(text)) break;
      if (isCompany) caption.company ??= text;
      caption.lines.unshift(line);
      caption.texts.push(text);
    } else if (isHeading(line, above[at - 1]) && !isSubtitle(text.replace(STATEMENT_TITLE, "x"))) {
      // A statement's title is whole by itself, or with its translation or its first line.
      const isWhole =
        headings.some((heading) => STATEMENT_TITLE.test(heading)) &&
        !STATEMENT_TITLE.test(text) &&
        !/(?:consolidated|condensed|interim)$/i.test(text);
      if (
        isWhole ||
        headings.length ===
          (headings.some((heading) => STATEMENT_TITLE.test(heading) || /^[^a-z]*表$/.test(heading)) ? 3 : 2)
      )
        break;
      headings.unshift(text);
      if (isAdjacent) caption.lines.unshift(line);
      caption.texts.push(text);
      if (OPENS_NOTE.test(text)) break;
    } else if (headings.length > 0) {
      // A sentence before the heading may speak of several tables.
      const before = lastSentence(above.slice(Math.max(0, at - 2), at + 1));
      if (isAdjacent && /following tables|tables below|[单單]位[:：]/i.test(before)) caption.texts.push(before);
      break;
    } else if (isAdjacent) {
      let first = at;
      while (
        first > 0 &&
        at - first < MAX_SENTENCE_LINES &&
        !isHeading(above[first - 1] as ScannedLine, above[first - 2])
      )
        first--;
      const last = lastSentence(above.slice(first, at + 1));
      if (INTRODUCES.test(last)) sentence = last;
      if (sentence) caption.texts.push(sentence);
      if (sentence) caption.lines.unshift(line);
      isAdjacent = false;
    } else if (sentence && (above[at + 1]?.top ?? 0) - line.top > PARAGRAPH_GAP * line.size) break;
  }
  const title = [headings.join(" ").replace(/ ?[:：]$/, ""), sentence.replace(/ ?[:：]$/, "")]
    .filter(Boolean)
    .join(": ");
  return { ...caption, title: title.slice(0, MAX_TITLE_LENGTH).toWellFormed() };
}
