import { parallelSections } from "../../../figures/tables/focus.ts";
import { matchedByWording } from "../../../figures/tables/follow.ts";
import type { ResultRow, ResultTable } from "../../../figures/tables/model.ts";
import { isSamePeriod } from "../../../figures/tables/periods.ts";
import { periodName, type TableWords } from "./words.ts";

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
  const redivided = columns.filter((one) =>
    columns.some((other) => other.source !== one.source && isSamePeriod(one, other)),
  );
  const redividedPeriods = new Set(redivided.map((column) => periodName(column, words)));
  const entity = printed.at(-1)?.table.entity;
  const breakdowns = parallelSections(table, totals);
  return [
    entity && words.entity(entity),
    lacking.length > 0 && words.lacking(words.list(lacking)),
    ...matchedByWording(printed).map(({ source, table }) => words.unconfirmed(source.name, table.title)),
    changed.length > 0 && words.restated(changed.length, words.list([...changedPeriods]), restated),
    restatements.length > changed.length && words.regrouped,
    redivided.length > 0 && words.redivided(words.list([...redividedPeriods])),
    currencies.length > 1 && words.currencies(words.list(currencies)),
    units.has(undefined) && words.noUnit,
    new Set(columns.flatMap(({ months }) => months ?? [])).size > 1 && words.lengths,
    breakdowns.length > 0 && words.breakdowns(words.list(breakdowns)),
  ].filter((note): note is string => Boolean(note));
}
