/** Joins one table across reports. Each column comes whole from one report, so that its rows still add up. */
import type { TableRow } from "../../core/table.ts";
import { isOfWhich, labelKey } from "./labels.ts";
import type { CellRestatement, Printing, ResultRow, ResultTable, SourcedTable, TableValue } from "./model.ts";
import { columnsAcross, columnsOf, compareColumns, groupColumns, measureKey, type PrintedColumn } from "./periods.ts";
import { type ComparedRow, isSameValue, matchRows } from "./rows.ts";

interface PrintedRow extends Omit<ComparedRow, "overlap"> {
  printed: TableRow;
  values: (TableValue | null)[];
}

/** One row through the reports, by the index of each table that prints it. It ends with its latest printing. */
type RowHistory = PrintedRow[];

function printedRows(
  { table, source }: SourcedTable,
  columns: PrintedColumn[],
  keyOf: (label?: string) => string,
): PrintedRow[] {
  const heads = columns.map(({ measure }) => measureKey(measure));
  return table.rows.map((printed) => {
    const units = new Map<string, string | undefined>();
    const values = printed.cells.map((cell, at) => {
      if (!cell) return null;
      const { unit, exponent = 0 } = table.columns[at]?.unit ? table.columns[at] : printed;
      const { value, page, row, column, length } = cell;
      units.set(heads[at] ?? "", unit);
      return {
        value,
        unit,
        exponent,
        label: printed.label,
        citation: { document: source.id, page, row, column, length },
      };
    });
    return { printed, values, units, label: keyOf(printed.label), section: keyOf(printed.section) };
  });
}

/** The later table's order. A row that it no longer prints stays under the row that it followed. */
function mergeOrder(earlier: RowHistory[], later: RowHistory[]): RowHistory[] {
  const stillPrinted = new Set(later);
  const leading: RowHistory[] = [];
  const followers = new Map<RowHistory, RowHistory[]>();
  let dropped = leading;
  for (const history of earlier) {
    if (stillPrinted.has(history)) {
      dropped = [];
      followers.set(history, dropped);
    } else dropped.push(history);
  }
  return [...leading, ...later.flatMap((history) => [history, ...(followers.get(history) ?? [])])];
}

function followRows(rowsByTable: PrintedRow[][], groups: PrintedColumn[][]): RowHistory[] {
  let histories: RowHistory[] = [];
  for (const [tableIndex, rows] of rowsByTable.entries()) {
    // Where this table prints a period twice, the first is the one before a restatement, as earlier reports had it.
    const shared = groups.flatMap((group) => {
      const own = group.find((column) => column.tableIndex === tableIndex);
      return own && own !== group[0] ? { own, before: group.slice(0, group.indexOf(own)) } : [];
    });
    const earlier = histories.map((history) => {
      const { label, section, units } = history.at(-1) as PrintedRow;
      const overlap = shared.map(({ before }) => {
        const column = before.findLast((one) => history[one.tableIndex]);
        return column && history[column.tableIndex]?.values[column.columnIndex];
      });
      return { label, section, units, overlap, history };
    });
    const later = rows.map(({ label, section, units, values }) => {
      const overlap = shared.map(({ own }) => values[own.columnIndex]);
      return { label, section, units, overlap, history: [] as RowHistory };
    });
    const matches = matchRows(earlier, later);
    const continued = later.map((row, at) => {
      const { history } = matches.get(row) ?? row;
      history[tableIndex] = rows[at] as PrintedRow;
      return history;
    });
    histories = mergeOrder(histories, continued);
  }
  return histories;
}

function printingOf(history: RowHistory, { tableIndex, columnIndex, source, page }: PrintedColumn): Printing {
  const row = history[tableIndex];
  return {
    value: row?.values[columnIndex] ?? null,
    source,
    page: row?.printed.page ?? page,
    hasRow: row !== undefined,
  };
}

/** Compares the printing that is shown with the furthest one that has the row. */
function restatementOf(printings: Printing[], showsLast: boolean): CellRestatement | undefined {
  const withRow = printings.filter(({ hasRow }) => hasRow);
  const [first, last] = [printings[0], printings.at(-1)] as [Printing, Printing];
  const pair = showsLast ? { first: withRow[0] ?? first, last } : { first, last: withRow.at(-1) ?? last };
  return isSameValue(pair.first.value, pair.last.value) ? undefined : pair;
}

function resultRow(history: RowHistory, groups: PrintedColumn[][], showsLast: boolean): ResultRow {
  const latest = history.at(-1) as PrintedRow;
  const renamed = history.filter(({ label }) => label !== "" && label !== latest.label);
  const formerLabels = [...new Set(renamed.map(({ printed }) => printed.label))];
  const { label, section } = latest.printed;
  const row: ResultRow = {
    label,
    section,
    formerLabels,
    parts: [],
    isOfWhich: latest.printed.isOfWhich ?? isOfWhich(label),
    values: [],
    restatements: new Map(),
  };
  for (const [index, group] of groups.entries()) {
    const printings = group.map((column) => printingOf(history, column));
    row.values.push(printings.at(showsLast ? -1 : 0)?.value ?? null);
    const restatement = restatementOf(printings, showsLast);
    if (restatement) row.restatements.set(index, restatement);
  }
  return row;
}

/** 营业总收入 is printed above its parts, the first of which starts with 其中. They are its parts if they add up to it. */
function partsBelow(total: ResultRow, below: ResultRow[]): ResultRow[] {
  let rests = total.values.map((one) => one?.value ?? 0);
  if (!rests.some(Boolean)) return [];
  for (const [index, row] of below.entries()) {
    rests = rests.map((rest, at) => rest - (row.values[at]?.value ?? 0));
    // Half a cent allows only for binary noise.
    if (rests.every((rest) => Math.abs(rest) < 0.005)) return below.slice(0, index + 1);
  }
  return [];
}

function resultRows(
  tables: SourcedTable[],
  columns: PrintedColumn[][],
  groups: PrintedColumn[][],
  showsLast: boolean,
): ResultRow[] {
  // Most labels come back every year, and making their keys would be most of the work.
  const keys = new Map<string | undefined, string>();
  const keyOf = (label?: string): string => {
    if (!keys.has(label)) keys.set(label, labelKey(label));
    return keys.get(label) ?? "";
  };
  const rowsByTable = tables.map((table, at) => printedRows(table, columns[at] ?? [], keyOf));
  const joined = followRows(rowsByTable, groups).map((history) => ({
    history,
    row: resultRow(history, groups, showsLast),
  }));
  const rowOf = new Map(joined.flatMap(({ history, row }) => history.flatMap((printed) => [[printed, row] as const])));
  for (const { history, row } of joined) {
    // The latest report says whether a row is a total; the earlier ones add the parts that it no longer prints.
    if (!history.at(-1)?.printed.parts) continue;
    const parts = history.flatMap(({ printed }, at) =>
      (printed.parts ?? []).flatMap((part) => rowsByTable[at]?.[part] ?? []),
    );
    row.parts = [...new Set(parts.flatMap((part) => rowOf.get(part) ?? []))];
  }
  const rows = joined.map(({ row }) => row);
  for (const [at, row] of rows.entries()) {
    if (row.parts.length === 0 && isOfWhich(rows[at + 1]?.label ?? "")) row.parts = partsBelow(row, rows.slice(at + 1));
  }
  return rows;
}

/** One table, with its columns in their printed order. */
export function asPrinted(sourced: SourcedTable): ResultTable {
  const columns = columnsOf(sourced, 0);
  const groups = columns.map((column) => [column]);
  return { printed: [sourced], columns, rows: resultRows([sourced], [columns], groups, false) };
}

/** The tables come oldest first. Each period is shown as first reported among them, or as last reported. */
export function joinTables(tables: SourcedTable[], { restated }: { restated: boolean }): ResultTable {
  const shownOf = (group: PrintedColumn[]): PrintedColumn => group.at(restated ? -1 : 0) as PrintedColumn;
  const columns = columnsAcross(tables);
  const groups = groupColumns(columns).sort((a, b) => compareColumns(shownOf(a), shownOf(b)));
  return { printed: tables, columns: groups.map(shownOf), rows: resultRows(tables, columns, groups, restated) };
}
