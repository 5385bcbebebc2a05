import { type Cell, cellsOf, type Line, partOf, type Span } from "../lines.ts";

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

const CURRENCY = `(?:[A-Z]{0,3}[$¥€£]|RMB|RM|HKD?|USD?|MOP|人民[币幣]|港[币幣])`;
const UNIT = `(?:(?:[A-Z][A-Za-z.]{0,9} ?)?(?:[Cc]ents?|fen|sen|pence)|[¢p]|[港美]?[仙元分])`;
const DIGITS = String.raw`\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+`;
const NUMBER = new RegExp(
  String.raw`^${CURRENCY}? ?(?<open>\()? ?(?<minus>-)? ?${CURRENCY}? ?(?<inner>-)?(?<digits>${DIGITS}) ?(?<close>\))?(?: ?${UNIT}){0,2} ?(?<last>\))?\*?$`,
);
const NIL = new RegExp(`^${CURRENCY}? ?(?:-{1,3}|/|N/?A|[Nn]il|不适用|不適用)$`);
/** Cells that stand among amounts and are neither amount nor label: signs, percentages and compound note references. */
const FILLER = new RegExp(
  String.raw`^(?:${CURRENCY}|${UNIT}|[()%*]|\(?-?[\d.,]+\)? ?%\)?|\([a-z]{1,3}\)|(?:附?注|Notes? ?)?[(一二三四五六七八九十IVX\d][\d一二三四五六七八九十IVXa-z(),.、&/ -]{0,16})$`,
);
const YEAR = /^(?:19|20)\d\d\*?$/;

function amountOf({ text, left, right }: Cell): Amount | undefined {
  if (NIL.test(text)) return { left, right, unmistakable: false, printed: text };
  const { open, minus, inner, digits, close, last } = NUMBER.exec(text)?.groups ?? {};
  if (!digits || digits === "000" || Boolean(open) !== Boolean(close || last)) return undefined;
  const decimal = `${open || minus || inner ? "-" : ""}${digits.replaceAll(",", "")}`;
  return { left, right, decimal, unmistakable: /,|\.\d\d|[$¥€£]/.test(text), printed: text };
}

/** Narrow columns run together into one cell: "1,204.50 1,187.25", or "Total assets 1,204". */
function separate(cell: Cell): Cell[] {
  const run =
    /(?<=^| |\p{Script=Han})(?: ?(?:\$ ?)?\(?-?\d{1,3}(?:,\d{3})+(?:\.\d+)?\)?(?= |$)| -(?= |$)){1,12}$/u.exec(
      cell.text,
    );
  if (!run) return [cell];
  const words = cell.text.slice(0, run.index).trim();
  const parts = [...run[0].matchAll(/(?:\$ ?)?\S+/g)];
  if (words && parts.length < 2 && !amountOf({ ...cell, text: words })) return [cell];
  const part = (text: string, from: number): Cell => ({
    text,
    ...partOf(cell, cell.text.length, from, from + text.length),
  });
  return [...(words ? [part(words, 0)] : []), ...parts.map((match) => part(match[0], run.index + match.index))];
}

export function splitLine(line: Line): SplitLine {
  const words: string[] = [];
  let amounts: Amount[] = [];
  for (const printed of cellsOf(line)) {
    for (const cell of separate({ ...printed, text: printed.text.replace(/[−–—－‐]/g, "-").trim() })) {
      const text = cell.text.normalize("NFKC");
      const amount = amountOf({ ...cell, text });
      if (amount) amounts.push(amount);
      else if (!FILLER.test(text) || (words.length === 0 && /^[一二三四五六七八九十]+、$/.test(text))) {
        // Amounts before the first words are a margin's page number or a convenience translation.
        if (words.length === 0) amounts = [];
        if (amounts.every((before) => !before.unmistakable) || amounts.length < 2) words.push(cell.text);
      }
    }
  }
  return { line, label: words.join(" "), amounts };
}

/** A row of a table's body, as opposed to its years or a page number. */
export function hasFigures({ amounts }: SplitLine): boolean {
  if (amounts.some((amount) => amount.unmistakable)) return true;
  return amounts.length >= 2 && !amounts.some((amount) => YEAR.test(amount.printed) && isRunOfYears(amounts));
}

const isRunOfYears = (amounts: Amount[]): boolean =>
  amounts.filter((amount) => YEAR.test(amount.printed)).length >= Math.max(2, amounts.length - 1);

/** Shifts the decimal point in the text, because 1.005 * 1000 is 1004.9999999999999. */
export const scaled = (decimal: string, exponent: number): number => Number(`${decimal}e${exponent}`) || 0;
