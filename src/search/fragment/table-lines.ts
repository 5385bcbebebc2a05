// Finds the lines that a table row needs in order to be read rightly: its title, unit, column heads and section.
import { CELL_SEPARATOR } from "../../core/page.ts";
import type { TableOutline } from "../../core/stored-tables.ts";
import type { PageText } from "../../core/upload.ts";
import { type Line, readLines, Zone } from "../text/lines.ts";
import { type Context, endOfLine, type Span, spanOf } from "./excerpt.ts";

type Row = TableOutline["rows"][number];

/** A table, with the part of it that is on one page. */
export interface PageTable extends TableOutline {
  rowsHere: Row[];
  firstLine: number;
  lastLine: number;
}

/** A page, with the tables that are on it. */
export interface TablePage {
  number: number;
  lines: Line[];
  tables: PageTable[];
  /** The head of a table that began on an earlier page. */
  carried: string;
}

/** In tokens. Of a paragraph that introduces a table, only the end is shown. */
const MAX_INTRODUCTION = 30;
const MAX_TITLE_LENGTH = 70;
const MAX_UNREAD_HEAD_LINES = 3;
const SCALE_NAMES: Record<number, string> = {
  3: "thousands",
  4: "ten thousands",
  6: "millions",
  8: "hundred millions",
  9: "billions",
};
/** "in millions", "HK$'000", 单位：万元 */
const SCALE_WORD = /thousand|[mb]illion|000\b|[千万萬亿億]/i;

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");
const hasCells = ({ text }: Line): boolean => text.includes(CELL_SEPARATOR);

const headSpan = (line: Line): Span => (hasCells(line) ? spanOf(line) : endOfLine(line, MAX_INTRODUCTION));
const headLines = ({ headRows }: TableOutline, lines: Line[]): Line[] => headRows.flatMap((at) => lines[at] ?? []);

/** The head of a table as its later pages show it, after the number of the page that prints it. */
export function carriedHead(table: TableOutline, firstPage: Line[]): string {
  const printed = headLines(table, firstPage).map((line) => line.text.slice(headSpan(line)[0] - line.offset));
  return printed.length > 0 ? `[page ${table.page}] ${printed.join("\n")}` : "";
}

export function readTablePage({ number, text, carried, tables }: PageText): TablePage {
  const placed = tables.map((table) => {
    const rowsHere = table.rows.filter(({ page }) => page === number);
    const lines = [...(table.page === number ? table.headRows : []), ...rowsHere.map(({ row }) => row)];
    return { ...table, rowsHere, firstLine: Math.min(...lines), lastLine: Math.max(...lines) };
  });
  return { number, carried, lines: readLines(text), tables: placed };
}

export function tableAt(page: TablePage, at: number): PageTable | undefined {
  const holding = page.tables.find(({ firstLine, lastLine }) => firstLine <= at && at <= lastLine);
  // A wrapped label may stand just outside the lines that hold the table's numbers.
  const isJustOutside = ({ firstLine, lastLine }: PageTable): boolean => at === firstLine - 1 || at === lastLine + 1;
  return holding ?? page.tables.find((table) => isJustOutside(table) && rowAt(table, page, at));
}

function isPartOfLabel(line: Line | undefined, row: Row): boolean {
  if (!line || line.zone === Zone.row || line.text.trim() === "") return false;
  return withoutSpaces(row.label).includes(withoutSpaces(line.text));
}

/** The row whose numbers or wrapped label are on a line. */
export function rowAt(table: PageTable, { lines }: TablePage, at: number): Row | undefined {
  const near = table.rowsHere.filter(({ row }) => Math.abs(row - at) <= 2);
  return near.find(({ row }) => row === at) ?? near.find((row) => isPartOfLabel(lines[at], row));
}

/** A row's numbers with the lines of its label, and the heading of its section if this page prints it. */
export function rowSpans(row: Row, { lines }: TablePage): Span[] {
  const wrapped = [-2, -1, 1].map((distance) => lines[row.row + distance]).filter((line) => isPartOfLabel(line, row));
  return [lines[row.row], ...wrapped, sectionLine(row, lines)].flatMap((line) => (line ? [spanOf(line)] : []));
}

function sectionLine({ section, row }: Row, lines: Line[]): Line | undefined {
  if (!section) return undefined;
  const heading = withoutSpaces(section);
  const printsIt = ({ text }: Line): boolean => text[0] === heading[0] && withoutSpaces(text).startsWith(heading);
  return lines.slice(0, row).findLast(printsIt);
}

/** In brackets, what the shown lines leave unsaid: whose table it is, its title, the row's section and the scale. */
export function tableNote(table: TableOutline, row: Row | undefined, shown: string): string[] {
  const shownLetters = withoutSpaces(shown);
  const isShown = (text: string): boolean => shownLetters.includes(withoutSpaces(text));
  // A title's parts run from the note's heading to the sentence that introduces the table.
  const parts = table.title.split(/: | \/ /);
  const isTitleShown = parts.some((part) => isShown(part.slice(-12)));
  const title = isTitleShown ? undefined : parts.at(-1);
  const { unit, exponent = 0 } = table.columns.find((column) => column.unit && column.unit !== "%") ?? row ?? {};
  const scale = SCALE_NAMES[exponent];
  const facts = [
    table.entity && `${table.entity} only`,
    title && (title.length > MAX_TITLE_LENGTH ? `${title.slice(0, MAX_TITLE_LENGTH).replace(/ \S*$/, "")}…` : title),
    row?.section && !isShown(row.section) && row.section,
    scale && !SCALE_WORD.test(shown.replace(/[,.]000/g, "")) && `${unit ?? "in"} ${scale}`,
  ].filter(Boolean);
  return facts.length > 0 ? [`[${facts.join("; ")}]`] : [];
}

/** The head of a table, as printed on this page or as carried from an earlier one. */
export function headOf(table: TableOutline, page: TablePage): Context {
  if (table.page === page.number) return { spans: headLines(table, page.lines).map(headSpan), notes: [] };
  return { spans: [], notes: page.carried ? [page.carried] : [] };
}

/** The short line of a table's head that gives its scale, if this page prints one. */
export function unitLineOf(table: TableOutline, page: TablePage): Context {
  const head = table.page === page.number ? headLines(table, page.lines) : [];
  const line = head.find(({ text }) => text.length <= MAX_TITLE_LENGTH && SCALE_WORD.test(text));
  return { spans: line ? [spanOf(line)] : [], notes: [] };
}

/**
 * The head for a row in no known table, as in a document loaded before tables were read: the nearest line above that
 * has cells and no amounts, with the short lines over it.
 */
export function headOfUnreadTable({ lines, carried, tables }: TablePage, at: number): Context {
  const isSentence = (line: Line): boolean => line.zone === Zone.prose && !hasCells(line) && /[.。]$/.test(line.text);
  const last = lines
    .slice(0, at)
    .findLastIndex((line) => isSentence(line) || (line.zone !== Zone.row && hasCells(line)));
  if (last < 0) return { spans: [], notes: carried && tables.length === 0 ? [carried] : [] };
  const head = lines.slice(Math.max(0, last + 1 - MAX_UNREAD_HEAD_LINES), last + 1);
  const end = head.findLastIndex((line) => line.zone === Zone.row || isSentence(line));
  return { spans: head.slice(end + 1).map(headSpan), notes: [] };
}
