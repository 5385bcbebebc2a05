import { addsUpTo, sumOf } from "../arithmetic.ts";
import { between, type Reading, read, withRole } from "../rows.ts";
import type { CashFlowRow } from "./vocabulary.ts";

type Activity = "operating" | "investing" | "financing";
export type ActivityTotals = Partial<Record<Activity, CashFlowRow>>;

/** The last total of an activity. One that is carried forward to the next page is cited where it first stands. */
function lastTotal(totals: CashFlowRow[]): CashFlowRow | undefined {
  return totals.find(({ value }) => value === totals.at(-1)?.value);
}

export function findActivities(all: CashFlowRow[]): ActivityTotals {
  // What follows the change in cash is a supplement, and may give the same lines for discontinued operations alone.
  const firstOther = withRole(all, "investing", "financing", "perhapsInvesting", "perhapsFinancing")[0];
  const rows = between(all, undefined, withRole(between(all, firstOther), "change", "closing")[0]);
  const opening = between(rows, undefined, firstOther);
  return {
    operating: lastTotal(withRole(opening, "operating")) ?? withRole(opening, "perhapsOperating").at(-1),
    investing: lastTotal(withRole(rows, "investing")) ?? withRole(rows, "perhapsInvesting").at(-1),
    financing: lastTotal(withRole(rows, "financing")) ?? withRole(rows, "perhapsFinancing").at(-1),
  };
}

/** Whether the three activities add up to the change in cash, when all four are printed. */
function addsUp(all: CashFlowRow[], { operating, investing, financing }: ActivityTotals): boolean | undefined {
  if (!operating || !investing || !financing) return undefined;
  const rows = between(all, undefined, withRole(all, "closing").at(-1));
  const last = investing.at > financing.at ? investing : financing;
  const changes = withRole(between(rows, last), "change");
  if (changes.length === 0) return undefined;
  const sum = { ...operating, value: sumOf([operating, investing, financing]) };
  // The effect of exchange rates may stand before the change in cash without being a part of it.
  const aside = withRole(between(rows, operating, last), "discontinued", "exchange");
  return changes.some((change) => {
    const steps = between(rows, last, change).map((row) =>
      /^less\b/i.test(row.label) && !row.isEverNegative ? { ...row, value: -row.value } : row,
    );
    return [steps, [...aside, ...steps], between(rows, last, change), []].some((terms) => addsUpTo(sum, terms, change));
  });
}

const NEXT_ACTIVITY = /investing|financing|[投筹融]资/;

export function readActivities(rows: CashFlowRow[]): Record<`${Activity}_cash_flow`, Reading> {
  const totals = findActivities(rows);
  const verdict = addsUp(rows, totals);
  const readTotal = (activity: Activity): Reading => {
    const row = totals[activity];
    if (!row) {
      return {
        reason: `The cash flow statement has no line that could be recognised as net cash from ${activity} activities.`,
      };
    }
    const discontinued = withRole(between(rows, row), "discontinued").filter(({ value }) => value !== 0);
    if (/continuing/.test(row.key) && discontinued.length > 0) {
      return {
        reason: `Cash from ${activity} activities is printed for continuing and discontinued operations apart, without a total.`,
        page: row.page,
        inParts: true,
      };
    }
    const next = rows.slice(row.at + 1).find(({ key, isHeading }) => key || !isHeading);
    const isCertain =
      row.role === activity || row.key.startsWith("net") || (next?.isHeading && NEXT_ACTIVITY.test(next.key));
    if (verdict ?? isCertain) return read(row);
    return {
      reason: "The three activities do not add up to the change in cash as read, so a row may be misread.",
      page: row.page,
    };
  };
  return {
    operating_cash_flow: readTotal("operating"),
    investing_cash_flow: readTotal("investing"),
    financing_cash_flow: readTotal("financing"),
  };
}

/** 于1月1日的现金: where the balances are named by their dates, the opening one has the closing one's words. */
const NEW_YEARS_DAY = /月 ?[1一] ?日/;

export function readClosingCash(rows: CashFlowRow[]): Reading {
  const [first, second] = withRole(rows, "closing");
  return read(
    first?.key.includes("月日") && NEW_YEARS_DAY.test(first.label) ? second : first,
    "The cash flow statement has no line for the closing balance of cash and cash equivalents.",
  );
}
