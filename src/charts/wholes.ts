/** Keeps a chart that adds rows up from counting a total beside its parts, and tells whether its sum is a printed one. */
import { hasValues, sum } from "./dataset.ts";
import type { Series } from "./model.ts";
import { totalsAbove } from "./total-tree.ts";

/** A printed total, and the rows that add up to it. */
export interface Breakdown {
  total: Series;
  parts: Series[];
}

/** Whether a sum is a total, to within the rounding of printed figures. */
export const comesTo = (added: number, total: number): boolean => Math.abs(added - total) <= Math.abs(total) * 0.002;

/** Whether the parts add up to a total wherever it has a value. */
function addUpTo(total: Series, parts: Series[]): boolean {
  const addsUp = (value: number | null, index: number): boolean =>
    value === null || comesTo(sum(parts.map(({ values }) => values[index] ?? null)), value);
  return hasValues(total) && total.values.every(addsUp);
}

/**
 * A total goes when one of its parts is drawn, or might be. It stays when the table shows that it stands beside the
 * other rows, as total current assets does beside goodwill. Among totals alone, only their own sum goes. `table` has
 * every row, also those that were not picked.
 */
export function totalsToLeaveOut(series: Series[], table: Series[]): Series[] {
  const above = totalsAbove(table);
  const outermost = ({ name }: Series): string => above.get(name)?.at(-1) ?? name;
  return series.filter((each) => {
    if (series.some(({ name }) => above.get(name)?.includes(each.name))) return true;
    if (!each.isTotal) return false;
    const peers = series.filter(({ unit }) => unit === each.unit);
    const standsBesideOthers = above.has(each.name) && peers.every((peer) => outermost(peer) === outermost(each));
    if (standsBesideOthers) return false;
    const sumsOthers = (total: Series): boolean =>
      addUpTo(
        total,
        peers.filter((peer) => peer !== total),
      );
    return peers.some(({ isTotal }) => !isTotal) || (peers.length > 2 && each === peers.find(sumsOthers));
  });
}

/**
 * Whether the rows that stay add up to none of the totals that go. Then they mix sales with costs, or break one total
 * down twice, and their sum is no figure of the report.
 */
export function lacksWhole(series: Series[], leftOut: Series[]): boolean {
  const partsOf = (total: Series): Series[] =>
    series.filter((each) => each.unit === total.unit && !leftOut.includes(each));
  return leftOut.length > 0 && !leftOut.some((total) => addUpTo(total, partsOf(total)));
}

/** The totals among `series` that are the plain sum of two or more of them, in the table's order. */
export function breakdownsOf(series: Series[], table: Series[]): Breakdown[] {
  const above = totalsAbove(table);
  return series.flatMap((total) => {
    const parts = series.filter((each) => above.get(each.name)?.[0] === total.name && hasValues(each));
    return parts.length > 1 && addUpTo(total, parts) ? { total, parts } : [];
  });
}
