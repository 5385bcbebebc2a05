import { hasChinese } from "../../core/fold.ts";
import { CELL_SEPARATOR } from "../../core/page.ts";

/** What kind of text a term is in. A row is its label, and `figure` the amounts after it. */
export const Zone = { prose: 0, heading: 1, row: 2, figure: 3 } as const;
export type Zone = (typeof Zone)[keyof typeof Zone];

export interface Line {
  text: string;
  /** Where the line starts in the page's text. */
  offset: number;
  zone: Zone;
  /** Where a row's figures start in the line; the line's length when it has none. */
  figuresAt: number;
}

/** "1,234", "(5.6)%", "HK$12", a lone dash, "N/A" */
const FIGURE = /^(?:[A-Z]{0,3}[$€£¥￥])?[\s(（+\-–—−]*[$€£¥￥]?[\d,.]*[\s)）%％*]*$|^(?:N\/?[AM]|不适用)$/i;
/** A number with a separator, which no year or page number has. */
const AMOUNT = /\d[,.]\d/;
const YEAR = /^(?:19|20)\d\d$/;
/** In characters. */
const MAX_FIGURE_LENGTH = 40;
const MAX_HEADING_LENGTH = 90;
const MAX_CHINESE_HEADING_LENGTH = 30;
const MAX_HEADING_WORDS = 12;

const ENDS_CLAUSE = /[.。,，;；]$/;
/** "… is included in" */
const ENDS_MID_SENTENCE = /\b(?:the|of|and|to|in|an?|for|by|with)$/;

/** "12⇥Chairman's Statement" */
const PAGE_NUMBER_FIRST = /^(\d{1,3})\t\D+$/;
/** "Risk Factors⇥12", "Balance Sheets ..... F-3" */
const PAGE_NUMBER_LAST = /[^\d\t](?:\t|[.…·]{2} ?)(?:F-)?(\d{1,3})$/;

const hasThreeCells = (text: string): boolean => text.indexOf(CELL_SEPARATOR) !== text.lastIndexOf(CELL_SEPARATOR);

function isFigure(cell: string): boolean {
  return cell.length <= MAX_FIGURE_LENGTH && FIGURE.test(cell);
}

/** The run of figures that ends a line. On a line with no cells it needs two amounts, or it may be prose. */
function trailingFigures(text: string): string[] {
  const hasCells = text.includes(CELL_SEPARATOR);
  if (!hasCells && !/[\d)%]$/.test(text)) return [];
  const cells = text.split(hasCells ? CELL_SEPARATOR : " ");
  const figures = cells.slice(cells.findLastIndex((cell) => !isFigure(cell)) + 1);
  if (!hasCells) return figures.filter((cell) => AMOUNT.test(cell)).length >= 2 ? figures : [];
  return figures.some((cell) => /\d/.test(cell) && !YEAR.test(cell)) ? figures : [];
}

function isHeading(text: string, previous: Line | undefined): boolean {
  if (text.length > MAX_HEADING_LENGTH || ENDS_CLAUSE.test(text) || hasThreeCells(text)) return false;
  const isChinese = hasChinese(text) && !/[a-z]{4}/i.test(text);
  if (isChinese) return text.length <= MAX_CHINESE_HEADING_LENGTH && !/[，。；]/.test(text);
  if (/^[a-z]/.test(text) || ENDS_MID_SENTENCE.test(text)) return false;
  // A short line after a long, unfinished one is the end of that paragraph.
  const endsParagraph =
    previous?.zone === Zone.prose && previous.text.length > MAX_HEADING_LENGTH && /[a-z,]$/.test(previous.text);
  return !endsParagraph && text.split(" ").length <= MAX_HEADING_WORDS;
}

/** Splits a page into lines and tells headings and table rows from prose. */
export function readLines(pageText: string): Line[] {
  const lines: Line[] = [];
  let offset = 0;
  for (const text of pageText.split("\n")) {
    const figures = trailingFigures(text);
    let zone: Zone = Zone.prose;
    if (figures.length > 0 || (hasThreeCells(text) && AMOUNT.test(text))) zone = Zone.row;
    else if (isHeading(text, lines.at(-1))) zone = Zone.heading;
    lines.push({ text, offset, zone, figuresAt: text.length - figures.join(" ").length });
    offset += text.length + 1;
  }
  return lines;
}

/** A contents page has a page number on many of its lines, and the numbers mostly rise. */
export function isContentsPage(lines: Line[]): boolean {
  const pageNumbers = lines.flatMap(({ text }) => {
    const entry = PAGE_NUMBER_FIRST.exec(text) ?? PAGE_NUMBER_LAST.exec(text.slice(-10));
    return entry ? [Number(entry[1])] : [];
  });
  if (pageNumbers.length < Math.max(5, lines.length / 5)) return false;
  const rising = pageNumbers.filter((number, index) => number >= (pageNumbers[index - 1] ?? 0)).length;
  return rising >= pageNumbers.length * 0.85 && new Set(pageNumbers).size > 1;
}
