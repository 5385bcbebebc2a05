import { BARE_TOTAL } from "./labels.ts";
import type { Row } from "./rows.ts";

/** Each printed amount is rounded by itself, so a sum may miss by this many last digits. */
const MAX_ROUNDING_STEPS = 2;
/** Among small numbers that much would let too many wrong ones through. */
const SMALL_AMOUNT_STEPS = 200;
const MAX_ROWS_IN_TOTAL = 60;

/** Whether two amounts are equal but for the rounding of these rows. */
export function agrees(a: number, b: number, rows: Row[]): boolean {
  const step = Math.max(0, ...rows.map((row) => row.step));
  const largest = Math.max(0, ...rows.map((row) => Math.abs(row.value)));
  const steps = largest < SMALL_AMOUNT_STEPS * step ? 1 : MAX_ROUNDING_STEPS;
  return Math.abs(a - b) <= (steps + 0.001) * step + Math.abs(a) * 1e-14;
}

export const sumOf = (rows: Row[]): number => rows.reduce((sum, { value }) => sum + value, 0);

/** The rows with each total standing for its parts, so that nothing is counted twice. */
export function withoutParts<R extends Row>(rows: R[]): R[] {
  const positions = new Set(rows.map(({ at }) => at));
  const counted = new Set(rows.flatMap(({ parts }) => (parts?.every((at) => positions.has(at)) ? parts : [])));
  return rows.filter(({ at }) => !counted.has(at));
}

/** For each kind of row, whether it is added or subtracted. */
export type Signs = Map<string, 1 | -1>;

/** Adds up the terms, passing over those that only repeat the result so far or the step to it. */
function follow(start: number, terms: Row[], signOf: (row: Row) => number): number {
  let total = start;
  let lastSubtotal = start;
  let termsSince = 0;
  for (const row of terms) {
    const isSubtotal = termsSince > 0 && agrees(total, row.value, [row]);
    const sumsStep = termsSince > 1 && agrees(Math.abs(total - lastSubtotal), Math.abs(row.value), [row]);
    if (isSubtotal || row.value === total) [total, lastSubtotal, termsSince] = [row.value, row.value, 0];
    else if (!sumsStep) [total, termsSince] = [total + signOf(row) * row.value, termsSince + 1];
  }
  return total;
}

/**
 * The signs under which every one of the terms leads from one row to another, if there are any. Issuers print a
 * deduction with either sign, but all rows of one kind alike, so each kind that `kindOf` names is tried both ways and
 * a row of no kind is added. A free choice for every row would let almost any total pass.
 */
export function findSigns(
  from: Row,
  terms: Row[],
  to: Row,
  kindOf: (row: Row) => string | undefined,
): Signs | undefined {
  const counted = withoutParts(terms).filter(({ value }) => value !== 0);
  const kinds = [...new Set(counted.flatMap((row) => kindOf(row) ?? []))];
  const choices = kinds.reduce<Signs[]>(
    (all, kind) => all.flatMap((signs) => ([-1, 1] as const).map((sign) => new Map(signs).set(kind, sign))),
    [new Map()],
  );
  const missOf = (signs: Signs): number =>
    Math.abs(follow(from.value, counted, (row) => signs.get(kindOf(row) ?? "") ?? 1) - to.value);
  const best = choices.reduce((a, b) => (missOf(b) < missOf(a) ? b : a));
  return agrees(to.value + missOf(best), to.value, [from, to]) ? best : undefined;
}

/** Whether the terms, all added or all subtracted, lead from one row to another. */
export const leadsTo = (from: Row, terms: Row[], to: Row): boolean =>
  findSigns(from, terms, to, () => "term") !== undefined;

/** Whether the terms, with their printed signs, lead from one row to another. */
export const addsUpTo = (from: Row, terms: Row[], to: Row): boolean =>
  findSigns(from, terms, to, () => undefined) !== undefined;

/** Whether a list of rows, with subtotals among them or not, has this total. */
export const isTotalOf = (total: Row, rows: Row[]): boolean =>
  rows.length > 0 && (agrees(sumOf(rows), total.value, [total]) || addsUpTo({ ...total, value: 0 }, rows, total));

/** A total without a name of its own takes that of the heading whose rows it adds up. */
export function nameTotals<Role extends string>(rows: Row<Role>[]): Row<Role>[] {
  const firstCovered = new Map<number, number>();
  for (const row of rows) {
    if (row.isHeading || row.role || !BARE_TOTAL.test(row.key)) continue;
    let sum = 0;
    for (let at = row.at - 1; at >= 0 && row.at - at < MAX_ROWS_IN_TOTAL && !row.role; at--) {
      const above = rows[at] as Row<Role>;
      sum += above.value;
      if (!above.isHeading) at = firstCovered.get(at) ?? at;
      else if (at < row.at - 1 && agrees(sum, row.value, [row])) {
        firstCovered.set(row.at, at + 1);
        if (above.role)
          Object.assign(row, { role: above.role, key: above.key, label: above.label, isNamedByHeading: true });
      }
    }
  }
  return rows;
}
