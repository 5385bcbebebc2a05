import { anywhere } from "../../text.ts";
import { agrees, findSigns, leadsTo, sumOf } from "../arithmetic.ts";
import { between, type Reading, read, readSum, withRole } from "../rows.ts";
import type { IncomeRow } from "./vocabulary.ts";

/** "Net revenues" follows what it is net of, while "Net sales" is as often one part of a total. */
const NET_OF_DEDUCTIONS = /^netrevenues?$/;
/** A kind of revenue that says what it is earned from: "Membership and other income", "Rentals", 租金收入. */
const NAMED_SOURCE = anywhere(
  "^(?!.*(?:cost|expense|tax|gain|loss|ofwhich))(?:.*(?:^rent|rental|^leas|royalt|franchis|membership|premiums|subscription|licens|^interestundereffective)|(?!other|total|net|gross)[a-z]+(?:revenues?|sales)$)",
  "^(?:租金|租赁|特许权|服务|佣金|保费)收[入益]$",
);
/** A second kind of revenue: "Membership fees", "Other", 其他业务收入. */
const ANOTHER_SOURCE = anywhere(
  "^(?!.*(?:cost|expense|tax))(?:.*(?:revenue|sales|fees)|other$|其他(?:经营|营业|业务)收入)",
  "^客户合[约同]",
  NAMED_SOURCE.source,
);
/** "Rental revenues", "Revenue from hotels", 租金收入. */
const KIND_OF_REVENUE = anywhere("(?:revenues?|sales)(?:net)?$", "^(?:revenues?|sales) from", "收入$");

const MAX_PARTS = 12;

/** Under IFRS a bank's "operating income" comes before its expenses, and is its revenue. */
export function isBankIncome(row: IncomeRow, rows: IncomeRow[]): boolean {
  const later = rows.slice(row.at + 1);
  return (
    /operatingincome$|经营收益/.test(row.key) &&
    later.some(({ role, key }) => role === "expenses" || key === "operatingprofit")
  );
}

/** Sales, less excise duty or returns, are net sales. */
function isNetOf(gross: IncomeRow, net: IncomeRow, rows: IncomeRow[]): boolean {
  return net.key.startsWith("net") && net.value < gross.value && leadsTo(gross, between(rows, gross, net), net);
}

/** Under a name of its own, revenue is known by its place: gross profit follows from it, or it stands alone above the costs. */
function unusualRevenue(rows: IncomeRow[]): IncomeRow | undefined {
  const [firstCost, gross] = [withRole(rows, "cost", "totalCost", "otherCost")[0], withRole(rows, "gross")[0]];
  const [above, cost] = [firstCost, gross].map((row) => row && between(rows, undefined, row).at(-1));
  if (above && cost && gross && agrees(above.value - Math.abs(cost.value), gross.value, [gross])) {
    return { ...above, label: above.label || "(total of the revenue)" };
  }
  const [first] = between(rows);
  const next = rows.slice((first?.at ?? 0) + 1).find(({ key, isHeading }) => key || !isHeading);
  const standsAlone = next?.role === "cost" || (next?.role === "expenses" && next.isHeading);
  return standsAlone && KIND_OF_REVENUE.test(first?.key ?? "") ? first : undefined;
}

/** The other kinds of revenue that are printed next to a row, unless they only break it down. */
function sourcesBeside(row: IncomeRow, rows: IncomeRow[]): IncomeRow[] {
  const runOf = (others: IncomeRow[]): IncomeRow[] => {
    const end = others.findIndex(
      ({ role, key, value, isHeading }) => isHeading || role || value < 0 || !NAMED_SOURCE.test(key),
    );
    return end < 0 ? others : others.slice(0, end);
  };
  const [above, below] = [rows.slice(0, row.at).reverse(), rows.slice(row.at + 1)];
  const isBreakdown = (others: IncomeRow[]): boolean => {
    let sum = 0;
    for (const { value, role } of others.slice(0, MAX_PARTS)) {
      sum += value;
      if (role && role !== "revenue") return false;
      if (agrees(sum, row.value, [row])) return true;
    }
    return false;
  };
  const sources = [above, below].flatMap((others) => (isBreakdown(others) ? [] : runOf(others)));
  return sources.filter(({ value }) => value !== 0);
}

/** Whether the printed gross profit is this revenue less the line above gross profit. */
function leadsToGross(revenue: IncomeRow, rows: IncomeRow[]): boolean {
  const [gross] = withRole(rows, "gross");
  const cost = between(rows, revenue, gross).at(-1);
  return Boolean(gross && cost && agrees(revenue.value - Math.abs(cost.value), gross.value, [gross]));
}

/** The one row that is the whole of revenue, or `null` when revenue is printed in parts. */
function findTotal(rows: IncomeRow[]): IncomeRow | null | undefined {
  const firstCost = withRole(rows, "cost", "totalCost", "gross")[0];
  const top = between(rows, undefined, firstCost);
  const [plain, totals] = [withRole(top, "revenue"), withRole(top, "totalRevenue")];
  const chinese = plain.find(({ key }) => key === "营业收入");
  const net =
    withRole(top, "netRevenue")[0] ??
    plain.slice(-1).find(({ key, at }) => NET_OF_DEDUCTIONS.test(key) && !totals.some((row) => row.at > at));
  const total = chinese ?? net ?? totals.at(-1);
  if (total) return total;

  const last = plain.at(-1);
  const wide = withRole(top, "wideRevenue")[0] ?? withRole(top, "operating").find((row) => isBankIncome(row, rows));
  // At a bank, a line called "Revenues" or "Sales" is one kind of fee.
  const isBank = withRole(top, "netInterestIncome").some(({ at }) => at < (last?.at ?? Infinity));
  if (isBank) return wide ?? plain.find(({ key }) => key === "经营收入") ?? null;
  if (!last) return wide ?? unusualRevenue(rows);
  // A total without a name has taken its heading's.
  const heading = rows.slice(0, last.at).findLast(({ isHeading, role }) => isHeading && role === "revenue");
  if (heading?.label === last.label || isNetOf(plain[0] as IncomeRow, last, top)) return last;
  const sources = leadsToGross(last, rows) ? [] : sourcesBeside(last, rows);
  if (sources.length > 0) {
    const sum = last.value + sumOf(sources);
    const unnamed = between(top, last).find((row) => row.key === "" && agrees(sum, row.value, [row]));
    return unnamed ? { ...unnamed, label: "(total of the revenue)" } : (wide ?? unusualRevenue(rows) ?? null);
  }
  const [sibling, next] = between(top, last);
  const hasSibling = sibling && !sibling.role && ANOTHER_SOURCE.test(sibling.key);
  const isSummed = next?.key === "" && agrees(last.value + (sibling?.value ?? 0), next.value, [next]);
  if (hasSibling && (heading || isSummed)) return wide ?? unusualRevenue(rows) ?? null;
  if (new Set(plain.map(({ value }) => value)).size === 1) return last;
  // Beside revenue, turnover counts in joint ventures' sales or gross proceeds.
  const named = plain.filter(({ key }) => key !== "turnover");
  return named.length === 1 ? named[0] : (unusualRevenue(rows) ?? null);
}

/** The rows that revenue is the sum of, when the next profit follows from them and from the costs between. */
function provenParts(rows: IncomeRow[]): IncomeRow[] {
  const [interest] = withRole(rows, "netInterestIncome");
  if (interest) {
    const other = withRole(rows, "nonInterestIncome").at(-1);
    return other ? [interest, other] : [];
  }
  const firstCost = rows.find(({ role }) => role === "cost" || role === "otherCost" || role === "expenses");
  const profit = withRole(between(rows, firstCost), "gross", "operating")[0];
  const parts = between(rows, undefined, firstCost);
  const [first] = parts;
  if (!first || !firstCost || !profit || !parts.every(({ key }) => ANOTHER_SOURCE.test(key))) return [];
  const costs = between(rows, parts.at(-1), profit);
  return findSigns({ ...first, value: sumOf(parts) }, costs, profit, () => "cost") ? parts : [];
}

/** Revenue, and a row with its value for the checks of what follows it. */
export function findRevenue(rows: IncomeRow[]): { reading: Reading; row?: IncomeRow } {
  const total = findTotal(rows);
  if (total) return { reading: read(total), row: total };
  const parts = provenParts(rows);
  const last = parts.at(-1);
  if (last && parts.length > 1) return { reading: readSum(parts), row: { ...last, value: sumOf(parts) } };
  return total === null
    ? { reading: { reason: "Revenue is printed in several lines without a total.", inParts: true } }
    : { reading: { reason: "The income statement has no line for total revenue." } };
}
