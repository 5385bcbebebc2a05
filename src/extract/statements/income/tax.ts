import { anywhere } from "../../text.ts";
import { findSigns, type Signs, withoutParts } from "../arithmetic.ts";
import { keyOf } from "../labels.ts";
import { between, type Reading, type Row, read, readSum, withRole } from "../rows.ts";
import { INCOME_VOCABULARY, INVERTED, type IncomeRow, namesOnlyLoss } from "./vocabulary.ts";

/** Further below profit before tax than this, a row is no longer reached by one run of steps. */
const MAX_STEPS = 12;
/** "Current tax", "Deferred", "Land appreciation tax", but not a result that is "net of tax" or "before tax". */
const TAX = anywhere("^(?!.*(?:net of|after|before)).*tax", "^(?:current|deferred)$", "^(?!.*税[前后]).*税");
/** "Equity in (income) loss of affiliates", "Less: dividends on preferred shares". */
const DEDUCTED = /\((?:income|earnings|gain|profit)s?\)|^less\b|^减|noncontrolling|non-controlling|minority/i;

function isTax({ key, role, section }: Row): boolean {
  const isUnderTaxHeading = key === "" && section !== undefined && INCOME_VOCABULARY.tax.test(keyOf(section));
  return role === "tax" || isUnderTaxHeading || (role !== "beforeTax" && TAX.test(key));
}

/** The kinds of step whose sign depends on the issuer. Any other row is added as it is printed. */
function kindOfStep(row: Row): string | undefined {
  if (isTax(row)) return "tax";
  if (row.role === "minority" || DEDUCTED.test(row.label)) return "deduction";
  return namesOnlyLoss(row.key) && !row.isEverNegative ? "loss" : undefined;
}

/** The signs under which the rows between lead from a profit before tax to a later profit. */
export function signsAfterTax(rows: IncomeRow[], beforeTax: IncomeRow, profit: IncomeRow): Signs | undefined {
  // "其中：" breaks down the row above it.
  const steps = between(rows, beforeTax, profit).filter(({ label }) => !label.startsWith("其中"));
  return steps.length > MAX_STEPS ? undefined : findSigns(beforeTax, steps, profit, kindOfStep);
}

/** Profit before tax and the tax on it. The tax's sign is the one under which the next profit follows. */
export function readTax(all: IncomeRow[]): Record<"profit_before_tax" | "income_tax", Reading> {
  const [firstProfit] = withRole(all, "beforeTax");
  const rows = between(all, undefined, withRole(between(all, firstProfit), "perShare")[0]);
  const firstTax = firstProfit ? between(rows, firstProfit).find(isTax) : withRole(rows, "tax").at(-1);
  const beforeTax = withRole(between(rows, undefined, firstTax), "beforeTax").at(-1);
  const profit_before_tax = read(beforeTax, "The income statement has no line for profit before tax.");
  if (!firstTax)
    return { profit_before_tax, income_tax: { reason: "The income statement has no line for income tax." } };

  const following = between(rows, firstTax);
  const next = following.find((row) => !isTax(row) && !(row.key === "" && row.parts?.[0] === firstTax.at));
  const taxes = withoutParts([firstTax, ...between(following, undefined, next)]).filter(
    ({ label }) => !label.startsWith("其中"),
  );
  const base = beforeTax ?? between(rows, undefined, firstTax).at(-1);
  const sign = following
    .slice(0, MAX_STEPS)
    .filter((row) => row.cell && !isTax(row))
    .map((profit) => base && signsAfterTax(rows, base, profit))
    .find(Boolean)
    ?.get("tax");
  // Between rows that print a loss as positive, a charge looks like a credit.
  const isSignCertain = sign !== undefined && !INVERTED.test(base?.label ?? "");
  if (!isSignCertain && taxes.some(({ value }) => value !== 0)) {
    const reason = "Profit after tax does not follow from the tax as read, so its amount or its sign is not certain.";
    return { profit_before_tax, income_tax: { reason, page: firstTax.page } };
  }
  const charges = taxes.map((row) => ({
    ...row,
    label: row.label || (row.section ?? ""),
    value: sign === 1 ? 0 - row.value : row.value,
  }));
  return { profit_before_tax, income_tax: readSum(charges) };
}
