import { type Fault, quote } from "../../core/refusal.ts";
import type { Series } from "../model.ts";
import { type DecimalMark, type NumberCell, readNumberCell } from "./cells.ts";
import type { Grid } from "./grid.ts";

interface Entry extends NumberCell {
  /** Its position in the table's body. */
  index: number;
}

interface Column {
  position: number;
  entries: Entry[];
  /** The decimal marks under which every cell is a number. */
  marks: DecimalMark[];
}

export interface ReadColumns {
  series: Series[];
  faults: Fault[];
  warnings: string[];
}

const MARKS: DecimalMark[] = [".", ","];
const USE_PLAIN_NUMBERS = "Write that column as plain numbers with no thousands separator, such as 1234.5.";

function cellAt({ header, body }: Grid, position: number, index: number): string {
  return `${quote(body[index]?.cells[position])} in row ${body[index]?.number} of column ${quote(header[position])}`;
}

function readColumn(grid: Grid, position: number, faults: Fault[]): Column {
  const entries: Entry[] = [];
  const strays: number[] = [];
  for (const [index, { cells }] of grid.body.entries()) {
    if (!cells[position]) continue;
    const cell = readNumberCell(cells[position]);
    if (cell) entries.push({ ...cell, index });
    else strays.push(index);
  }
  const fault = (problem: string, suggestion: string): number =>
    faults.push({ error: `Parameter 'csv' ${problem}.`, suggestion });
  for (const index of strays.slice(0, 3)) {
    fault(
      `has the non-numeric value ${cellAt(grid, position, index)}`,
      "Use one row a label and one column a series, with numbers, or a blank cell where a value is missing.",
    );
  }
  // Statements print a currency sign on some rows only, but a percent sign on all.
  const marked = entries.find(({ unit }) => unit);
  const other = entries.find(({ unit }) => unit !== marked?.unit && (unit || marked?.unit === "%"));
  if (marked && other) {
    fault(
      `mixes units: ${cellAt(grid, position, marked.index)}, and ${cellAt(grid, position, other.index)}`,
      "Give each measure a column of its own, with one unit throughout.",
    );
  }
  const misfits = MARKS.map((mark) => entries.find(({ readings }) => readings[mark] === undefined));
  if (misfits[0] && misfits[1]) {
    fault(
      `mixes decimal marks: ${cellAt(grid, position, misfits[0].index)}, and ${cellAt(grid, position, misfits[1].index)}`,
      USE_PLAIN_NUMBERS,
    );
  }
  return { position, entries, marks: MARKS.filter((_, index) => !misfits[index]) };
}

/**
 * Reads the columns from `first` on as numbers. Whether 1,234 is a thousand or about one is settled by the rest of its
 * column, then by the other columns, then by the separator: those who write decimal commas do not separate by commas.
 */
export function readColumns(grid: Grid, first: number): ReadColumns {
  const faults: Fault[] = [];
  const warnings: string[] = [];
  const columns = grid.header.slice(first).map((_, offset) => readColumn(grid, first + offset, faults));
  const proven = new Set(columns.flatMap(({ marks }) => (marks.length === 1 ? marks : [])));
  const separatedByCommas = grid.delimiter === "," || grid.delimiter === "，";
  const [usual] = proven.size === 1 ? proven : proven.size === 0 && separatedByCommas ? MARKS : [];
  const series = columns.map(({ position, entries, marks }): Series => {
    const mark = (marks.length === 1 ? marks[0] : usual) ?? ".";
    const doubtful = marks.length > 1 && !usual && entries.find(({ readings }) => readings["."] !== readings[","]);
    if (doubtful) {
      const cell = cellAt(grid, position, doubtful.index);
      const { ".": point, ",": comma } = doubtful.readings;
      if (grid.delimiter === ";" || proven.size > 1) {
        faults.push({
          error: `Parameter 'csv' has ${cell}, which could be ${point} or ${comma}.`,
          suggestion: "Write plain numbers such as 1234.5, separated by commas, or send series_data.",
        });
      } else warnings.push(`${cell} was read as ${point}. If it means ${comma}, save it again as a plain number.`);
    }
    const values = new Array<number | null>(grid.body.length).fill(null);
    for (const { index, readings } of entries) values[index] = readings[mark] ?? null;
    return { name: grid.header[position] ?? "", values, unit: entries.find(({ unit }) => unit)?.unit };
  });
  return { series, faults, warnings: warnings.slice(0, 1) };
}
