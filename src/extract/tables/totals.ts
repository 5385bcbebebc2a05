import type { Amount } from "./numbers.ts";

type Digits = Pick<Amount, "decimal">;

/** A row as arithmetic sees it. */
export interface Addend {
  label: string;
  indent: number;
  /** The first row under a heading may equal a total above it, as the first part of another breakdown. */
  opensSection?: boolean;
  cells: (Digits | undefined)[];
}

/** For each row that is a total, the indexes of its terms, as `TableRow` has them. */
export interface Totals {
  parts: (number[] | undefined)[];
  netOf: (number[] | undefined)[];
  /** The "of which" rows, with those indented beneath them. */
  isBreakdown: boolean[];
}

const MAX_PARTS = 60;
/** A row that is called a total may sum a long list, as of subsidiaries. */
const MAX_PARTS_OF_NAMED = 250;
export const TOTAL_LABEL = /^$|\b(?:sub-?)?totals?\b|[合小总總] ?[计計]|[总總][额額值]/i;
/** Printed without a minus sign, but taken away. */
const LESS = /^(?:[减減][:：]|less\b)/i;
const OF_WHICH = /^(?:其中|of which|including)/i;

/** A running sum of rows, column by column. */
class Sum {
  private readonly sums: number[];
  readonly parts: number[] = [];

  constructor(
    private readonly total: number[],
    private readonly steps: number[],
  ) {
    this.sums = total.map(() => 0);
  }

  add(index: number, values: number[]): void {
    this.parts.push(index);
    for (let at = 0; at < values.length; at++) (this.sums[at] as number) += values[at] as number;
  }

  /** Rounded parts may miss their total by a unit or two of the last digit, which only a long total can afford. */
  matches(mayBeRounded: boolean): boolean {
    return this.total.every((value, at) => {
      if (Number.isNaN(value)) return true;
      const step = this.steps[at] as number;
      const slack = mayBeRounded && Math.abs(value) >= 300 * step ? Math.min(2, this.parts.length >> 1) : 0;
      return Math.abs(value - (this.sums[at] as number)) <= (slack + 0.4) * step;
    });
  }
}

/** What one unit of a number's last digit is worth. */
function stepOf(amount: Digits | undefined): number {
  const { decimal = "" } = amount ?? {};
  const point = decimal.indexOf(".");
  return point < 0 ? 1 : 10 ** (point + 1 - decimal.length);
}

/** The rows that open with a word such as "其中：" or "减：", and those indented beneath them, for which it stands too. */
function findLedBy(leadIn: RegExp, rows: Addend[]): boolean[] {
  let indent: number | undefined;
  return rows.map((row, at) => {
    // The word may hang to the left of the row above, whose siblings are then indented too.
    if (leadIn.test(row.label)) indent = Math.max(row.indent, leadIn === OF_WHICH ? rows[at - 1]?.indent || 0 : 0);
    else if (indent !== undefined && (!(row.indent > indent + 2) || TOTAL_LABEL.test(row.label))) indent = undefined;
    return indent !== undefined;
  });
}

/**
 * For each row, the rows that add up to it in every column that `isAdditive`: those just above it, where a subtotal
 * stands for its own parts, or else those just beneath it.
 */
export function findTotals(rows: Addend[], isAdditive: boolean[]): Totals {
  const cells = rows.map((row) => row.cells.filter((_, at) => isAdditive[at]));
  const values = cells.map((row) => row.map((amount) => Number(amount?.decimal ?? 0)));
  const isBreakdown = findLedBy(OF_WHICH, rows);
  const parts: (number[] | undefined)[] = rows.map(() => undefined);
  const netOf = [...parts];
  const isLess = rows.map(({ label }) => LESS.test(label));
  const negating = (isTaken: boolean[]): number[][] =>
    values.map((row, index) => (isTaken[index] ? row.map((value) => -value) : row));
  const signings = isLess.includes(true) ? [negating(isLess), negating(findLedBy(LESS, rows))] : [];
  const hasValue = (index: number): boolean => (values[index] as number[]).some(Boolean);

  /** The shortest run of the candidates that adds up to a row. */
  function partsAmong(
    index: number,
    candidates: number[],
    mayBeNamed: boolean,
    addends = values,
  ): number[] | undefined {
    const isNamed = mayBeNamed && TOTAL_LABEL.test((rows[index] as Addend).label);
    // Small numbers add up by chance, so a row that is not called a total needs more digits to prove it.
    const digits = (cells[index] ?? []).reduce(
      (all, amount) => all + (amount?.decimal?.replace(/^[-0.]+|\./g, "").length ?? 0),
      0,
    );
    if (digits < (isNamed ? 1 : 4) || (mayBeNamed && !isNamed && rows[index]?.opensSection)) return undefined;
    // A total may be left blank in a column whose sum would mean nothing.
    const total = (cells[index] ?? []).map((amount) => Number(amount?.decimal ?? (isNamed ? Number.NaN : 0)));
    const sum = new Sum(total, (cells[index] ?? []).map(stepOf));
    let counted = 0;
    let single: number[] | undefined;
    for (const candidate of candidates) {
      sum.add(candidate, addends[candidate] as number[]);
      if (hasValue(candidate)) counted++;
      if (!hasValue(candidate) || !sum.matches(isNamed && counted > 1)) continue;
      if (counted > 1) return sum.parts;
      if (isNamed) single = [...sum.parts];
      if (single) break;
    }
    return single;
  }

  let open: number[] = [];
  for (const index of rows.keys()) {
    const isNamed = TOTAL_LABEL.test((rows[index] as Addend).label);
    const recent = open.slice(isNamed ? -MAX_PARTS_OF_NAMED : -MAX_PARTS).reverse();
    const withoutBreakdowns = recent.filter((other) => !isBreakdown[other]);
    const found =
      partsAmong(index, recent, true) ??
      (withoutBreakdowns.length < recent.length ? partsAmong(index, withoutBreakdowns, true) : undefined);
    const mayBeNet = !found && recent.some((other) => isLess[other]);
    const terms = mayBeNet
      ? signings.map((signed) => partsAmong(index, withoutBreakdowns, true, signed)).find(Boolean)
      : found;
    if (terms) {
      (found ? parts : netOf)[index] = terms.toReversed();
      open.length = open.lastIndexOf(terms.at(-1) as number);
    } else {
      // A total may also stand above its parts, which then count once, through it.
      for (let at = 1; at < Math.min(recent.length, 15) && !isNamed; at++) {
        const head = recent[at] as number;
        const beneath = [...recent.slice(0, at).reverse(), index];
        // "Gross profit" is also the sum of the expenses and the profit beneath it, but they are not set out as its parts.
        const isSetOut = beneath.every(
          (part) => isBreakdown[part] || (rows[part] as Addend).indent > (rows[head] as Addend).indent + 2,
        );
        const isAbove = isSetOut && !parts[head] && partsAmong(head, beneath, false)?.length === beneath.length;
        if (!isAbove) continue;
        parts[head] = beneath;
        open = open.slice(0, open.lastIndexOf(head));
        open.push(head);
        break;
      }
      if (parts[open.at(-1) ?? -1]?.at(-1) === index) continue;
    }
    open.push(index);
  }
  return { parts, netOf, isBreakdown };
}
