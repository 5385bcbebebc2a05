import type { Cell } from "./line.ts";

const OPENING_SIGN = /^(?:(?:[A-Z]{0,3}[$€£¥￥]|RMB) ?\(?|\()$/;
const CLOSING_SIGN = /^(?:\)? ?[%％]|%? ?\))$/;
const AMOUNT_START = /^[(\d.\-–—−]/;
const AMOUNT_END = /[\d)%]$/;
const TRAILING_CURRENCY = /^(.*[\d)%—–-]) ?([$€£¥])$/;

/** Tables set "$", ")" and "%" in cells of their own. This puts each with its number: `$(1,234)`, `12.5%`. */
export function attachSigns(cells: Cell[]): Cell[] {
  if (cells.length < 2) return cells;
  const joined: Cell[] = [];
  for (const cell of cells) {
    const last = joined.at(-1);
    const text = closeUp(cell.text);
    if (last && CLOSING_SIGN.test(text) && AMOUNT_END.test(last.text)) {
      last.text += text.replace(" ", "");
      last.right = cell.right;
    } else if (last && OPENING_SIGN.test(last.text) && AMOUNT_START.test(text)) {
      last.text = last.text.replace(" ", "") + text;
      last.right = cell.right;
    } else {
      // In a tight table the next column's currency sign sits closer to this column's number than to its own.
      const stray = last && AMOUNT_START.test(text) && TRAILING_CURRENCY.exec(last.text);
      if (stray) last.text = stray[1] as string;
      joined.push({ ...cell, text: stray ? stray[2] + text : text });
    }
  }
  return joined;
}

const SPACED_AMOUNT = /^(?:[A-Z]{0,3}[$€£¥] ?)?\(? ?[-–—−]? ?(?:\d[\d,.]*)? ?\)? ?%? ?\)?$/;

const closeUp = (text: string): string =>
  text.includes(" ") && SPACED_AMOUNT.test(text) ? text.replaceAll(" ", "") : text;
