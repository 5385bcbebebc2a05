import { splitReportType } from "../../core/identifiers.ts";
import type { Table, TableColumn, TableRow } from "../../core/table.ts";
import { headText } from "../tables/head-text.ts";
import type { OwnPeriod } from "./columns.ts";

// What is known of a statement's layout, and not of any table's. Each function gives a copy, and the stored table stays.

/** "2024", "Fiscal 2024", "2023/24" or 二零二四年, once `headText` has made digits of it. */
const YEAR = /(?<!\d)(?:19|20)\d\d(?:\/(\d\d)(?!\d))?(?!\d)/g;
/** With these a head names a part of a year or a comparison, which only the table reader can date. */
const PART_OR_COMPARISON = /month|week|quarter|\bq\d|period|cessor|change|forma|%|个月|季|变动|增减/;
const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d+月/g;

function bareYearOf({ head }: TableColumn): number | undefined {
  const text = headText(head);
  const years = new Set([...text.matchAll(YEAR)].map(([year, second]) => Number.parseInt(year, 10) + (second ? 1 : 0)));
  return years.size === 1 && !PART_OR_COMPARISON.test(text) ? [...years][0] : undefined;
}

/**
 * A statement whose columns are headed only by years, with no day printed anywhere, has no dates as a table. Its
 * latest year is still the report's own, so this gives a copy whose columns are counted back from the report's end.
 */
export function datedByYears(table: Table, own: OwnPeriod, isBalance: boolean): Table {
  if (table.columns.some(({ periodEnd }) => periodEnd)) return table;
  // "Year ended December 2024" is as good as a year, when every column names the same month.
  if (new Set(table.columns.flatMap(({ head }) => headText(head).match(MONTH) ?? [])).size > 1) return table;
  const years = table.columns.map(bareYearOf);
  const latest = Math.max(...years.map((year) => year ?? 0));
  const endYear = Number(own.end.slice(0, 4));
  const { year: fiscalYear, period } = splitReportType(own.reportType);
  if (latest !== fiscalYear && latest !== endYear) return table;
  const columns = table.columns.map((column, at) => {
    const year = years[at];
    // An interim balance sheet's earlier column may be the last year end or the same day a year before.
    if (!year || (isBalance && period !== "a4" && year < latest)) return column;
    return { ...column, periodEnd: `${endYear - latest + year}${own.end.slice(4).replace("02-29", "02-28")}` };
  });
  return { ...table, columns };
}

/** Two neighbouring columns with the same head, of which no row fills both, are one column that is set unevenly. */
export function withSplitColumnsJoined(table: Table): Table {
  const { columns, rows } = table;
  const second = columns.findIndex(
    (column, at) =>
      column.periodEnd &&
      JSON.stringify(column) === JSON.stringify(columns[at - 1]) &&
      rows.every(({ cells }) => !cells[at] || !cells[at - 1]),
  );
  if (second < 0) return table;
  return withSplitColumnsJoined({
    ...table,
    columns: columns.toSpliced(second, 1),
    rows: rows.map((row) => ({
      ...row,
      cells: row.cells.toSpliced(second - 1, 2, row.cells[second - 1] ?? row.cells[second] ?? null),
    })),
  });
}

/**
 * A row whose label wraps may have one amount on its first line and another centred, on a line of its own. That line
 * is no subtotal, since it fills only columns that the row leaves empty.
 */
export function withSplitRowsJoined(table: Table): Table {
  const rows: TableRow[] = [];
  const newIndexes = table.rows.map((row) => {
    const above = rows.at(-1);
    const isNextLine = above?.label && above.page === row.page && above.row + 1 === row.row && above.unit === row.unit;
    const fillsGaps = above?.cells.some(Boolean) && row.cells.every((cell, at) => !cell || !above.cells[at]);
    const hasNoWords = row.cells.some((cell) => cell?.column === 0);
    if (above && isNextLine && fillsGaps && hasNoWords) {
      above.label += row.label;
      above.cells = above.cells.map((cell, at) => cell ?? row.cells[at] ?? null);
    } else rows.push({ ...row });
    return rows.length - 1;
  });
  for (const row of rows) row.parts &&= [...new Set(row.parts.map((part) => newIndexes[part] as number))];
  return { ...table, rows };
}
