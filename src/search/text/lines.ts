import { hasChinese } from "../../core/fold.ts";
import { CELL_SEPARATOR } from "../../core/page.ts";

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

const FIGURE = /^(?:[A-Z]{0,3}[$€£¥￥])?[\s(（+\-–—−]*[$€£¥￥]?[\d,.]*[\s)）%％*]*$|^(?:N\/?[AM]|不适用)$/i;
const AMOUNT = /\d[,.]\d/;
const YEAR = /^(?:19|20)\d\d$/;
const LONGEST_FIGURE = 40;
const WIDEST_HEADING = 90;

function isFigure(cell: string): boolean {
  return cell.length <= LONGEST_FIGURE && FIGURE.test(cell);
}

/** The run of figures that ends a line. Where only spaces part them, it takes two amounts to tell them from prose. */
function trailingFigures(text: string): string[] {
  const hasCells = text.includes(CELL_SEPARATOR);
  if (!hasCells && !/[\d)%]$/.test(text)) return [];
  const cells = text.split(hasCells ? CELL_SEPARATOR : " ");
  const figures = cells.slice(cells.findLastIndex((cell) => !isFigure(cell)) + 1);
  if (!hasCells) return figures.filter((cell) => AMOUNT.test(cell)).length >= 2 ? figures : [];
  return figures.some((cell) => /\d/.test(cell) && !YEAR.test(cell)) ? figures : [];
}

function isHeading(text: string, previous: Line | undefined): boolean {
  if (text.length > WIDEST_HEADING || /[.。,，;；]$/.test(text) || text.split(CELL_SEPARATOR).length > 2) return false;
  if (hasChinese(text) && !/[a-z]{4}/i.test(text)) return text.length <= 30 && !/[，。；]/.test(text);
  if (/^[a-z]/.test(text) || /\b(?:the|of|and|to|in|an?|for|by|with)$/.test(text)) return false;
  // A short line that carries on a long, unfinished one is the end of a paragraph.
  const continues =
    previous?.zone === Zone.prose && previous.text.length > WIDEST_HEADING && /[a-z,]$/.test(previous.text);
  return !continues && text.split(" ").length <= 12;
}

/** Splits a page into lines and tells headings and table rows from prose. */
export function readLines(pageText: string): Line[] {
  const lines: Line[] = [];
  let offset = 0;
  for (const text of pageText.split("\n")) {
    const figures = trailingFigures(text);
    let zone: Zone = Zone.prose;
    if (figures.length > 0 || (text.split(CELL_SEPARATOR).length > 2 && AMOUNT.test(text))) zone = Zone.row;
    else if (isHeading(text, lines.at(-1))) zone = Zone.heading;
    lines.push({ text, offset, zone, figuresAt: text.length - figures.join(" ").length });
    offset += text.length + 1;
  }
  return lines;
}

/** A contents page names every subject without being about any. */
export function isContentsPage(lines: Line[]): boolean {
  const pageNumbers = lines.flatMap(({ text }) => {
    const entry = /^(\d{1,3})\t\D+$/.exec(text) ?? /[^\d\t](?:\t|[.…·]{2} ?)(?:F-)?(\d{1,3})$/.exec(text.slice(-10));
    return entry ? [Number(entry[1])] : [];
  });
  const rising = pageNumbers.filter((number, index) => number >= (pageNumbers[index - 1] ?? 0)).length;
  const span = Math.max(...pageNumbers) - Math.min(...pageNumbers);
  return pageNumbers.length >= Math.max(5, lines.length / 5) && rising >= pageNumbers.length * 0.85 && span > 0;
}
