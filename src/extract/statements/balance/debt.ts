import type { Market } from "../../../core/identifiers.ts";
import { anywhere } from "../../text.ts";
import { sumOf, withoutParts } from "../arithmetic.ts";
import type { Readings } from "../from-rows.ts";
import { keyOf, wordingOf } from "../labels.ts";
import { between, type Reading, readSum, withRole } from "../rows.ts";
import type { Sides } from "./sides.ts";
import type { BalanceRow } from "./vocabulary.ts";

const DEBT = wordingOf("total_debt");
/** Rows that name a debt and are something else: "Accrued interest on bonds", "Loan loss reserve", "Debtors". */
const NOT_DEBT = anywhere(
  "accrued interest|interest payable|derivative|warrant|guarantees?$|reserve|allowance|debtors|liabilities for|应付利息|衍生|担保合同",
);
const LEASE_ONLY = anywhere("^(?!.*(?:debt|borrowing|loan|notes)).*lease");
/** Debt in one line with trade payables: "Notes and accounts payable". */
const WITH_PAYABLES = anywhere("accounts payable|trade");
/** A bank is funded by these, and its borrowings alone say little. */
const DEPOSITS = anywhere("^(?:total|customer)? deposits(?:from customers)?$|customer accounts|吸收存款$|客户存款");
const SHORT_TERM = anywhere("short term|current|within one year|commercial paper|短期|一年内");
const LONG_TERM = anywhere("long term|non current|长期");

function isDebt({ key, label, section, unit }: BalanceRow, market: Market): boolean {
  // Outside the US, and at a Chinese issuer listed there, "Notes payable" are trade bills.
  if (key === "notespayable" && (market !== "US" || unit === "CNY")) return false;
  if (label.startsWith("其中") || NOT_DEBT.test(key) || LEASE_ONLY.test(key)) return false;
  const isUnderDebtHeading =
    section !== undefined && /^(?:(?:short|long)term)?(?:debt|borrowings)$/.test(keyOf(section));
  return DEBT.test(key) || (isUnderDebtHeading && /^(?:total|less|current|)$|^less|recourse/.test(key));
}

function readRows(all: BalanceRow[], what: string): Reading {
  const rows = withoutParts(all);
  const unclear = rows.find(
    ({ key, label, value }) => value !== 0 && (WITH_PAYABLES.test(key) || /^less\b/i.test(label)),
  );
  if (unclear) {
    return {
      reason: `The balance sheet's ${what} cannot be told apart, because of the row "${unclear.label}".`,
      page: unclear.page,
    };
  }
  // A net assets layout may print all liabilities in brackets.
  const sign = Math.sign(sumOf(rows)) || 1;
  return readSum(
    rows.map((row) => ({ ...row, value: sign * row.value })),
    `The balance sheet has no line for ${what}.`,
  );
}

/** Borrowings and bonds, by the side that they stand on, or by their names on a sheet that has no sides. */
export function readDebt(rows: BalanceRow[], sides: Sides, market: Market): Readings {
  const debtIn = (part: BalanceRow[]): BalanceRow[] => part.filter((row) => isDebt(row, market));
  const [assets] = withRole(rows, "assets");
  const liabilities = assets ? between(rows, assets, withRole(between(rows, assets), "liabilities", "claims")[0]) : [];
  if (sides.currentLiabilities.rows.length > 0) {
    const [current, nonCurrent] = [debtIn(sides.currentLiabilities.rows), debtIn(sides.nonCurrentLiabilities.rows)];
    // A sheet may list more liabilities after its equity, or under a heading of its own.
    const sided = Object.values(sides).flatMap((side) => side.rows);
    const stray = debtIn(liabilities).find((row) => row.value !== 0 && !row.parts && !sided.includes(row));
    const unplaced = stray && {
      reason: `It is not clear whether "${stray.label}" is due within a year.`,
      page: stray.page,
    };
    return {
      short_term_debt: readRows(current, "short-term borrowings"),
      long_term_debt: unplaced ?? readRows(nonCurrent, "long-term borrowings"),
      total_debt: unplaced ?? readRows([...current, ...nonCurrent], "borrowings"),
    };
  }
  const debts = debtIn(liabilities);
  const longTerm = debts.filter(({ key }) => LONG_TERM.test(key) && !/^current|shortterm/.test(key));
  const shortTerm = debts.filter((row) => SHORT_TERM.test(row.key) && !longTerm.includes(row));
  const isSplit = shortTerm.length + longTerm.length === debts.length;
  const unsplit = { reason: "The balance sheet does not divide its borrowings into short-term and long-term." };
  const isBank = liabilities.some(({ key }) => DEPOSITS.test(key));
  return {
    short_term_debt: isSplit ? readRows(shortTerm, "short-term borrowings") : unsplit,
    long_term_debt: isSplit ? readRows(longTerm, "long-term borrowings") : unsplit,
    total_debt: isBank
      ? {
          reason:
            "A bank is funded mostly by deposits, so total debt does not apply. Ask for its rows by their labels.",
        }
      : readRows(debts, "borrowings"),
  };
}
