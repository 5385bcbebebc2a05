import type { Table } from "../../core/table.ts";
import type { StatedUnit } from "./scales.ts";

/** What other tables say of a number that is printed with the same digits. */
interface Printing {
  currency: string;
  exponent: number;
  periodEnd?: string;
  months?: number;
  isBalance: boolean;
}

/** Fewer digits agree by chance too often. */
const MIN_DIGITS = 4;
const MAX_PRINTINGS = 12;

/** A number as printed, in hundredths, unless its digits are too few or too round to tell it by. */
function keyOf(value: number, exponent = 0): number | undefined {
  const hundredths = Math.round(Math.abs(value / 10 ** exponent) * 100);
  let digits = hundredths;
  while (digits > 0 && digits % 10 === 0) digits /= 10;
  return digits >= 10 ** (MIN_DIGITS - 1) ? hundredths : undefined;
}

/** Finds a table's numbers in the document's other tables, whose unit or period is known. */
export class Printings {
  private readonly byDigits = new Map<number, Printing[]>();

  constructor(tables: Table[], isBalanceSheet: (table: Table) => boolean) {
    for (const table of tables) {
      const isBalance = isBalanceSheet(table);
      for (const row of table.rows) {
        // A table of flows also prints the balances that it starts and ends with.
        const isFlow = !/balance|beginning|\bend\b|余额|结余/i.test(row.label);
        for (const [at, column] of table.columns.entries()) {
          const { unit = "", exponent = 0 } = column.unit ? column : row;
          const key = /^[A-Z]{3}$/.test(unit) && keyOf(row.cells[at]?.value ?? 0, exponent);
          if (!key) continue;
          const printings = this.byDigits.get(key) ?? [];
          if (printings.length < MAX_PRINTINGS)
            printings.push({
              currency: unit,
              exponent,
              periodEnd: column.periodEnd,
              months: isFlow ? column.months : undefined,
              isBalance,
            });
          this.byDigits.set(key, printings);
        }
      }
    }
  }

  /** The unit of a table that states none, when its numbers are printed elsewhere and always in that unit. */
  unitOf({ columns, rows }: Table): StatedUnit | undefined {
    const keys = new Set(
      rows.flatMap((row) =>
        row.cells.flatMap((cell, at) => (cell && !row.unit && !columns[at]?.unit && keyOf(cell.value)) || []),
      ),
    );
    const found = [...keys].filter((key) => this.byDigits.has(key));
    const printings = found.flatMap((key) => this.byDigits.get(key) ?? []);
    const [first] = printings;
    const digits = found.map((key) => String(key).replace(/0+$/, "")).join("").length;
    const isProven = digits >= 9 && found.length >= keys.size / 10;
    const agree = printings.every(
      ({ currency, exponent }) => currency === first?.currency && exponent === first.exponent,
    );
    return first && isProven && agree ? { currency: first.currency, exponent: first.exponent } : undefined;
  }

  /** The length of columns that are headed by a date alone, when their numbers are printed elsewhere as flows to that date. */
  monthsOf({ columns, rows }: Table): number | undefined {
    const byCell = rows.flatMap((row) =>
      columns.flatMap((column, at) => {
        const key =
          column.periodEnd && !column.months && keyOf(row.cells[at]?.value ?? 0, (column.unit ? column : row).exponent);
        if (!key) return [];
        const isOfDate = ({ periodEnd, months, isBalance }: Printing): boolean =>
          periodEnd === column.periodEnd && Boolean(months || isBalance);
        return [(this.byDigits.get(key) ?? []).filter(isOfDate)];
      }),
    );
    const printings = byCell.flat();
    // In a long table, two numbers are printed elsewhere by chance.
    const isProven = printings.length >= Math.max(2, byCell.length / 8);
    const lengths = new Set(printings.map(({ months }) => months));
    return isProven && lengths.size === 1 ? printings[0]?.months : undefined;
  }
}
