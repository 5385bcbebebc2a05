import type { IncomeRole } from "./income-vocabulary.ts";
import { agrees, between, isFound, leadsTo, type Reading, type Row, read, type Withheld, withRole } from "./rows.ts";

type IncomeRow = Row<IncomeRole>;
type Trading = Record<"revenue" | "cost_of_revenue" | "operating_profit" | "rd_expense", Reading>;

/** "Net revenues" follows what it is net of, while "Net sales" is as often one part of a total. */
const NET_OF_DEDUCTIONS = /^netrevenues?$/;

const distinct = (rows: IncomeRow[]): number => new Set(rows.map(({ value }) => value)).size;

/** Under IFRS a bank's "operating income" comes before its expenses, and is its revenue. */
function isBankIncome(row: IncomeRow, rows: IncomeRow[]): boolean {
  const later = rows.slice(row.at + 1);
  return (
    /operatingincome$/.test(row.key) && later.some(({ role, key }) => role === "expenses" || key === "operatingprofit")
  );
}

const ANOTHER_SOURCE = /^(?!.*(?:cost|expense|tax))(?:.*(?:revenue|sales|fees)|other$)/;
const IN_PARTS: Withheld = { reason: "Revenue is printed in several lines without a total.", inParts: true };

/** Sales, less excise duty or returns, are net sales. */
function isNetOf(gross: IncomeRow, net: IncomeRow, rows: IncomeRow[]): boolean {
  return net.key.startsWith("net") && net.value < gross.value && leadsTo(gross, between(rows, gross, net), net);
}

function findRevenue(rows: IncomeRow[]): IncomeRow | Withheld {
  const firstCost = withRole(rows, "cost", "totalCost", "gross")[0];
  const top = between(rows, undefined, firstCost);
  const [plain, totals] = [withRole(top, "revenue"), withRole(top, "totalRevenue")];
  const chinese = plain.find(({ key }) => key === "营业收入");
  const net =
    withRole(top, "netRevenue")[0] ??
    plain.findLast(({ key }) => NET_OF_DEDUCTIONS.test(key) && !totals.some(({ at }) => at > (plain.at(-1)?.at ?? 0)));
  const total = chinese ?? net ?? totals.at(-1);
  if (total) return total;

  const last = plain.at(-1);
  const wide = withRole(top, "wideRevenue")[0] ?? withRole(top, "operating").find((row) => isBankIncome(row, rows));
  if (!last) return wide ?? { reason: "The income statement has no line for total revenue." };
  // A total without a name has taken its heading's.
  const heading = rows.slice(0, last.at).findLast(({ isHeading, role }) => isHeading && role === "revenue");
  if (heading?.label === last.label || isNetOf(plain[0] as IncomeRow, last, top)) return last;
  const [sibling, next] = between(top, last);
  const hasSibling = sibling && !sibling.role && ANOTHER_SOURCE.test(sibling.key);
  const summed = next?.key === "" && agrees(last.value + (sibling?.value ?? 0), next.value, [next]);
  if (hasSibling && (heading || summed)) return wide ?? IN_PARTS;
  // Beside revenue, turnover counts in joint ventures' sales or gross proceeds.
  const named = plain.filter(({ key }) => key !== "turnover");
  return distinct(plain) === 1 ? last : named.length === 1 ? (named[0] as IncomeRow) : IN_PARTS;
}

/** Costs are positive, whichever way the statement prints them. */
function asCost(reading: Reading): Reading {
  return isFound(reading) ? { ...reading, value: Math.abs(reading.value) } : reading;
}

function readCost(rows: IncomeRow[], revenue?: IncomeRow): Reading {
  const gross = withRole(rows, "gross")[0];
  const above = between(rows, undefined, gross);
  const isCost = ({ role }: IncomeRow): boolean => role === "cost" || role === "otherCost";
  const parts = above.filter(isCost);
  const headings = rows.filter((row) => row.isHeading && isCost(row));
  const closes = (row: IncomeRow): boolean =>
    Boolean(revenue && gross && agrees(revenue.value - Math.abs(row.value), gross.value, [revenue, gross]));
  const totals = withRole(above, "totalCost", "cost");
  const named = (row: IncomeRow): boolean => headings.some(({ label }) => label === row.label);
  // Whatever it is called, the one line between revenue and gross profit is the cost.
  const sole = revenue && gross && between(rows, revenue, gross).length === 1 ? between(rows, revenue, gross) : [];
  const total =
    [...totals, ...sole].findLast(closes) ?? totals.findLast((row) => row.role === "totalCost" || named(row));
  const row = total ?? (parts.length === 1 && headings.length === 0 ? totals[0] : undefined);
  if (!row && (parts.length > 1 || headings.length > 0)) {
    return {
      reason: "The cost of revenue is printed in several lines without a total.",
      page: parts[0]?.page,
      inParts: true,
    };
  }
  if (row && sole.length > 0 && !closes(row)) {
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
