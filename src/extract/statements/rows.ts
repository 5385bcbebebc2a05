import type { Figure } from "../../core/figure.ts";
import type { TableCell } from "../../core/table.ts";

/** A row or heading of a statement, seen through one column. */
export interface Row<Role extends string = string> {
  /** Its position among the statement's rows and headings. */
  at: number;
  label: string;
  /** The label's letters, which wordings are matched against. */
  key: string;
  role?: Role;
  isHeading: boolean;
  /** Set on a total that is printed without a name, and has taken its heading's. */
  isNamedByHeading?: boolean;
  section?: string;
  page: number;
  /** The whole printed line. */
  text: string;
  /** Absent for a dash or a blank. */
  cell?: TableCell;
  /** As the table gives it: `USD`, `USD/share`, `shares`. Absent when it is not certain. */
  unit?: string;
  /** The power of ten that its printed number was multiplied by: -2 for cents. */
  exponent?: number;
  /** In whole units. A dash or a blank is 0 here, so that sums work, but is never returned. */
  value: number;
  /** The value of its last printed digit. */
  step: number;
  /** Whether any column prints it negative, which shows that the issuer gives this row a sign. */
  isEverNegative: boolean;
  /** On a total: the positions of the rows that add up to it in every column. */
  parts?: number[];
}

export type Found = Pick<Figure, "value" | "label" | "page" | "row" | "column" | "length" | "inputs" | "currency">;
export interface Withheld {
  reason: string;
  page?: number;
  /** The statement prints parts and no total, so a tag that may be on one of the parts is no help. */
  inParts?: boolean;
}
export type Reading = Found | Withheld;

export const isFound = (reading?: Reading): reading is Found => reading !== undefined && "value" in reading;
export const isCurrency = (unit?: string): unit is string => /^[A-Z]{3}$/.test(unit ?? "");
export const isPerShareUnit = (unit?: string): unit is string => /^[A-Z]{3}\/share$/.test(unit ?? "");

/** The rows, not the headings, that have one of these roles. */
export function withRole<Role extends string>(rows: Row<Role>[], ...roles: Role[]): Row<Role>[] {
  return rows.filter(({ role, isHeading }) => !isHeading && role !== undefined && roles.includes(role));
}

/** The rows, not the headings, after `first` and before `last`. Either end may be left open. */
export function between<Role extends string>(rows: Row<Role>[], first?: Row, last?: Row): Row<Role>[] {
  return rows.filter(({ at, isHeading }) => !isHeading && at > (first?.at ?? -1) && at < (last?.at ?? Infinity));
}

/** The page reader leaves this mark where a glyph that touches a figure has no known meaning. */
export const isUnreadable = ({ cell, text }: Row): boolean => !cell && text.includes("\ufffd");

/** A row's amount of money with its place, or why it has none. `otherwise` is the reason when there is no row. */
export function read(row: Row | undefined, otherwise = ""): Reading {
  if (!row) return { reason: otherwise };
  const { label, page, cell, unit, value } = row;
  if (isUnreadable(row)) return { reason: `The amount of "${label}" has a sign that cannot be read.`, page };
  if (!cell) return { reason: `The row "${label}" has no amount for this period.`, page };
  if (!isCurrency(unit)) return { reason: `The currency or scale of the row "${label}" is not certain.`, page };
  return { ...cell, value, label, currency: unit };
}

/** A cost or payment is positive, whichever way the statement prints it. */
export const asCost = <R extends Row>(row: R): R => ({ ...row, value: Math.abs(row.value) });

/** A figure that has no row of its own: some readings added, and others subtracted. */
export function combine(added: Reading[], subtracted: Reading[] = []): Reading {
  const all = [...added, ...subtracted];
  const withheld = all.find((reading) => !isFound(reading));
  const [first, ...others] = all as [Found, ...Found[]];
  if (withheld || others.length === 0) return withheld ?? first;
  if (others.some(({ currency }) => currency !== first.currency)) {
    return { reason: "Its parts are in different currencies.", page: first.page };
  }
  const inputs = (all as Found[]).flatMap(({ inputs: own, currency: _, ...printed }, at) =>
    (own ?? [printed]).map(({ sign, ...input }: NonNullable<Found["inputs"]>[number]) =>
      (sign === -1) !== at >= added.length ? { ...input, sign: -1 as const } : input,
    ),
  );
  const total = inputs.reduce((sum, input) => sum + ("sign" in input ? -input.value : input.value), 0);
  const label = inputs.map((input, at) => (at === 0 ? input.label : `${"sign" in input ? "−" : "+"} ${input.label}`));
  // No statement prints less than a cent, so rounding removes only the error of adding in binary.
  return {
    value: Number(total.toFixed(2)),
    page: first.page,
    label: label.join(" "),
    currency: first.currency,
    inputs,
  };
}

/** The sum of some rows, of which those with a dash or a blank are nil. */
export function readSum(rows: Row[], otherwise = ""): Reading {
  const printed = rows.filter((row) => row.cell || isUnreadable(row));
  return printed.length === 0 ? read(rows[0], otherwise) : combine(printed.map((row) => read(row)));
}
