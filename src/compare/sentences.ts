// From a chapter's printed lines to its sentences and table rows, which no reflow of the lines changes.
import { fold } from "../core/fold.ts";
import { CELL_SEPARATOR, type Page } from "../core/page.ts";

export interface PrintedLine {
  page: number;
  row: number;
  text: string;
  /** Its right edge on the page. */
  right: number;
}

export interface Sentence {
  text: string;
  /** The text without what typesetting decides: spaces, case, bullets, hyphens and the style of quotes. */
  key: string;
  page: number;
  row: number;
  /** Sentences with the same number are of one paragraph. */
  paragraph: number;
}

/** How many lines at the top and at the bottom of a page may be running heads or feet. */
const EDGE_LINES = 4;
/** A head that only left-hand pages carry is on half of them, less those that open a chapter. */
const MIN_SHARE_OF_PAGES = 0.3;
/** "12", "- 12 -", "12 / 240", "第 12 页", "F-12". */
const PAGE_NUMBER = /^[\s\-–—]*(?:page |第|f-)? ?\d{1,4}(?: ?\/ ?\d{1,4})? ?页?[\s\-–—]*$/i;
/** "•", "(a)", "（一）" or "1、" in a cell of its own, which makes a line a list item and not a table row. */
const LIST_MARK = /^(?:[^\p{L}\p{N}\t]{1,2}|[(（]?(?:\d{1,2}|[a-z]|[ivx]{1,4}|[一二三四五六七八九十]{1,2})[)）.、])\t/u;
const BULLET = /^[•●▪■◆·\uf000-\uf8ff]/;
/** A line that ends further left than this share of the text's width ends its paragraph. */
const FULL_LINE = 0.75;
const ENDS_A_SENTENCE = /[.!?。！？:：]["'”’)）]?$/;
const AFTER_CHINESE_STOP = /(?<=[。！？；][”’）]?)(?![”’）])/u;
/** A full stop after a word, a number or "PFAS", but not after an initial as in "U.S.". */
const AFTER_FULL_STOP = /(?<=(?:[\p{Ll}\d%)”’"]|[\p{Lu}\d]\p{Lu})[.!?][”’")]?)/u;
const NOT_AFTER_ABBREVIATION = /(?<!\b(?:Inc|Corp|Co|Ltd|No|Mr|Ms|Dr|St|vs?)\.)/u;
/** A capital, a quote, a bullet, or a name such as "3M". */
const BEFORE_A_START = / (?=[\p{Lu}“"•*]|\d\p{Lu})/u;
const SENTENCE_BREAK = new RegExp(
  `${AFTER_CHINESE_STOP.source}|${AFTER_FULL_STOP.source}${NOT_AFTER_ABBREVIATION.source}${BEFORE_A_START.source}`,
  "u",
);
const WIDE_CHARACTER = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u;

export function keyOf(text: string): string {
  return fold(text)
    .replace(/(?<=\p{L})[-–—]|[-–—](?=\s*\p{L})/gu, "")
    .replace(/[−–—]/g, "-")
    .replace(/(?<!\d)[.,]|[.,](?!\d)/g, "")
    .replace(/[^\p{L}\p{N}.,%()<>√□☑☒☐-]/gu, "");
}

/** The pages' lines without page numbers, running heads and running feet. `firstPage` is the number of the first. */
export function withoutFurniture(pages: Page[], firstPage: number): PrintedLine[] {
  const byPage = pages.map(({ text, layout }, at) =>
    text.split("\n").map((line, row): PrintedLine => {
      const edges = (layout[row] ?? []).slice(2).filter((_, index) => index % 2 === 1);
      return { page: firstPage + at, row, text: line.trim(), right: Math.max(0, ...edges) };
    }),
  );
  const atEdge = (lines: PrintedLine[]): PrintedLine[] => [...lines.slice(0, EDGE_LINES), ...lines.slice(-EDGE_LINES)];
  // Only a short number may vary in a running head. Rows of amounts differ in their amounts, and so never repeat.
  const shapeOf = ({ text }: PrintedLine): string =>
    text.replace(/(?<![\d,.])\d{1,3}(?![\d,.%])/g, "").replace(/\s/g, "");
  const pagesWith = new Map<string, number>();
  for (const lines of byPage) {
    for (const shape of new Set(atEdge(lines).map(shapeOf))) pagesWith.set(shape, (pagesWith.get(shape) ?? 0) + 1);
  }
  const minPages = Math.max(3, MIN_SHARE_OF_PAGES * pages.length);
  const isFurniture = (line: PrintedLine): boolean =>
    PAGE_NUMBER.test(line.text) || (pagesWith.get(shapeOf(line)) ?? 0) >= minPages;
  return byPage.flatMap((lines) => {
    const furniture = new Set(atEdge(lines).filter(isFurniture));
    return lines.filter((line) => line.text !== "" && !furniture.has(line));
  });
}

const isTableRow = ({ text }: PrintedLine): boolean => text.replace(LIST_MARK, "").includes(CELL_SEPARATOR);

/** Groups lines into paragraphs. A table row is a paragraph of its own. */
function paragraphsOf(lines: PrintedLine[]): PrintedLine[][] {
  const paragraphs: PrintedLine[][] = [];
  for (const [at, line] of lines.entries()) {
    const before = lines[at - 1];
    // Columns have their own widths, so a line is measured against its neighbours and not against the page.
    const width = Math.max(...lines.slice(Math.max(0, at - 3), at + 2).map(({ right }) => right));
    const runsOn = before && !ENDS_A_SENTENCE.test(before.text) && /^\p{Ll}/u.test(line.text);
    const followsFullLine = before && before.right >= FULL_LINE * width;
    const startsAnew =
      !before || isTableRow(before) || isTableRow(line) || BULLET.test(line.text) || LIST_MARK.test(line.text);
    if (startsAnew || !(runsOn || followsFullLine)) paragraphs.push([line]);
    else paragraphs.at(-1)?.push(line);
  }
  return paragraphs;
}

function sentencesOfParagraph(lines: PrintedLine[], paragraph: number): Sentence[] {
  let text = "";
  const starts: number[] = [];
  for (const line of lines) {
    const needsSpace =
      text !== "" && !WIDE_CHARACTER.test(text.slice(-1) + line.text[0]) && !/\p{L}-$/u.test(text.slice(-2));
    text += needsSpace ? " " : "";
    starts.push(text.length);
    text += line.text;
  }
  const parts = lines.some(isTableRow) ? [text] : text.split(SENTENCE_BREAK);
  let [offset, lineAt] = [0, 0];
  return parts.map((part) => {
    offset = text.indexOf(part, offset);
    while ((starts[lineAt + 1] ?? Number.POSITIVE_INFINITY) <= offset) lineAt++;
    offset += part.length;
    const { page, row } = lines[lineAt] as PrintedLine;
    return { text: part.trim(), key: keyOf(part), page, row, paragraph };
  });
}

export function sentencesOf(lines: PrintedLine[]): Sentence[] {
  return paragraphsOf(lines)
    .flatMap(sentencesOfParagraph)
    .filter(({ key }) => /[\p{L}\p{N}]/u.test(key));
}
