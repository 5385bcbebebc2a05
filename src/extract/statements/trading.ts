import type { IncomeRow } from "./income-vocabulary.ts";
import { findRevenue, isBankIncome } from "./revenue.ts";
import { agrees, between, isFound, type Reading, read, withRole } from "./rows.ts";

type Trading = Record<"revenue" | "cost_of_revenue" | "operating_profit" | "rd_expense", Reading>;

/** Costs are positive, whichever way the statement prints them. */
function asCost(reading: Reading): Reading {
  return isFound(reading) ? { ...reading, value: Math.abs(reading.value) } : reading;
}

/** A subtotal without a name is gross profit when the overheads come after it. */
function findGross(rows: IncomeRow[]): IncomeRow | undefined {
  const overheads = between(rows).find(({ key }) => /administrative/.test(key));
  const unnamed = overheads && between(rows, withRole(rows, "cost")[0] ?? overheads, overheads);
  return withRole(rows, "gross")[0] ?? unnamed?.findLast(({ key }) => key === "");
}

function readCost(rows: IncomeRow[], revenue?: IncomeRow): Reading {
  const gross = findGross(rows);
  const above = between(rows, undefined, gross);
  const isCost = ({ role }: IncomeRow): boolean => role === "cost" || role === "otherCost";
  const parts = above.filter(isCost);
  const headings = rows.filter((row) => row.isHeading && isCost(row));
  const closes = (row: IncomeRow): boolean =>
    Boolean(revenue && gross && agrees(revenue.value - Math.abs(row.value), gross.value, [revenue, gross]));
  const totals = withRole(above, "totalCost", "cost");
  const named = (row: IncomeRow): boolean =>
    headings.some(
      (heading) => heading.key === row.key && (heading.label === row.label || between(rows, heading, row).length > 1),
    );
  // Whatever it is called, the last line before gross profit is the cost if it makes up the difference.
  const steps = revenue && gross ? between(rows, revenue, gross) : [];
  const last = steps.slice(-1).map((row) => ({ ...row, label: row.label || "(total of the costs)" }));
  const total =
    [...last, ...totals].findLast(closes) ?? totals.findLast((row) => row.role === "totalCost" || named(row));
  const row = total ?? (parts.length === 1 && headings.length === 0 ? totals[0] : undefined);
  if (!row && (parts.length > 1 || headings.length > 0)) {
    return {
      reason: "The cost of revenue is printed in several lines without a total.",
      page: parts[0]?.page,
      inParts: true,
    };
  }
  if (row && steps.length === 1 && gross?.role && !closes(row)) {
    return {
      reason: "Revenue less this cost is not the gross profit printed, so a row may be misread.",
      page: row.page,
    };
  }
  return asCost(
    read(
      row,
      "The income statement has no cost of revenue line; banks, insurers and issuers that list expenses by nature print none.",
    ),
  );
}

/** The lines above profit before tax. */
export function readTrading(all: IncomeRow[]): Trading {
  const rows = all.slice(0, withRole(all, "beforeTax", "perShare")[0]?.at);
  const revenue = findRevenue(rows);
  const operating = withRole(rows, "operating").findLast((row) => !isBankIncome(row, rows));
  const research = withRole(rows, "research");
  return {
    revenue: "reason" in revenue ? revenue : read(revenue, ""),
    cost_of_revenue: readCost(rows, "reason" in revenue ? undefined : revenue),
    operating_profit: read(operating, "The income statement has no operating profit line."),
    rd_expense: asCost(
      read(
        research.at(-1),
        "The income statement has no line for research and development expense; a note may give it.",
      ),
    ),
  };
}
