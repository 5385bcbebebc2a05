/** Decides which of a waterfall's values are totals. Adding a total again as a change would double the result. */
import { present, seriesAt } from "./dataset.ts";
import { tidy } from "./format.ts";
import type { Dataset } from "./model.ts";
import { Arithmetic, advance, PROVING_CHANCE, type Walk } from "./running-total.ts";
import { isPeriod } from "./sequence.ts";

export interface Step {
  value: number | null;
  /** Where its bar starts and ends. A total starts at zero. */
  from: number;
  to: number;
  isTotal: boolean;
  /** The running total before it. */
  before: number;
  /** Why the reader must be told how it was read: it could be the other kind, or it is a total that does not add up. */
  doubt?: "ambiguous" | "differs";
}

/** "Total", "Closing cash", "期末余额". */
const TOTAL_LABEL = /\b(sub)?total\b|\b(ending|closing)\b|^end$|合[计計]|[总總小][计計]|期末/i;
/** "Gross profit", "Net loss", "营业利润". A change can have such a label too: "Other income". */
const RESULT_LABEL =
  /\b(profit|loss|income|net|gross|ebit(da)?|earnings|balance|end|cash flow)\b|利[润潤]|毛利|[净淨]|[余餘]额|餘額|年末/i;
/** "Gross profit", "Net income", "营业利润": what a statement calls its own subtotals, and seldom anything else. */
const SUBTOTAL_LABEL =
  /^(?:(?:gross|operating|net|pre-?tax) (?:profit|loss|income|earnings)(?: \(loss\))?|profit(?: (?:before|after) tax| for the (?:year|period))?|ebit(?:da)?|毛利[润潤]?|(?:营业|營業|[净淨])利[润潤]|利[润潤][总總][额額])$/i;
/** "Revenue", "Net sales", "营业收入". */
const REVENUE_LABEL = /\b(?:rev(?:enues?)?|sales|turnover)\b|收入|[营營]收|[营營][业業][额額]/i;
/** "Other income", "Interest income", "其他收益净额". */
const ITEM_LABEL = /\b(other|interest)\b|其他|利息/i;

/** A value labelled as a total may miss the running total by this share of itself, as when a small item is left out. */
const LABELLED_SLACK = 0.005;
/** The closing figure of a bridge may miss it by this share, as when a whole step is left out. */
const BRIDGE_SLACK = 0.5;

type Reading = Pick<Step, "isTotal" | "doubt">;
type Reader = (walk: Walk, value: number, index: number) => Reading;

function readStated({ categories, totals }: Dataset, arithmetic: Arithmetic): Reader {
  const stated = new Set(totals);
  return (walk, value, index) => {
    const isTotal = stated.has(categories[index] ?? "");
    const differs = isTotal && walk.terms > 0 && !arithmetic.addsUp(walk, value);
    return { isTotal, doubt: differs ? "differs" : undefined };
  };
}

/** The arithmetic decides. Labels count only where it could be a coincidence. */
function readUnstated(data: Dataset, arithmetic: Arithmetic): Reader {
  const { values } = seriesAt(data, 0);
  const periods = data.categories.map(isPeriod);
  // One change for each month is seldom followed by a total; "FY2023, Volume, Price, FY2024" always is.
  const isAllPeriods = periods.length > 0 && !periods.includes(false);
  const endsBridge = (index: number): boolean => !!periods[0] && !!periods[index] && !periods[index - 1];
  // "Net income" is a total in a walk down from revenue, but a change in a roll-forward of equity or cash.
  const opensWithRevenue = REVENUE_LABEL.test(data.categories[0] ?? "");
  const isSubtotal = (label: string): boolean => opensWithRevenue && SUBTOTAL_LABEL.test(label.trim());
  const hasDecimals = !present(values).every(Number.isInteger);
  const isVaried = values.length > 4 || present(values).some((value) => value < 0);

  return (walk, value, index) => {
    const label = data.categories[index] ?? "";
    const isLast = index === values.length - 1;
    if (walk.changes < 2) {
      // "Revenue 500, Net revenue 500" restates the opening figure. "Q1 500, Q2 500" does not.
      const repeatsOpening = walk.changes === 1 && value === walk.running && !isAllPeriods;
      const isTotal = repeatsOpening && (TOTAL_LABEL.test(label) || RESULT_LABEL.test(label));
      return { isTotal, doubt: isTotal ? "ambiguous" : undefined };
    }
    const isCalledTotal = TOTAL_LABEL.test(label) || endsBridge(index);
    const isCalledResult = isCalledTotal || RESULT_LABEL.test(label);
    const gap = Math.abs(value - walk.running);

    if (!arithmetic.couldBeTotal(walk, value)) {
      if (isCalledResult && arithmetic.addsUp(walk, value)) return { isTotal: true };
      if (isCalledResult && gap <= Math.abs(value) * LABELLED_SLACK) return { isTotal: true, doubt: "differs" };
      // A walk that lacks a step still ends at its closing figure, and not at twice that.
      const isNear = gap < Math.abs(value) * BRIDGE_SLACK;
      const isBalance = isSubtotal(label) || (isNear && (endsBridge(index) || (isCalledTotal && isLast)));
      if (isBalance && !arithmetic.leadsToTotal(walk, index, false)) return { isTotal: true, doubt: "differs" };
      const isNearAtEnd = isLast && gap <= Math.abs(value) * PROVING_CHANCE;
      // "Total costs" is a change, and its sign shows it.
      const couldBeBalance = isCalledTotal && (value * walk.running >= 0 || isLast || endsBridge(index));
      const couldBeRounded = walk.terms > 1 && arithmetic.isWithinRounding(walk, value) && hasDecimals;
      const isDoubtful = couldBeBalance || isNearAtEnd || couldBeRounded;
      return { isTotal: false, doubt: isDoubtful ? "ambiguous" : undefined };
    }
    const worksAsTotal = arithmetic.leadsToTotal(walk, index, true);
    const worksAsChange = arithmetic.leadsToTotal(walk, index, false);
    const isProven = arithmetic.chance(walk, value) <= PROVING_CHANCE && walk.terms > 1 && !isAllPeriods;
    if (worksAsChange && !worksAsTotal && !isCalledTotal) {
      return { isTotal: isCalledResult, doubt: "ambiguous" };
    }
    // Rounding alone can bring a small figure this near: 31 after 100 and −70.
    if (arithmetic.isCoarse(walk, value) && !worksAsTotal && !isCalledTotal) {
      const isTotal = (isCalledResult || (isLast && isVaried)) && !ITEM_LABEL.test(label);
      return { isTotal, doubt: "ambiguous" };
    }
    if (isCalledResult || isProven || (worksAsTotal && walk.terms > 1 && !isAllPeriods)) return { isTotal: true };
    return { isTotal: isLast && isVaried, doubt: "ambiguous" };
  };
}

export function stepsOf(data: Dataset): Step[] {
  const { values } = seriesAt(data, 0);
  const read = (data.totals ? readStated : readUnstated)(data, new Arithmetic(values));
  let walk: Walk = { running: 0, terms: 0, changes: 0 };
  return values.map((value, index) => {
    const before = walk.running;
    if (value === null) return { value, before, from: before, to: before, isTotal: false };
    const { isTotal, doubt } = read(walk, value, index);
    walk = advance(walk, value, isTotal);
    // A sum is as exact as its largest term, so 65.7 − 65.6 is 0.1 and not 0.100000000000009.
    const lostDigits = Math.ceil(Math.log10(Math.max(1, Math.abs(value / (walk.running || value)) || 1)));
    walk.running = isTotal ? value : tidy(walk.running, Math.max(1, 15 - lostDigits));
    return { value, before, from: isTotal ? 0 : before, to: walk.running, isTotal, doubt };
  });
}
