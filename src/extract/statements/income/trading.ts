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

/** The words that say a row is revenue or a cost, and not what it is earned from or spent on. */
const GENERIC_WORDS = /^(?:total|net)|costs?(?:of)?|expenses?|revenues?|income|fees|sales|sold|operating|andother|s$/g;
const subjectOf = ({ key }: IncomeRow): string => key.replace(GENERIC_WORDS, "").replace(/s$/, "");
const MIN_SUBJECT_LENGTH = 4;
/** "Losses and loss adjustment expenses", "Policyholder benefits": an insurer's main cost. */
const INSURANCE_CLAIMS = /lossadjustment|policyholders?benefits|policybenefits/;

/**
 * Whether a lone cost belongs to only one of the kinds of revenue. Either another kind has an expense of its own, as
 * "Franchise costs" beside "Franchise revenues", or the cost is of the lesser kind, as a landlord's "Cost of sales".
 */
function isCostOfOneKind(rows: IncomeRow[], revenue: IncomeRow, cost: IncomeRow): boolean {
  const kinds = between(rows).filter(({ at, role }) => at <= revenue.at && role !== "totalRevenue");
  const end = withRole(between(rows, revenue), "expenses", "operating", "beforeTax")[0];
  const others = between(rows, revenue, end).filter(({ role, key, value }) => !role && key && value !== 0);
  const kindsOf = (subject: string): IncomeRow[] => kinds.filter(({ key }) => key.includes(subject));
  const subjects = others
    .map(subjectOf)
    .filter((subject) => subject.length >= MIN_SUBJECT_LENGTH && subject !== "other");
  if (subjects.some((subject) => kindsOf(subject).length > 0)) return true;
  const own = kindsOf(subjectOf(cost) || cost.key.replace(/^costs?of/, ""));
  const isOfLesserKind = own.length > 0 && sumOf(own) < revenue.value / 2;
  return isOfLesserKind && others.some(({ value }) => Math.abs(value) > Math.abs(cost.value));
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
  const isInsurer = rows.some(({ key }) => INSURANCE_CLAIMS.test(key));
  if (row && !total && !gross && (isInsurer || (revenue && isCostOfOneKind(rows, revenue, row)))) {
    const reason = `"${row.label}" is the cost of only a part of revenue, and no total cost is printed.`;
    return { reason, page: row.page, inParts: true };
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

/** The last line is net of any grants, unless the lines are those with related parties and with others. */
function readResearch(rows: IncomeRow[]): Reading {
  const none = "The income statement has no line for research and development expense; a note may give it.";
  const lines = withRole(rows, "research");
  const last = lines.at(-1);
  return /related|affiliate/i.test(last?.label ?? "")
    ? readExpense(rows, "research", none)
    : read(last && asCost(last), none);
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
  const noGross = {
    reason: "The income statement prints no gross profit, nor both revenue and its whole cost to work it out from.",
  };
  const canCompute = isFound(revenue) && isFound(cost_of_revenue);
  return {
    revenue,
    cost_of_revenue,
    gross_profit: gross?.cell ? read(gross) : canCompute ? combine([revenue], [cost_of_revenue]) : noGross,
    ...readOverheads(rows),
    rd_expense: readResearch(rows),
    operating_profit: read(operating, "The income statement has no operating profit line."),
    interest_expense: readInterest(rows),
  };
}
