import type { ResultRow, ResultTable } from "../../../figures/tables/model.ts";
import { periodName, type TableWords } from "./words.ts";

/** Sections such as "By product" and "By region", each of which breaks down the same total. */
function parallelSections({ rows, columns }: ResultTable, totals: Set<ResultRow>): string[] {
  const at = columns.findLastIndex((_, index) =>
    rows.some(({ values }) => values[index]?.unit && values[index].unit !== "%"),
  );
  const sums = new Map<string, number>();
  for (const row of rows) {
    const value = row.values[at]?.value;
    if (row.section && value && !totals.has(row)) sums.set(row.section, (sums.get(row.section) ?? 0) + value);
  }
  const isClose = (a: number, b: number): boolean => Math.abs(a - b) <= Math.abs(a) * 1e-6;
  return [...sums]
    .filter(([name, sum]) => [...sums].some(([other, its]) => other !== name && isClose(sum, its)))
    .map(([name]) => name);
}

interface Circumstances {
  totals: Set<ResultRow>;
  restated: boolean;
  /** The reports that were asked for and do not have the table. */
  lacking: string[];
}

/** What anyone who reads or charts the table must know. */
export function notesOf(table: ResultTable, { totals, restated, lacking }: Circumstances, words: TableWords): string[] {
  const { columns, rows, printed } = table;
  const restatements = rows.flatMap((row) => [...row.restatements]);
  const changed = restatements.filter(([, { first, last }]) => first.hasRow && last.hasRow).map(([at]) => at);
  const changedPeriods = new Set(
    columns.filter((_, at) => changed.includes(at)).map((column) => periodName(column, words)),
  );
  const units = new Set(rows.flatMap(({ values }) => values.flatMap((value) => (value ? [value.unit] : []))));
  const currencies = [...units].flatMap((unit) => (unit && /^[A-Z]{3}$/.test(unit) ? unit : []));
  const entity = printed.at(-1)?.table.entity;
  const breakdowns = parallelSections(table, totals);
  return [
    entity && words.entity(entity),
    lacking.length > 0 && words.lacking(words.list(lacking)),
    changed.length > 0 && words.restated(changed.length, words.list([...changedPeriods]), restated),
    restatements.length > changed.length && words.regrouped,
    currencies.length > 1 && words.currencies(words.list(currencies)),
    units.has(undefined) && words.noUnit,
    new Set(columns.flatMap(({ months }) => months ?? [])).size > 1 && words.lengths,
    breakdowns.length > 0 && words.breakdowns(words.list(breakdowns)),
  ].filter((note): note is string => Boolean(note));
}
