import type { Entry } from "../entries.ts";
import { isSameKind, type Unit, unitName } from "../formula/units.ts";
import { rounded } from "../working.ts";
import type { Result } from "./judge.ts";

export interface Summary {
  metric: string;
  unit?: string;
  count: number;
  /** Null for a ratio, a percentage or an amount per share, whose total means nothing. */
  sum: number | null;
  mean: number | null;
  median: number | null;
}

/** The currency that keeps two values from being ranked or summed together. A ratio has none. */
export const currencyKeyOf = ({ money, currency }: Unit): string | undefined => (money === 0 ? undefined : currency);

const isAlike = (a: Unit, b: Unit): boolean => isSameKind(a, b) && currencyKeyOf(a) === currencyKeyOf(b);

/** A plain amount of money, or a plain count. */
const isSummable = ({ money, count }: Unit): boolean => (money === 1 && count === 0) || (money === 0 && count === 1);

/** Neumaier's sum. Adding thousands of amounts one by one would get the cents wrong. */
function sumOf(values: number[]): number {
  let sum = 0;
  let lost = 0;
  for (const value of values) {
    const next = sum + value;
    lost += Math.abs(sum) >= Math.abs(value) ? sum - next + value : value - next + sum;
    sum = next;
  }
  return sum + lost;
}

function summaryOf(metric: string, unit: Unit, values: number[]): Summary {
  const sorted = new Float64Array(values).sort();
  const count = sorted.length;
  const sum = sumOf(values);
  const median = ((sorted[(count - 1) >> 1] as number) + (sorted[count >> 1] as number)) / 2;
  return {
    metric,
    unit: unitName(unit),
    count,
    sum: isSummable(unit) ? rounded(sum) : null,
    mean: rounded(sum / count),
    median: rounded(median),
  };
}

/** Each metric over the companies that have it. Values in several currencies or units get a summary for each. */
export function summarise(entries: Entry[], rows: Result[][]): Summary[] {
  return entries.flatMap(({ name }, index) => {
    const groups: { unit: Unit; values: number[] }[] = [];
    for (const row of rows) {
      const result = row[index];
      if (result?.kind !== "value") continue;
      const group = groups.find(({ unit }) => isAlike(unit, result.unit));
      if (group) group.values.push(result.value);
      else groups.push({ unit: result.unit, values: [result.value] });
    }
    if (groups.length === 0) return { metric: name, count: 0, sum: null, mean: null, median: null };
    return groups.map(({ unit, values }) => summaryOf(name, unit, values));
  });
}
