import type { IncomeRow } from "./income-vocabulary.ts";
import { agrees, between, leadsTo, type Withheld, withRole } from "./rows.ts";

/** "Net revenues" follows what it is net of, while "Net sales" is as often one part of a total. */
const NET_OF_DEDUCTIONS = /^netrevenues?$/;

const distinct = (rows: IncomeRow[]): number => new Set(rows.map(({ value }) => value)).size;

/** Under IFRS a bank's "operating income" comes before its expenses, and is its revenue. */
export function isBankIncome(row: IncomeRow, rows: IncomeRow[]): boolean {
  const later = rows.slice(row.at + 1);
  return (
    /operatingincome$|经营收益/.test(row.key) &&
    later.some(({ role, key }) => role === "expenses" || key === "operatingprofit")
  );
}

const ANOTHER_SOURCE = /^(?!.*(?:cost|expense|tax))(?:.*(?:revenue|sales|fees)|other$|其他(?:经营|营业|业务)收入)/;
const IN_PARTS: Withheld = { reason: "Revenue is printed in several lines without a total.", inParts: true };

/** Sales, less excise duty or returns, are net sales. */
function isNetOf(gross: IncomeRow, net: IncomeRow, rows: IncomeRow[]): boolean {
  return net.key.startsWith("net") && net.value < gross.value && leadsTo(gross, between(rows, gross, net), net);
}

/** Under a name of its own, revenue is known by its place: gross profit follows from it, or it stands alone above the costs. */
function unusualRevenue(rows: IncomeRow[]): IncomeRow | undefined {
  const [firstCost, gross] = [withRole(rows, "cost", "totalCost", "otherCost")[0], withRole(rows, "gross")[0]];
  const [above, cost] = [firstCost, gross].map((row) => row && between(rows, undefined, row).at(-1));
  if (above && cost && gross && agrees(above.value - Math.abs(cost.value), gross.value, [gross]))
    return { ...above, label: above.label || "(total of the revenue)" };
  const [first] = between(rows);
  const next = rows.slice((first?.at ?? 0) + 1).find(({ key, isHeading }) => key || !isHeading);
  const alone = next?.role === "cost" || (next?.role === "expenses" && next.isHeading);
  return alone && /(?:revenues?|sales)(?:net)?$|^(?:revenues?|sales)from|收入$/.test(first?.key ?? "")
    ? first
    : undefined;
}

export function findRevenue(rows: IncomeRow[]): IncomeRow | Withheld {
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
  if (!last) return wide ?? unusualRevenue(rows) ?? { reason: "The income statement has no line for total revenue." };
  // A total without a name has taken its heading's.
  const heading = rows.slice(0, last.at).findLast(({ isHeading, role }) => isHeading && role === "revenue");
  if (heading?.label === last.label || isNetOf(plain[0] as IncomeRow, last, top)) return last;
  const [sibling, next] = between(top, last);
  const hasSibling = sibling && !sibling.role && ANOTHER_SOURCE.test(sibling.key);
  const summed = next?.key === "" && agrees(last.value + (sibling?.value ?? 0), next.value, [next]);
  if (hasSibling && (heading || summed)) return wide ?? unusualRevenue(rows) ?? IN_PARTS;
  // Beside revenue, turnover counts in joint ventures' sales or gross proceeds.
  const named = plain.filter(({ key }) => key !== "turnover");
  return distinct(plain) === 1
    ? last
    : named.length === 1
      ? (named[0] as IncomeRow)
      : (unusualRevenue(rows) ?? IN_PARTS);
}
