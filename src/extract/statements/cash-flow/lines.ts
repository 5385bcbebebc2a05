import type { Table } from "../../../core/table.ts";
import { anywhere, squash } from "../../text.ts";
import { withoutParts } from "../arithmetic.ts";
import type { Readings } from "../from-rows.ts";
import { keyOf } from "../labels.ts";
import { asCost, between, type Reading, read, readSum, withRole } from "../rows.ts";
import { findActivities } from "./activities.ts";
import { CASH_FLOW_VOCABULARY, type CashFlowRow } from "./vocabulary.ts";

/** Paid to others than the company's own ordinary shareholders. */
const TO_OTHERS = anywhere("non controlling|minority|subsidiar|perpetual|少数股东|非控[股制]|附属公司|子公司|永续");
const PREFERRED_ONLY = anywhere("^(?!.*(?:common|ordinary)).*prefer|优先股");
/** Shares taken from employees to pay their tax, which issuers and their tags keep apart from a buyback. */
const FOR_EMPLOYEE_TAX = anywhere("^(?!.*includ).*(?:tax|withh|employee|award|vesting|net share settle)|奖励计划");
/** "分配股利、利润或偿付利息支付的现金". */
const WITH_INTEREST = anywhere("interest(?!s)|利息");
/** Write-offs of financing costs and the like, which are no part of D&A: "Amortization of debt discount". */
const OF_FINANCING = anywhere("debt|discount|premium|financing|issuance");
/** "Amortization, impairment and other". */
const MIXED_AMORTIZATION = /^amorti[sz]ation(?!of|on|expense|$)/;
const DEPRECIATION = anywhere("depreciation|折旧");

/** One row of a kind, or the sum of several: all rows of their activity were looked at, so none is left out. */
function readParts(rows: CashFlowRow[], what: string): Reading {
  const parts = withoutParts(rows);
  const hasBothSigns = parts.some(({ value }) => value > 0) && parts.some(({ value }) => value < 0);
  if (hasBothSigns) {
    return {
      reason: `The cash flow statement gives ${what} in several lines, of both signs.`,
      page: parts[0]?.page,
      inParts: true,
    };
  }
  return readSum(parts.map(asCost), `The cash flow statement has no line for ${what}.`);
}

function readDepreciation(rows: CashFlowRow[]): Reading {
  const charges = withRole(rows, "depreciation").filter(({ key }) => DEPRECIATION.test(key) || !OF_FINANCING.test(key));
  const mixed = between(rows).find(
    ({ key, role, value }) => !role && value !== 0 && MIXED_AMORTIZATION.test(key) && !OF_FINANCING.test(key),
  );
  if (mixed && !charges.some(({ key }) => /amorti/.test(key))) {
    return {
      reason: `Amortization is printed only together with other items, in "${mixed.label}". Ask for the rows by their labels.`,
      page: mixed.page,
    };
  }
  const hasDepreciation = charges.some(({ key }) => DEPRECIATION.test(key));
  return readParts(hasDepreciation ? charges : [], "depreciation and amortization");
}

function readDividends(rows: CashFlowRow[]): Reading {
  const paid = withRole(rows, "dividends").filter(({ key }) => !TO_OTHERS.test(key) && !PREFERRED_ONLY.test(key));
  const mixed = between(rows).find(
    ({ key }) => /dividend|股利|股息/.test(key) && WITH_INTEREST.test(key) && !TO_OTHERS.test(key),
  );
  const apart = paid.filter(({ key }) => !WITH_INTEREST.test(key));
  if (apart.length > 0 || !mixed) return readParts(apart, "dividends paid");
  return {
    reason: `Dividends are printed only together with interest, in "${mixed.label}". Ask for that row by its label.`,
    page: mixed.page,
  };
}

/** The single lines of the cash flow statement, each looked for in its own activity. */
export function readCashFlowLines(rows: CashFlowRow[], supplement: CashFlowRow[]): Readings {
  const totals = findActivities(rows);
  const ends = Object.values(totals).filter((row) => row !== undefined);
  const afterCash = withRole(rows, "change", "closing").find(({ at }) => ends.every((end) => end.at < at));
  // Without its total, an activity's rows may be any up to the change in cash.
  const rowsOf = (total: CashFlowRow | undefined): CashFlowRow[] => {
    const before = ends.filter(({ at }) => total && at < total.at).sort((a, b) => a.at - b.at);
    return between(rows, before.at(-1), total ?? afterCash);
  };
  const operating = rowsOf(totals.operating);
  const financing = rowsOf(totals.financing);
  const [arrival] = withRole(supplement, "operating");
  const isOwnSupplement = !arrival?.cell || arrival.value === totals.operating?.value;
  // A mainland bank prints the supplement as the statement's last page.
  const places = [
    operating,
    isOwnSupplement ? between(supplement, undefined, arrival) : [],
    afterCash ? between(rows, afterCash) : [],
  ];
  const addedBack = places.find((place) => withRole(place, "depreciation").length > 0) ?? operating;
  const repurchases = withRole(financing, "repurchases").filter(
    ({ key }) => ![TO_OTHERS, PREFERRED_ONLY, FOR_EMPLOYEE_TAX].some((pattern) => pattern.test(key)),
  );
  const shareBasedPay = withRole(addedBack, "shareBasedPay");
  return {
    capex: readParts(withRole(rowsOf(totals.investing), "capex"), "purchases of property, plant and equipment"),
    depreciation_amortization: readDepreciation(addedBack),
    dividends_paid: readDividends(financing),
    share_repurchases: readParts(repurchases, "share repurchases"),
    // It keeps its sign, since forfeited awards can make it a credit.
    share_based_compensation:
      shareBasedPay.length > 0
        ? readSum(withoutParts(shareBasedPay))
        : read(undefined, "The cash flow statement has no line for share-based compensation."),
  };
}

/** 补充资料, or "Reconciliation of profit before tax to cash generated from operations". */
const SUPPLEMENT_ROWS = [DEPRECIATION, anywhere("receivable|inventor|应收|存货")];

/**
 * The note that leads from profit to operating cash flow, where the statement does not. It is the first table after
 * the statement to add back depreciation and arrive at one of the statement's own amounts, which the parent's does not.
 */
export function findSupplement(statement: Table[], tables: Table[]): Table | undefined {
  const last = statement.at(-1);
  const rows = statement.flatMap((table) => table.rows);
  if (!last || rows.some(({ label }) => DEPRECIATION.test(squash(label)))) return undefined;
  const { operating, perhapsOperating } = CASH_FLOW_VOCABULARY;
  const amounts = rows
    .filter(({ label }) => [operating, perhapsOperating].some((wording) => wording.test(keyOf(label))))
    .flatMap(({ cells }) => cells.find((cell) => cell?.value)?.value ?? []);
  return tables
    .slice(tables.indexOf(last) + 1)
    .find(
      (table) =>
        table.rows.some(({ cells }) => cells.some((cell) => cell && amounts.includes(cell.value))) &&
        SUPPLEMENT_ROWS.every((pattern) => table.rows.some(({ label }) => pattern.test(squash(label)))),
    );
}
