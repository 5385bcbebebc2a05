// Cells are most of a stored table, so each is kept as a short list, without the page and line that its row gives.
import type { Table, TableCell, TableRow } from "./table.ts";

type PackedCell = [value: number, column: number, length: number] | TableCell | null;
type PackedTable = Omit<Table, "rows"> & { rows: (Omit<TableRow, "cells"> & { cells: PackedCell[] })[] };

function packCell(cell: TableCell | null, tableRow: TableRow): PackedCell {
  if (!cell) return null;
  const { value, page, row, column, length, ...others } = cell;
  const isPlain = page === tableRow.page && row === tableRow.row && Object.keys(others).length === 0;
  return isPlain ? [value, column, length] : cell;
}

export function packTables(tables: Table[]): string {
  const packed: PackedTable[] = tables.map((table) => ({
    ...table,
    rows: table.rows.map((row) => ({ ...row, cells: row.cells.map((cell) => packCell(cell, row)) })),
  }));
  return JSON.stringify(packed);
}

export function unpackTables(json: string): Table[] {
  return (JSON.parse(json) as PackedTable[]).map((table) => ({
    ...table,
    rows: table.rows.map((tableRow) => ({
      ...tableRow,
      cells: tableRow.cells.map((cell) => {
        if (!Array.isArray(cell)) return cell;
        const [value, column, length] = cell;
        return { value, page: tableRow.page, row: tableRow.row, column, length };
      }),
    })),
  }));
}

/** A table without its cells. */
export type TableOutline = Omit<Table, "rows"> & { rows: Omit<TableRow, "cells">[] };

/** Quicker than `unpackTables`, for a caller that needs only where the tables' rows are. */
export const unpackOutlines = (json: string): TableOutline[] => JSON.parse(json);
