// Rows and cells are most of a stored table, so each is kept as a short list when its other fields go without saying.
import type { Table, TableCell, TableRow } from "./table.ts";

/** A list when the cell is on its row's own page and line. */
type PackedCell = [value: number, column: number, length: number] | TableCell | null;
type RowWithPackedCells = Omit<TableRow, "cells"> & { cells: PackedCell[] };
/** A list when the row has the page, section and unit of the row above. */
type PackedRow = [label: string, row: number, cells: PackedCell[]] | RowWithPackedCells;
type WithRows<Row> = Omit<Table, "rows"> & { rows: Row[] };

function packCell(cell: TableCell | null, tableRow: TableRow): PackedCell {
  if (!cell) return null;
  const { value, page, row, column, length, ...others } = cell;
  const isPlain = page === tableRow.page && row === tableRow.row && Object.keys(others).length === 0;
  return isPlain ? [value, column, length] : cell;
}

function packRows(rows: TableRow[]): PackedRow[] {
  let othersAbove = "";
  return rows.map((tableRow) => {
    const { label, row, cells, ...fields } = tableRow;
    const packed = cells.map((cell) => packCell(cell, tableRow));
    const others = JSON.stringify(fields);
    const isLikeAbove = others === othersAbove;
    othersAbove = others;
    return isLikeAbove ? [label, row, packed] : { ...tableRow, cells: packed };
  });
}

export function packTables(tables: Table[]): string {
  return JSON.stringify(tables.map((table): WithRows<PackedRow> => ({ ...table, rows: packRows(table.rows) })));
}

function unpackRows(json: string): WithRows<RowWithPackedCells>[] {
  return (JSON.parse(json) as WithRows<PackedRow>[]).map((table) => {
    let above: RowWithPackedCells;
    const rows = table.rows.map((packed) => {
      above = Array.isArray(packed) ? { ...above, label: packed[0], row: packed[1], cells: packed[2] } : packed;
      return above;
    });
    return { ...table, rows };
  });
}

export function unpackTables(json: string): Table[] {
  return unpackRows(json).map((table) => ({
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
export type TableOutline = WithRows<Omit<TableRow, "cells">>;

/** Quicker than `unpackTables`, for a caller that needs only where the tables' rows are. */
export const unpackOutlines: (json: string) => TableOutline[] = unpackRows;
