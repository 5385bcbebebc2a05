import { seriesAt } from "./dataset.ts";
import { tidy } from "./format.ts";
import type { Dataset } from "./model.ts";

export interface Step {
  value: number | null;
  /** Where its bar starts and ends. A total starts at zero. */
  from: number;
  to: number;
  isTotal: boolean;
  /** It might be meant the other way: a change that equals the running total, or a "Total" that does not. */
  isDoubtful: boolean;
}

const TOTAL = /\b(sub)?total\b|\b(ending|closing)\b|^end$|合计|合計|总计|總計|小计|小計|期末/i;
const RESULT =
  /\b(profit|income|net|gross|ebit(da)?|earnings|balance|end|cash flow)\b|利润|利潤|毛利|净|淨|余额|餘額|年末/i;

/**
 * Callers often include subtotals among the changes, and adding those again would double the result. A value that
 * equals the running total is a total when its label says so, or when it closes a walk too varied for coincidence.
 */
export function stepsOf(data: Dataset): Step[] {
  const { values } = seriesAt(data, 0);
  let running = 0;
  let changes = 0;
  let hasFallen = false;
  return values.map((value, index) => {
    if (value === null) return { value, from: running, to: running, isTotal: false, isDoubtful: false };
    const label = data.categories[index] ?? "";
    const isWithin = (share: number): boolean => changes > 1 && Math.abs(value - running) <= Math.abs(value) * share;
    const isEqual = value !== 0 && isWithin(1e-9);
    const closesWalk = index === values.length - 1 && (hasFallen || changes > 3);
    // Printed parts are rounded, so a labelled total may be slightly off their sum.
    const isTotal = ((TOTAL.test(label) || RESULT.test(label)) && isWithin(0.005)) || (isEqual && closesWalk);
    const isDoubtful = !isTotal && (isEqual || (changes > 1 && TOTAL.test(label)));
    const from = isTotal ? 0 : running;
    running = tidy(from + value);
    changes += isTotal ? 0 : 1;
    hasFallen ||= value < 0;
    return { value, from, to: running, isTotal, isDoubtful };
  });
}
