import { agrees, findSigns, isTotalOf, sumOf, withoutParts } from "../arithmetic.ts";
import type { Readings } from "../from-rows.ts";
import { asCost, between, combine, isFound, type Reading, read, readSum, withRole } from "../rows.ts";
import { findRevenue, isBankIncome } from "./revenue.ts";
import type { IncomeRole, IncomeRow } from "./vocabulary.ts";

const NO_COST =
  "The income statement has no cost of revenue line; banks, insurers and issuers that list expenses by nature print none.";
const isCost = ({ role }: IncomeRow): boolean => role === "cost" || role === "otherCost";

/** A subtotal without a name is gross profit when the overheads come after it. */
function findGross(rows: IncomeRow[]): IncomeRow | undefined {
  const overheads = between(rows).find(({ key }) => /administrative/.test(key));
  const unnamed = overheads && between(rows, withRole(rows, "cost")[0] ?? overheads, overheads);
  return withRole(rows, "gross")[0] ?? unnamed?.findLast(({ key }) => key === "");
}

/** Whether the expenses that these parts stand among add up, which shows that no row of them was lost. */
function areAllExpensesRead(rows: IncomeRow[], revenue: IncomeRow, parts: IncomeRow[]): boolean {
  const end = withRole(between(rows, parts.at(-1)), "expenses", "operating", "beforeTax")[0];
  if (!end) return false;
  const expenses = between(rows, revenue, end);
  return end.role === "expenses"
    ? isTotalOf(end, expenses)
    : findSigns(revenue, expenses, end, () => "expense") !== undefined;
}

function readCost(rows: IncomeRow[], revenue?: IncomeRow): Reading {
  const gross = findGross(rows);
  const above = between(rows, undefined, gross);
  const parts = above.filter(isCost);
  const headings = rows.filter((row) => row.isHeading && isCost(row));
  const leavesGross = (cost: number): boolean =>
    Boolean(revenue && gross && agrees(revenue.value - Math.abs(cost), gross.value, [revenue, gross]));
  const totals = withRole(above, "totalCost", "cost");
  const isHeadingsTotal = (row: IncomeRow): boolean =>
    headings.some(
      (heading) => heading.key === row.key && (heading.label === row.label || between(rows, heading, row).length > 1),
    );
  // Whatever it is called, the last line before gross profit is the cost if it makes up the difference.
  const steps = revenue && gross ? withoutParts(between(rows, revenue, gross)) : [];
  const last = steps.slice(-1).map((row) => ({ ...row, label: row.label || "(total of the costs)" }));
  const proven = [...last, ...totals].findLast(({ value }) => leavesGross(value));
  if (proven) return read(asCost(proven));
  // "Cost of goods sold" and "Restructuring charges - cost of goods sold" are both above gross profit.
  if (
    steps.length > 1 &&
    leavesGross(sumOf(steps)) &&
    steps.every((row) => isCost(row) || row.value === 0 || headings.length > 0)
  ) {
    const sign = Math.sign(sumOf(steps));
    return readSum(steps.map((row) => ({ ...row, value: sign * row.value })));
  }

  const total = totals.findLast((row) => row.role === "totalCost" || isHeadingsTotal(row));
  const row = total ?? (parts.length === 1 && headings.length === 0 ? totals[0] : undefined);
  if (row && steps.length === 1 && gross?.role) {
    return {
      reason: "Revenue less this cost is not the gross profit printed, so a row may be misread.",
      page: row.page,
    };
  }
  if (row || (parts.length < 2 && headings.length === 0)) return read(row && asCost(row), NO_COST);
  const areSales = parts.some(({ role }) => role === "cost") && headings.length === 0;
  if (revenue && !gross && areSales && areAllExpensesRead(rows, revenue, parts))
    return readSum(withoutParts(parts).map(asCost));
  return {
    reason: "The cost of revenue is printed in several lines without a total.",
    page: parts[0]?.page,
    inParts: true,
  };
}

/** An expense's line, or the sum of its lines: "Selling expenses" and "Distribution costs". */
function readExpense(rows: IncomeRow[], role: IncomeRole, otherwise: string): Reading {
  const lines = withoutParts(withRole(rows, role));
  const total = lines.findLast(({ key }) => key.startsWith("total"));
  return readSum((total ? [total] : lines).map(asCost), otherwise);
}

function readInterest(rows: IncomeRow[]): Reading {
  const lines = withoutParts(withRole(rows, "interest"));
  // In a mainland group with a cost of sales, 利息支出 is its finance company's cost of deposits.
  const hasSales = withRole(rows, "cost").length > 0;
  const own = lines.filter(({ key }) => !(hasSales && key === "利息支出"));
  const gross = own.filter(({ key }) => !key.endsWith("net"));
  const candidates = gross.length > 0 ? gross : own;
  const row = candidates.find(({ key }) => key.startsWith("total")) ?? candidates[0];
  if (row && candidates.length > 1 && !row.key.startsWith("total")) {
    return { reason: "Interest expense is printed in several lines without a total.", page: row.page, inParts: true };
  }
  // "Interest expense (income), net" that changes sign from year to year is an expense only by a guess.
  if (row && /income/i.test(row.label)) {
    return { reason: `Interest is printed only net of interest income, in "${row.label}".`, page: row.page };
  }
  return read(row && asCost(row), "The income statement has no line for interest expense alone; a note may give it.");
}

function readOverheads(rows: IncomeRow[]): Readings {
  const [together] = withRole(rows, "sellingAndAdmin");
  const notApart = (what: string): string =>
    together
      ? `The income statement prints ${what} only as a part of "${together.label}", which is sga_expense.`
      : `The income statement has no line for ${what}.`;
  const selling_expense = readExpense(rows, "selling", notApart("selling expense"));
  const admin_expense = readExpense(rows, "admin", notApart("administrative expense"));
  const apart =
    isFound(selling_expense) && isFound(admin_expense) ? combine([selling_expense, admin_expense]) : undefined;
  const none =
    "The income statement has no line for selling, general and administrative expense, nor one for each part.";
  return {
    selling_expense,
    admin_expense,
    sga_expense: together || !apart ? readExpense(rows, "sellingAndAdmin", none) : apart,
  };
}

/** The lines above profit before tax. */
export function readTrading(all: IncomeRow[]): Readings {
  const end = withRole(all, "beforeTax", "perShare")[0];
  const rows = all.slice(0, end && end.at + 1);
  const { reading: revenue, row: revenueRow } = findRevenue(rows.slice(0, end?.at));
  const cost_of_revenue = readCost(rows, revenueRow);
  const gross = withRole(rows, "gross")[0];
  const operating = withRole(rows, "operating").findLast((row) => !isBankIncome(row, rows));
  const research = withRole(rows, "research").at(-1);
  const noGross = {
    reason: "The income statement prints no gross profit, nor both revenue and its whole cost to work it out from.",
  };
  const canCompute = isFound(revenue) && isFound(cost_of_revenue);
  return {
    revenue,
    cost_of_revenue,
    gross_profit: gross?.cell ? read(gross) : canCompute ? combine([revenue], [cost_of_revenue]) : noGross,
    ...readOverheads(rows),
    rd_expense: read(
      research && asCost(research),
      "The income statement has no line for research and development expense; a note may give it.",
    ),
    operating_profit: read(operating, "The income statement has no operating profit line."),
    interest_expense: readInterest(rows),
  };
}
