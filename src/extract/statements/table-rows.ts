import { CELL_SEPARATOR } from "../../core/page.ts";
import type { Table, TableRow } from "../../core/table.ts";
import { squash } from "../text.ts";
import { keyOf } from "./labels.ts";
import { isCurrency, type Row } from "./rows.ts";

/** The text of each page's lines. */
export type PageLines = (page: number) => string[];

/** A row or a heading, before a column is chosen. */
interface Entry extends Pick<Row, "label" | "key" | "page" | "text"> {
  row?: TableRow;
}

/** How far above the first row its headings may stand. */
const MAX_OPENING_LINES = 4;
/** "Income before", "Profit for the year and": the line cannot end there. */
const ENDS_OPEN = /(?:\b(?:of|to|and|or|from|by|in|for|the|on|before|per|attributable)|[a-z)][,/])$|[(（][^)）]*$/i;

/**
 * The headings printed between two rows. A table keeps only each row's nearest heading, while a statement is read by
 * the outer ones too: "Attributable to:" over "Owners of the Company" over "Continuing operations".
 */
function headingsAbove(row: TableRow, previous: TableRow | undefined, table: Table, linesOf: PageLines): Entry[] {
  const lastHeadRow = row.page === table.page ? Math.max(-1, ...table.headRows) : -1;
  const from = previous?.page === row.page ? previous.row + 1 : Math.max(lastHeadRow + 1, row.row - MAX_OPENING_LINES);
  const before = previous && previous.page < row.page ? linesOf(previous.page).slice(previous.row + 1) : [];
  const labels = squash(`${previous?.label ?? ""} ${row.label}`);
  const section = squash(row.section ?? "");
  const headings: Entry[] = [];
  for (const text of [...before.slice(0, MAX_OPENING_LINES), ...linesOf(row.page).slice(from, row.row)]) {
    const words = text.split(CELL_SEPARATOR)[0] as string;
    const squashed = squash(words).replace(/:$/, "");
    const isSection = row.section !== previous?.section && section.includes(squashed);
    // One or two characters, such as 额, are in many labels by chance, so they must end the one above.
    const isShort = squashed.length <= 2;
    const isInLabel = isShort ? squash(previous?.label ?? "").endsWith(squashed) : labels.includes(squashed);
    if (!isSection && isInLabel && !/[:：]$/.test(words)) continue;
    const above = headings.at(-1);
    const goesOn = above && (ENDS_OPEN.test(above.label) || /^[a-z]/.test(words));
    const label = isSection ? (row.section as string) : goesOn ? `${above.label} ${words}` : words;
    const continued = (isSection ? above?.label === label : goesOn) ? headings.pop() : undefined;
    headings.push({ label, key: keyOf(label), page: row.page, text: `${continued?.text ?? ""}\t${text}` });
  }
  return headings;
}

function entriesOf(table: Table, linesOf: PageLines): Entry[] {
  const entries = table.rows.flatMap((row, index) => [
    ...headingsAbove(row, table.rows[index - 1], table, linesOf),
    { row, label: row.label, key: keyOf(row.label), page: row.page, text: linesOf(row.page)[row.row] ?? "" },
  ]);
  // The line after the last row may end its label.
  const { page = 0, row = 0, label = "" } = table.rows.at(-1) ?? {};
  const text = linesOf(page)[row + 1];
  return text && !label.endsWith(text) ? [...entries, { label: text, key: keyOf(text), page, text }] : entries;
}

/** Gives a function that lists a table's rows and headings as one of its columns shows them, numbered from `first`. */
export function rowReader(table: Table, linesOf: PageLines): (column: number, first: number) => Row[] {
  const entries = entriesOf(table, linesOf);
  const positions = entries.flatMap(({ row }, at) => (row ? at : []));
  const usualExponent = table.rows.find(({ unit }) => isCurrency(unit))?.exponent;
  return (column, first) =>
    entries.map(({ row, label, key, page, text }, at) => {
      const blank = {
        label,
        key,
        page,
        text,
        at: first + at,
        isHeading: !row,
        value: 0,
        step: 0,
        isEverNegative: false,
      };
      if (!row) return blank;
      const { unit, exponent } = table.columns[column]?.unit ? (table.columns[column] ?? row) : row;
      const described = {
        ...blank,
        unit,
        exponent,
        section: row.section,
        parts: row.parts?.map((part) => first + (positions[part] as number)),
        isEverNegative: row.cells.some(
          (other, index) =>
            other && other.value < 0 && table.columns[index]?.periodEnd && table.columns[index]?.unit !== "%",
        ),
      };
      const cell = row.cells[column];
      if (!cell) return described;
      const printed = linesOf(cell.page)[cell.row]?.slice(cell.column, cell.column + cell.length) ?? "";
      const decimals = /\.(\d+)/.exec(printed)?.[1]?.length ?? 0;
      // A row with no certain unit is never returned, but still counts in the statement's sums.
      const scale = unit ? 1 : 10 ** (usualExponent ?? 0);
      return { ...described, cell, value: cell.value * scale, step: scale * 10 ** ((exponent ?? 0) - decimals) };
    });
}
