import { fold } from "./fold.ts";

/** "Total assets", "Subtotal", "Consolidated", "流动资产合计", "總計". */
const TOTAL = /^(?:sub-?)?totals?\b|\btotal$|^consolidated$|(?:[合小总]计|总额)(?:\s|\(|:|$)/;

export function namesTotal(label: string | undefined): boolean {
  return TOTAL.test(fold(label ?? "").trim());
}
