import { RAISED_MARK } from "./characters.ts";
import type { PlacedText } from "./line.ts";

/** "$", "HK$(", "RMB" or "(". */
const OPENING_SIGN = /^(?:(?:[A-Z]{0,3}[$€£¥￥]|RMB) ?\(?|\()$/;
/** ")", "%" or ")%". */
const CLOSING_SIGN = /^(?:\)? ?[%％]|%? ?\))$/;
const AMOUNT_START = /^[(\d.\-–—−]/;
const AMOUNT_END = /[\d)%]$/;
/** "1,200 $", where the sign belongs to the next column. */
const TRAILING_CURRENCY = /^(.*[\d)%—–-]) ?([$€£¥])$/;

/** Tables set "$", ")", "%" and footnote marks in cells of their own. This puts each with its number: `$(1,234)`, `12.5%`. */
export function attachSigns(cells: PlacedText[]): PlacedText[] {
  if (cells.length < 2) return cells;
  const joined: PlacedText[] = [];
  for (const cell of cells) {
    const last = joined.at(-1);
    const text = closeUp(cell.text);
    if (last && RAISED_MARK.test(text)) {
      last.text += ` ${text}`;
    } else if (last && CLOSING_SIGN.test(text) && AMOUNT_END.test(last.text)) {
      last.text += text.replace(" ", "");
      last.right = cell.right;
    } else if (last && OPENING_SIGN.test(last.text) && AMOUNT_START.test(text)) {
      last.text = last.text.replace(" ", "") + text;
      last.right = cell.right;
    } else {
      // In a tight table the next column's currency sign sits closer to this column's number than to its own.
      const stray = last && AMOUNT_START.test(text) && TRAILING_CURRENCY.exec(last.text);
      if (stray) {
        const amount = stray[1] as string;
        last.right -= ((last.right - last.left) * (last.text.length - amount.length)) / last.text.length;
        last.text = amount;
      }
      joined.push({ ...cell, text: stray ? stray[2] + text : text });
    }
  }
  return joined;
}

/** "$ ( 1,234 )". */
const SPACED_AMOUNT = /^(?:[A-Z]{0,3}[$€£¥] ?)?\(? ?[-–—−]? ?(?:\d[\d,.]*)? ?\)? ?%? ?\)?$/;

const closeUp = (text: string): string =>
  text.includes(" ") && SPACED_AMOUNT.test(text) ? text.replaceAll(" ", "") : text;
