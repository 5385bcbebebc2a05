import { CELL_SEPARATOR } from "../../core/page.ts";
import { type Line, Zone } from "./lines.ts";

const UNIT =
  /[单單]位[:：]|货币单位|[金均][额以].{0,6}[元币]|\bin (?:\w+ ){0,3}(?:thousands|millions|billions)\b|\([$\w ]{0,12}(?:millions|thousands)|['’]000|[千万萬]港?元\t/i;
const COLUMN_WORD =
  /(?:19|20)\d\d|本期|上期|期末|期初|本年|上年|报告期|年末|年初|金额|比例|合计|项目|\b(?:total|amount|ended)\b/i;
const LONGEST_CONTEXT = 200;
const MAX_HEADER_LINES = 3;
/** Room for a page's running head or foot. */
const MARGIN_LINES = 3;

const cellCount = ({ text }: Line): number => text.split(CELL_SEPARATOR).length;
const isRow = ({ zone }: Line): boolean => zone === Zone.row;
const isUnit = ({ text }: Line): boolean => text.length <= LONGEST_CONTEXT && UNIT.test(text);

function isColumnHeader(line: Line): boolean {
  const { text } = line;
  if (
    text.length > LONGEST_CONTEXT ||
    cellCount(line) < 2 ||
    isRow(line) ||
    /\d,\d{3}|[年度]报告|annual report/i.test(text)
  )
    return false;
  return cellCount(line) > 2 || COLUMN_WORD.test(text);
}

function isParagraph(line: Line): boolean {
  return line.zone === Zone.prose && cellCount(line) === 1 && /[.。]$/.test(line.text) && line.text.length > 30;
}

/** Whether a line is where another table, or text about something else, begins. */
export function endsTable(line: Line): boolean {
  return (
    !isRow(line) && (isColumnHeader(line) || isUnit(line) || isParagraph(line) || /适用|^\(?\d+[.、)]/.test(line.text))
  );
}

/** The indexes of the lines above a table row that give its column header and its unit, in page order. */
export function tableContext(lines: Line[], row: number): number[] {
  const above = lines.slice(0, row);
  const tableStart = above.findLastIndex(isParagraph);
  const headerEnd = above.findLastIndex((line, at) => at > tableStart && isColumnHeader(line));
  const context: number[] = [];
  for (let at = headerEnd; at >= 0 && context.length < MAX_HEADER_LINES && isColumnHeader(lines[at] as Line); at--)
    context.push(at);
  // The unit is the table's own, or the one that heads the whole page; never that of a table further up.
  const previousTableEnd = above.findLastIndex((line, at) => at < headerEnd && isRow(line));
  const unit = above.findLastIndex(
    (line, at) =>
      isUnit(line) &&
      (at >= Math.max(tableStart, previousTableEnd) || (at < 6 && /notes|附注/i.test(line.text + lines[at - 1]?.text))),
  );
  if (unit >= 0 && !context.includes(unit)) context.push(unit);
  return context.sort((a, b) => a - b);
}

function continuedUntil(lines: Line[]): number {
  const end = lines.findIndex(endsTable);
  const hasSentence = lines.slice(MARGIN_LINES, lines.findIndex(isRow)).some(({ text }) => text.length > 60);
  return hasSentence ? 0 : end < 0 ? lines.length : end;
}

/** Whether a row belongs to a table that began on an earlier page. */
export function continuesTable(lines: Line[], row: number): boolean {
  return row < continuedUntil(lines);
}

/**
 * For each page, the column header and unit of the table that runs onto it, under the number of the page that prints
 * them; empty for most pages. A long statement gives them only once.
 */
export function carriedHeaders(pages: Line[][]): string[] {
  let open = { text: "", columns: 0 };
  return pages.map((lines, at) => {
    const widestRow = Math.max(0, ...lines.slice(0, continuedUntil(lines)).filter(isRow).map(cellCount));
    const carried = widestRow > 0 && Math.abs(widestRow - open.columns) <= 1 ? open.text : "";
    const lastRow = lines.findLastIndex(isRow);
    const rest = lines.slice(lastRow + 1);
    if (lastRow < 0 || rest.some(endsTable)) open = { text: "", columns: 0 };
    else if (!(carried && continuesTable(lines, lastRow))) {
      const context = tableContext(lines, lastRow);
      const printed = context.map((index) => lines[index]?.text).join("\n");
      const text = COLUMN_WORD.test(printed) ? `[page ${at + 1}] ${printed}` : "";
      open = {
        text,
        columns: Math.max(
          ...lines
            .slice(context.at(-1) ?? lastRow, lastRow + 1)
            .filter(isRow)
            .map(cellCount),
        ),
      };
    }
    return carried;
  });
}
