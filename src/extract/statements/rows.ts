import type { Figure } from "../../core/figure.ts";
import { type Amount, scaled } from "../tables/amounts.ts";
import { BARE_TOTAL, type LabelledLine } from "../tables/labels.ts";
import type { ColumnName } from "../tables/table.ts";

/** A row or heading of a statement, seen through one column. */
export interface Row<Role extends string = string> {
  at: number;
  label: string;
  key: string;
  role?: Role;
  page: number;
  /** The whole printed line. */
  text: string;
  isHeading: boolean;
  amount?: Amount;
  /** In whole currency units. A dash or an empty cell is 0 here, so that sums work, but is never returned. */
  value: number;
  /** The value of its last printed digit. */
  step: number;
}

export type Found = Pick<Figure, "value" | "page" | "label" | "inputs"> & { currency?: string };
/** `inParts`: the statement prints parts and no total, so a tag that may be on one of the parts is no help. */
export type Withheld = { reason: string; page?: number; inParts?: boolean };
export type Reading = Found | Withheld;

export const isFound = (reading?: Reading): reading is Found => reading !== undefined && "value" in reading;

/** Each printed amount is rounded by itself, so a sum may miss by a last digit or two. */
export function agrees(a: number, b: number, rows: Row[]): boolean {
  return Math.abs(a - b) <= 2.001 * Math.max(0, ...rows.map(({ step }) => step)) + Math.abs(a) * 1e-14;
}

const MAX_TERMS = 8;

/** Whether some of the terms lead from one row to another. Issuers print a deduction with either sign. */
export function leadsTo(from: Row, terms: Row[], to: Row): boolean {
  let sums = [from.value];
  for (const { value } of terms.filter((term) => term.value !== 0).slice(0, MAX_TERMS)) {
    sums = sums.flatMap((sum) => [sum, sum + value, sum - value]);
  }
  return sums.some((sum) => agrees(sum, to.value, [from, to]));
}

export function withRole<Role extends string>(rows: Row<Role>[], ...roles: Role[]): Row<Role>[] {
  return rows.filter(({ role, isHeading }) => !isHeading && role !== undefined && roles.includes(role));
}

export function between<Role extends string>(rows: Row<Role>[], first?: Row, last?: Row): Row<Role>[] {
  return rows.filter(({ at, isHeading }) => !isHeading && at > (first?.at ?? -1) && at < (last?.at ?? Infinity));
}

export function read(row: Row | undefined, otherwise: string): Reading {
  if (!row) return { reason: otherwise };
  if (row.amount?.decimal === undefined)
    return { reason: `The row "${row.label}" has no amount for this period.`, page: row.page };
  return { value: row.value, page: row.page, label: row.label };
}

/** A figure that has no row of its own: the first row plus or minus the second. */
export function computed(first: Row, sign: 1 | -1, second: Row): Found {
  const decimals = Math.max(0, -Math.round(Math.log10(Math.min(first.step || 1, second.step || 1))));
  return {
    value: Number((first.value + sign * second.value).toFixed(decimals)),
    page: first.page,
    label: `${first.label} ${sign > 0 ? "+" : "−"} ${second.label}`,
    inputs: [first, second].map(({ label, page, value }) => ({ label, page, value })),
  };
}

/** A total without a name of its own takes that of the heading whose rows it adds up. */
function nameTotals<Role extends string>(rows: Row<Role>[]): void {
  const firstCovered = new Map<number, number>();
  for (const row of rows) {
    if (row.isHeading || row.role || !BARE_TOTAL.test(row.key)) continue;
    let sum = 0;
    for (let at = row.at - 1; at >= 0 && row.at - at < 60 && !row.role; at--) {
      const above = rows[at] as Row<Role>;
      sum += above.value;
      if (!above.isHeading) at = firstCovered.get(at) ?? at;
      else if (at < row.at - 1 && agrees(sum, row.value, [row])) {
        firstCovered.set(row.at, at + 1);
        if (above.role) Object.assign(row, { role: above.role, key: above.key, label: above.label });
      }
    }
  }
}

export function rowsOf<Role extends string>(
  lines: LabelledLine<Role>[],
  column: ColumnName,
  exponent = 0,
): Row<Role>[] {
  const rows = lines.map(({ line, label, text, key, role, amounts }, at) => {
    const amount = amounts?.[column];
    const decimals = amount?.decimal?.split(".")[1]?.length ?? 0;
    const [value, step] = amount?.decimal ? [scaled(amount.decimal, exponent), 10 ** (exponent - decimals)] : [0, 0];
    return { at, label, key, role, page: line.page, text, isHeading: !amounts, amount, value, step };
  });
  nameTotals(rows);
  return rows;
}
