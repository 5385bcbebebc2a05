import { CELL_SEPARATOR } from "../page.ts";
import { type Line, Zone } from "../text/lines.ts";

const UNIT =
  /[单單]位[:：]|货币单位|[金均][额以].{0,6}[元币]|\b(?:in|expressed in) (?:\w+ ){0,3}(?:thousands|millions|billions)\b|\((?:[$\w ]{0,12})(?:millions|thousands)|['’]000|[千万萬]港?元\t|百[万萬]港?元\t/i;
const COLUMN_WORD =
  /(?:19|20)\d\d|本期|上期|期末|期初|本年|上年|报告期|年末|年初|金额|比例|合计|项目|\b(?:total|amount|ended)\b/i;
const LONGEST_CONTEXT = 200;
const MOST_HEADER_LINES = 2;

function isColumnHeader({ text, zone }: Line): boolean {
  const cells = text.split(CELL_SEPARATOR);
  if (text.length > LONGEST_CONTEXT || cells.length < 2) return false;
  return zone !== Zone.row && (cells.length > 2 || COLUMN_WORD.test(text)) && !/\d,\d{3}/.test(text);
}

const isParagraph = ({ text, zone }: Line): boolean =>
  zone === Zone.prose && !text.includes(CELL_SEPARATOR) && /[.。:：]$/.test(text) && text.length > 60;

/** The indexes of the lines above a table row that give its column header and its unit, in page order. */
export function tableContext(lines: Line[], row: number): number[] {
  const above = lines.slice(0, row);
  const tableStart = above.findLastIndex(isParagraph);
  const headerEnd = above.findLastIndex((line, at) => at > tableStart && isColumnHeader(line));
  const context: number[] = [];
  for (let at = headerEnd; at >= 0 && context.length < MOST_HEADER_LINES && isColumnHeader(lines[at] as Line); at--)
    context.push(at);
  const unit = above.findLastIndex(
    ({ text }, at) => UNIT.test(text) && text.length <= LONGEST_CONTEXT && (at >= tableStart || at < 6),
  );
  if (unit >= 0 && !context.includes(unit)) context.push(unit);
  return context.sort((a, b) => a - b);
}
