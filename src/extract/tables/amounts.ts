import { type Cell, cellsOf, type Line, partOf, type Span } from "../lines.ts";

import { HAN } from "../text.ts";

export interface Amount extends Span {
  /** Sign, digits and decimal point, so that scaling stays exact. Absent for a dash. */
  decimal?: string;
  /** Has separators or two decimals, and so is no note reference or year. */
  unmistakable: boolean;
  printed: string;
}

/** A line as a table row: the words, and the amounts that follow them. */
export interface SplitLine {
  line: Line;
  label: string;
  amounts: Amount[];
}

const CURRENCY = `(?:[A-Z]{0,3}[$¥€£]|RMB|RM|HKD?|USD?|SGD?|EUR|MOP|(?:HK|US)¢|人民[币幣]|港[币幣元]|美[元金])`;
const UNIT = `(?:(?:[A-Z][A-Za-z.]{0,9} ?)?(?:[Cc]ents?|fen|sen|pence|[Yy]uan)|(?:HK|US)?¢|p|(?:[港美坡]|新加坡|人民[币幣]|澳[门門])?[仙元分])`;
const DIGITS = String.raw`\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,6})?|\d{1,18}(?:\.\d{1,6})?|\.\d{1,6}`;
const NUMBER = new RegExp(
  String.raw`^${CURRENCY}? ?(?<open>\()? ?(?<minus>-)? ?${CURRENCY}? ?(?<inner>-)?(?<digits>${DIGITS}) ?(?<close>\))?(?: ?${UNIT}){0,2} ?(?<last>\))?(?:[*#†]|(?<=,\d{3}\)?|\.\d{2,}\)?) ?\([a-z]\))?$`,
);
const NIL = new RegExp(`^${CURRENCY}? ?(?:-{1,3}|/|N/?A|[Nn]il|不适用|不適用)$`);
/** Cells that stand among amounts and are neither amount nor label: signs, percentages and compound note references. */
const FILLER = new RegExp(
  String.raw`^(?:${CURRENCY}|${UNIT}|[()%*]|\(?-?[\d.,]+\)? ?%\)?|\([a-z]{1,3}\)|\(?[A-H]\.?\d[\d.a-z()]{0,6}|(?:附?[注註]释?|Notes? ?)? ?[(一二三四五六七八九十IVX\d][\d一二三四五六七八九十IVXa-z(),.、&/ -]{0,16})$`,
);
const DASHES = /[−–—－‐―─]/g;
const YEAR = /^(?:19|20)\d\d\*?$/;

function amountOf({ text, left, right }: Cell): Amount | undefined {
  if (NIL.test(text)) return { left, right, unmistakable: false, printed: text };
  const { open, minus, inner, digits, close, last } = NUMBER.exec(text)?.groups ?? {};
  if (!digits || digits === "000" || Boolean(open) !== Boolean(close || last)) return undefined;
  const decimal = `${open || minus || inner ? "-" : ""}${digits.replaceAll(",", "")}`;
  return { left, right, decimal, unmistakable: /,|\.\d\d|[$¥€£]/.test(text), printed: text };
}

const ONE_OF_A_RUN = new RegExp(
  String.raw`(?<![\d,.(])${CURRENCY}? ?\(?-?${CURRENCY}?(?:${DIGITS})\)?(?: ?${UNIT}){0,2}(?= |$)|-(?= |$)`,
  "g",
);

/** Narrow columns run together into one cell: "1,204.50 1,187.25", or "资产总计 1,204.50". */
function separate(cell: Cell): Cell[] {
  const text = cell.text.replace(DASHES, "-");
  if (!/[\d)] | \(?-?\d/.test(text) || text.length > 400) return [cell];
  const run: Cell[] = [];
  let start = text.length;
  for (const { 0: found, index } of [...text.matchAll(ONE_OF_A_RUN)].reverse()) {
    if (index + found.length < start - 1) break;
    start = index;
    run.unshift({ text: found.trim(), ...partOf(cell, text.length, index, index + found.length) });
  }
  const words = cell.text.slice(0, start).trim();
  // A bilingual cell gives one amount twice: "RMB0.52 人民幣0.52元".
  const digits = (part?: Cell): string | undefined => part?.text.replace(/\D/g, "");
  const isTranslation = (part: Cell, at: number): boolean =>
    HAN.test(part.text) && !HAN.test(run[at - 1]?.text ?? "") && digits(part) === digits(run[at - 1]);
  if (!words) return run.filter((part, at) => !isTranslation(part, at));
  // Labels hold amounts of their own: "net of allowances of $1,204".
  const grouped = run.filter((part) => /\d,\d{3}/.test(part.text)).length;
  const isLabel = grouped >= (/[\p{Script=Han})）、]$/u.test(words) ? 1 : 2) && !/[\d,]$/.test(words);
  return isLabel ? [{ text: words, ...partOf(cell, text.length, 0, start) }, ...run] : [cell];
}

export function splitLine(line: Line): SplitLine {
  const words: string[] = [];
  let amounts: Amount[] = [];
  const cells = cellsOf(line).flatMap(separate);
  for (const cell of cells) {
    const text = cell.text.normalize("NFKC").replace(DASHES, "-").trim();
    const amount = amountOf({ ...cell, text });
    if (amount) amounts.push(amount);
    else if (!FILLER.test(text)) {
      // Amounts before the first words are a margin's page number or a convenience translation.
      if (words.length === 0 && cell !== cells.at(-1)) amounts = [];
      // Words after the figures are a translation or a tab in the margin.
      if (amounts.length < 2) words.push(cell.text);
    }
  }
  return { line, label: words.join(" "), amounts };
}

/** A row of a table's body, as opposed to its years or a page number. */
export function hasFigures({ amounts }: SplitLine): boolean {
  if (amounts.some((amount) => amount.unmistakable)) return true;
  return amounts.length >= 2 && !amounts.some((amount) => YEAR.test(amount.printed) && isRunOfYears(amounts));
}

/** Not the days of a head's dates, nor a running head's year and page number. */
export function opensBody(row: SplitLine): boolean {
  if (row.amounts.some((amount) => amount.unmistakable)) return true;
  return hasFigures(row) && row.label !== "" && !/(?:19|20)\d\d/.test(row.line.text);
}

const isRunOfYears = (amounts: Amount[]): boolean =>
  amounts.filter((amount) => YEAR.test(amount.printed)).length >= Math.max(2, amounts.length - 1);

/** Shifts the decimal point in the text, because 1.005 * 1000 is 1004.9999999999999. */
export const scaled = (decimal: string, exponent: number): number => Number(`${decimal}e${exponent}`) || 0;
