/** Joins one table across reports. Each column comes whole from one report, so that its rows still add up. */
import { labelKey } from "./labels.ts";
import type { PrintedValue, Printing, Restatement, ResultRow, ResultTable, SourcedTable } from "./model.ts";
import { columnsOf, compareColumns, groupColumns, measureKey, type PrintedColumn } from "./periods.ts";
import { type ComparedRow, isSameValue, matchRows } from "./rows.ts";

/** One row through the reports: its index in each table that prints it, by the table's index. */
type RowHistory = Map<number, number>;

function valueAt({ table, source }: SourcedTable, rowIndex: number, columnIndex: number): PrintedValue | null {
  const [tableRow, tableColumn] = [table.rows[rowIndex], table.columns[columnIndex]];
  const cell = tableRow?.cells[columnIndex];
  if (!tableRow || !cell) return null;
  const { unit, exponent = 0 } = tableColumn?.unit ? tableColumn : tableRow;
  const { value, page, row, column, length } = cell;
  return { value, unit, exponent, label: tableRow.label, citation: { document: source.id, page, row, column, length } };
}

function printingOf(tables: SourcedTable[], history: RowHistory, column: PrintedColumn): Printing {
  const sourced = tables[column.tableIndex] as SourcedTable;
  const rowIndex = history.get(column.tableIndex);
  const value = rowIndex === undefined ? null : valueAt(sourced, rowIndex, column.columnIndex);
  const page = sourced.table.rows[rowIndex ?? -1]?.page ?? column.page;
  return { value, source: sourced.source, page, hasRow: rowIndex !== undefined };
}

/** The later table's order. A row that it no longer prints stays under the row that it followed. */
function mergeOrder(earlier: RowHistory[], later: RowHistory[]): RowHistory[] {
  const stillPrinted = new Set(later);
  const followers = new Map<RowHistory | undefined, RowHistory[]>([[undefined, []]]);
  let leader: RowHistory | undefined;
  for (const history of earlier) {
    if (stillPrinted.has(history)) {
      leader = history;
      followers.set(leader, []);
    } else followers.get(leader)?.push(history);
  }
  return [undefined, ...later].flatMap((history) => [...(history ? [history] : []), ...(followers.get(history) ?? [])]);
}

function followRows(tables: SourcedTable[], groups: PrintedColumn[][]): RowHistory[] {
  const columnsByTable = tables.map(columnsOf);
  let histories: RowHistory[] = [];
  for (const [tableIndex, { table }] of tables.entries()) {
    const shared = groups.filter(
      (group) => group.some((one) => one.tableIndex === tableIndex) && group.some((one) => one.tableIndex < tableIndex),
    );
    const compared = (history: RowHistory): ComparedRow & { history: RowHistory } => {
      const [latest, rowIndex] = [...history].at(-1) as [number, number];
      const sourced = tables[latest] as SourcedTable;
      const row = sourced.table.rows[rowIndex];
      const units = (columnsByTable[latest] ?? []).flatMap(({ measure, columnIndex }) => {
        const value = valueAt(sourced, rowIndex, columnIndex);
        return value ? [[measureKey(measure), value.unit] as const] : [];
      });
      const overlap = shared.map((group) => {
        // Of two printings in the new table, the one before a restatement is what the earlier report printed.
        const column =
          latest === tableIndex
            ? group.find((one) => one.tableIndex === latest)
            : group.findLast((one) => history.has(one.tableIndex));
        return column && printingOf(tables, history, column).value;
      });
      return { history, label: labelKey(row?.label), section: labelKey(row?.section), overlap, units: new Map(units) };
    };
    const later = table.rows.map((_, rowIndex) => compared(new Map([[tableIndex, rowIndex]])));
    const matches = matchRows(histories.map(compared), later);
    const continued = later.map((row, rowIndex) => (matches.get(row) ?? row).history.set(tableIndex, rowIndex));
    histories = mergeOrder(histories, continued);
  }
  return histories;
}

/** Compares the printing that is shown with the furthest one that has the row. */
function restatementOf(printings: Printing[], showsLast: boolean): Restatement | undefined {
  const withRow = printings.filter(({ hasRow }) => hasRow);
  const [first, last] = [printings[0], printings.at(-1)] as [Printing, Printing];
  const pair = showsLast ? { first: withRow[0] ?? first, last } : { first, last: withRow.at(-1) ?? last };
  return isSameValue(pair.first.value, pair.last.value) ? undefined : pair;
}

function resultRows(
  tables: SourcedTable[],
  histories: RowHistory[],
  groups: PrintedColumn[][],
  showsLast: boolean,
): ResultRow[] {
  const byPlace = new Map<string, ResultRow>();
  const rows = histories.map((history) => {
    const printed = [...history].flatMap(([tableIndex, rowIndex]) => tables[tableIndex]?.table.rows[rowIndex] ?? []);
    const { label = "", section } = printed.at(-1) ?? {};
    const formerLabels = [...new Set(printed.map((one) => one.label))].filter(
      (one) => one && labelKey(one) !== labelKey(label),
    );
    const row: ResultRow = { label, section, formerLabels, parts: [], values: [], restatements: new Map() };
    for (const [index, group] of groups.entries()) {
      const printings = group.map((column) => printingOf(tables, history, column));
      row.values.push(printings.at(showsLast ? -1 : 0)?.value ?? null);
      const restatement = restatementOf(printings, showsLast);
      if (restatement) row.restatements.set(index, restatement);
    }
    for (const place of history) byPlace.set(String(place), row);
    return row;
  });
  for (const [index, history] of histories.entries()) {
    const parts = [...history].flatMap(([tableIndex, rowIndex]) =>
      (tables[tableIndex]?.table.rows[rowIndex]?.parts ?? []).flatMap(
        (part) => byPlace.get(`${tableIndex},${part}`) ?? [],
      ),
    );
    (rows[index] as ResultRow).parts = [...new Set(parts)];
  }
  return rows;
}

/** One table, with its columns in their printed order. */
export function asPrinted(sourced: SourcedTable): ResultTable {
  const columns = columnsOf(sourced, 0);
  const histories = sourced.table.rows.map((_, rowIndex) => new Map([[0, rowIndex]]));
  const groups = columns.map((column) => [column]);
  return { printed: [sourced], columns, rows: resultRows([sourced], histories, groups, false) };
}

/** The tables come oldest first. Each period is shown as first reported among them, or as last reported. */
export function joinTables(tables: SourcedTable[], { restated }: { restated: boolean }): ResultTable {
  const shownOf = (group: PrintedColumn[]): PrintedColumn => group.at(restated ? -1 : 0) as PrintedColumn;
  const groups = groupColumns(tables).sort((a, b) => compareColumns(shownOf(a), shownOf(b)));
  const rows = resultRows(tables, followRows(tables, groups), groups, restated);
  return { printed: tables, columns: groups.map(shownOf), rows };
}
