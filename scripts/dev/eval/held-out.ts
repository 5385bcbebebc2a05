/**
 * Half of the corpus's companies, in each market and folder. Nothing is tuned on them, so their score tells what to
 * expect on reports that Folio has never seen.
 */
const HELD_OUT = new Set([
  ...["ORCL", "CRM", "HD", "META", "UNH", "XOM"],
  ...["ATVI", "AXP", "COST", "CVS", "KHC", "SQ"],
  ...["603127", "688222", "300750", "600201"],
  ...["01161", "01678", "01741"],
]);

export const SPLITS = ["all", "tuning", "held-out"] as const;
export type Split = (typeof SPLITS)[number];

export function isInSplit(split: Split, stockCode: string): boolean {
  return split === "all" || HELD_OUT.has(stockCode) === (split === "held-out");
}
