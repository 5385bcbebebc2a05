/** Finds which rows of a printed table each total sums, from the arithmetic of every period. */
import { present, sum } from "./dataset.ts";
import type { Series } from "./model.ts";
import { grainOf } from "./running-total.ts";

const MAX_PARTS = 60;
/** A row that the table does not mark as a total counts as one only if it matches to within this share of itself. */
export const MAX_UNMARKED_TOLERANCE = 0.005;

/** Whether a row is the sum of these parts, or the first of them less the others, in every period that it has. */
function isTotalOf(row: Series, parts: Series[], precision: number): boolean {
  const tolerance = (precision / 2) * (parts.length + 1);
  const sizes = present(row.values).map(Math.abs);
  if (sizes.length === 0 || (!row.isTotal && tolerance > Math.max(...sizes) * MAX_UNMARKED_TOLERANCE)) return false;
  const addsUp = (signOfRest: number): boolean =>
    row.values.every((value, at) => {
      const amounts = parts.map(({ values }, index) => (values[at] ?? 0) * (index === 0 ? 1 : signOfRest));
      return value === null || Math.abs(sum(amounts) - value) <= tolerance;
    });
  return addsUp(1) || addsUp(-1);
}

/** Those of `rows` that a total sums and is printed above. */
export function partsBelow(total: Series, rows: Series[]): Series[] {
  const indexes = total.tableRow?.partsBelow;
  return indexes ? rows.filter(({ tableRow }) => tableRow && indexes.includes(tableRow.index)) : [];
}

/** For each row's name, the names of the totals that it goes into, the nearest first. */
export function totalsAbove(series: Series[]): Map<string, string[]> {
  const rows = series.filter(({ tableRow }) => tableRow);
  const parentOf = new Map<string, string>();
  for (const kind of new Set(rows.map(({ unit, head }) => `${unit} ${head}`))) {
    const column = rows.filter(({ unit, head }) => `${unit} ${head}` === kind);
    const { precision } = grainOf(column.flatMap(({ values }) => present(values).filter(Boolean).map(Math.abs)));
    // The rows that no total has taken yet.
    const open: Series[] = [];
    for (const [at, row] of column.entries()) {
      if (parentOf.has(row.name)) continue;
      for (const part of partsBelow(row, column)) parentOf.set(part.name, row.name);
      const counts = Array.from({ length: Math.min(open.length, MAX_PARTS) }, (_, index) => index + 1);
      // The last part of a second breakdown is also the first total less the other parts.
      const next = column[at + 1];
      const isLastPart =
        !row.isTotal &&
        !!next?.isTotal &&
        counts.some((each) => isTotalOf(next, [...open.slice(-each), row], precision));
      const count = isLastPart ? 0 : counts.find((each) => each > 1 && isTotalOf(row, open.slice(-each), precision));
      for (const part of count ? open.splice(-count) : []) parentOf.set(part.name, row.name);
      open.push(row);
    }
  }
  const chainOf = (name: string): string[] => {
    const parent = parentOf.get(name);
    return parent === undefined || parent === name ? [] : [parent, ...chainOf(parent)];
  };
  return new Map(rows.map(({ name }) => [name, chainOf(name)]));
}
