import Papa from "papaparse";
import { quote, Refusal, refuse } from "../../core/refusal.ts";
import { isYear, readNumberCell } from "./cells.ts";

export interface Row {
  /** From 1, counting blank rows. */
  number: number;
  cells: string[];
}

export interface Grid {
  delimiter: string;
  /** The lines above the header, such as a title. */
  preamble: string[];
  header: string[];
  body: Row[];
}

export const CSV_EXAMPLE = 'Example: "Year,Revenue\\n2024,120\\n2025,135"';

/** In order of trust: a comma also stands inside numbers, which misleads Papa Parse's own guess. */
const DELIMITERS = ["\t", ";", "|", ",", "，"];
const ROWS_SAMPLED = 200;
const CODE_FENCE = /^```\w*$/gm;

function delimiterOf(text: string): string {
  const rowsSplit = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: ROWS_SAMPLED });
    return data.filter((cells) => cells.length > 1).length;
  });
  return DELIMITERS[rowsSplit.indexOf(Math.max(...rowsSplit))] ?? ",";
}

/** Far above any table within the limit on values. Parsing more could exhaust the Worker's memory. */
function requireAtMost(limit: number, mark: string, text: string): void {
  let count = 0;
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  if (count <= limit) return;
  refuse(
    `Parameter 'csv' has ${count} ${mark === "\n" ? "lines" : "cells"}, far more than the limit of 100,000 values.`,
    "Send at most 100,000 values, without the empty rows and columns around them.",
  );
}

function rowsOf(text: string, delimiter: string): Row[] {
  requireAtMost(250_000, "\n", text);
  requireAtMost(1_000_000, delimiter, text);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  if (errors[0]) {
    refuse(
      `Parameter 'csv' has a quotation mark that is misplaced or never closed, in row ${(errors[0].row ?? 0) + 1}.`,
      'Send the whole text again. A cell in quotation marks doubles any inside it: "a ""b"" c".',
    );
  }
  const isMarkdownRule = (cells: string[]): boolean =>
    delimiter === "|" && cells.every((cell) => /^(:?-{2,}:?)?$/.test(cell));
  return data
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean) && !isMarkdownRule(cells));
}

const widthOf = (cells: string[]): number => cells.findLastIndex(Boolean) + 1;

/** Skips lines of one cell, and lines narrower than the row of names that follows them. */
function headerIndex(rows: Row[]): number {
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Number.POSITIVE_INFINITY);
  const index = rows.findIndex(({ cells }, position) => {
    const next = rows[position + 1]?.cells ?? [];
    const namesFollow = widthOf(next) > widthOf(cells) && !next.slice(margin + 1).some(readNumberCell);
    return widthOf(cells) > margin + 1 && !namesFollow;
  });
  return index >= 0 ? index : Math.max(0, rows.findIndex(({ cells }) => readNumberCell(cells[margin] ?? "")) - 1);
}

/** Years are names for columns, unless the figures under them look the same. */
function requireNames(header: Row, body: Row[]): void {
  const namesOf = ({ cells }: Row): string[] => cells.slice(cells.length > 1 ? 1 : 0).filter(Boolean);
  const numeric = namesOf(header).filter(readNumberCell);
  const yearsOverFigures = numeric.every(isYear) && !body.every((row) => namesOf(row).every(isYear));
  if (numeric.length === 0 || yearsOverFigures || header.cells[0] === "") return;
  refuse(
    `Parameter 'csv' seems to have no header: row ${header.number} has the number ${quote(numeric[0])} where a column's name belongs.`,
    "Start with a row that names each column; if the names are numbers, leave its first cell blank. " +
      `Put numbers that hold commas in quotation marks. ${CSV_EXAMPLE}`,
  );
}

/** In a table of one column, a blank cell is a blank line. */
function withGaps(body: Row[]): Row[] {
  return body.flatMap((row, index) => {
    const next = (body[index - 1]?.number ?? row.number - 1) + 1;
    return [...Array.from({ length: row.number - next }, (_, gap) => ({ number: next + gap, cells: [""] })), row];
  });
}

/** Finds the table in CSV text or a pasted range, and checks that it is rectangular. */
export function readGrid(text: string): Grid {
  const lines = text
    .replace(/\r\r?\n|\r/g, "\n")
    .replace(CODE_FENCE, "")
    .replace(/^\uFEFF?(sep=.\n)?/, (start) => start.slice(-1).replace(/[^\n]/, ""));
  const delimiter = delimiterOf(lines);
  const rows = rowsOf(lines, delimiter);
  const start = headerIndex(rows);
  const [names, ...below] = rows.slice(start);
  if (!names || below.length === 0) {
    refuse(
      "Parameter 'csv' needs a header row and at least one row of values.",
      `Put each row on its own line. ${CSV_EXAMPLE}`,
    );
  }
  const width = widthOf(names.cells);
  const uneven = below.filter(({ cells }) => cells.length < width || widthOf(cells) > width);
  if (uneven.length > 0) {
    throw new Refusal(
      uneven.map(({ number, cells }) => ({
        error: `Parameter 'csv' has ${cells.length} ${cells.length === 1 ? "cell" : "cells"} in row ${number} (${quote(cells.join(delimiter))}), but the header names ${width}.`,
        suggestion:
          "Name every column, give every row one cell a column (blank for a gap), put cells that hold the separator " +
          "in quotation marks, and remove notes under the table.",
      })),
    );
  }
  const used = [...names.cells.keys()].filter(
    (column) => names.cells[column] || below.some(({ cells }) => cells[column]),
  );
  const narrowed = ({ number, cells }: Row): Row => ({ number, cells: used.map((column) => cells[column] ?? "") });
  const [header, body] = [narrowed(names), below.map(narrowed)];
  requireNames(header, body);
  const preamble = rows.slice(0, start).map(({ cells }) => cells.filter(Boolean).join(" "));
  return { delimiter, preamble, header: header.cells, body: used.length === 1 ? withGaps(body) : body };
}
