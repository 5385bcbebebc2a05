import type { Span } from "../lines.ts";

/** What a cell of digits says. A dash has no `decimal`, nor has a number that cannot be read whole. */
export interface PrintedNumber {
  /** Sign, digits and decimal point, so that scaling stays exact. */
  decimal?: string;
  /** As printed before the digits: `$`, `RMB`. */
  currencySign?: string;
  /** As printed after them, in lower case: `%`, `bps`, `cents`, `million`. */
  suffix?: string;
  printed: string;
}

/** A number with its place in the page's text and its edges on the page. */
export interface Amount extends PrintedNumber, Span {
  page: number;
  row: number;
  offset: number;
  length: number;
}

const CURRENCY =
  "(?:[A-Z]{0,3}[$¥€£₹₩₺₦₱₫₴₸₪฿₽]|RMB|RM|HKD?|USD?|SGD?|EUR|MOP|(?:HK|US)¢|人民[币幣]|港[币幣元]|美[元金])";
const CENTS = "(?:[A-Z][A-Za-z.]{0,9} ?)?(?:[Cc]ents?|fen|sen|pence)|(?:HK|US)?¢|p";
const CHINESE_MONEY = "[百千]?[万萬亿億]?(?:[港美坡]|新加坡|人民[币幣]|澳[门門])?[仙元分]";
const MEASURES = "%|bps?|ppts?|pts?\\.?|pp|x|[Yy]ears?|[Dd]ays|times|[mb]illion|[Yy]uan|[个個]百分[点點]|[倍天股]";
const SUFFIX = `(?:${MEASURES}|${CENTS}|${CHINESE_MONEY})`;
/** 1,204.50, the Indian 12,04,500, 1204.5 and .25. */
const DIGITS = String.raw`\d{1,3}(?:,\d{3}){1,5}(?:\.\d{1,6})?|\d{1,2}(?:,\d\d){1,5},\d{3}(?:\.\d{1,6})?|\d{1,18}(?:\.\d{1,8})?|\.\d{1,6}`;
/** A star, a raised digit, or "(a)" and "(1)" after a number that they cannot be part of. */
const FOOTNOTE_MARK = String.raw`(?:[*#†^]{1,3}|(?<=[\d)%]) ?\((?:[a-z]|\d)\))`;
const NUMBER = new RegExp(
  String.raw`^(?<before>[-+])?(?<sign>${CURRENCY})? ?(?<open>\()? ?(?<minus>-)? ?(?<innerSign>${CURRENCY})? ?(?<inner>-)?(?<digits>${DIGITS}) ?(?<close>\))? ?(?<suffix>${SUFFIX})?(?: ?${SUFFIX})? ?(?<last>\))?${FOOTNOTE_MARK}?$`,
);
const NIL = new RegExp(`^${CURRENCY}? ?(?:-{1,4} ?%?|/|[Nn]/?[AaMm]|[Nn]\\.[am]\\.|[Nn]il|不适用|不適用)$`);
const PLAIN = /^(?:\d{1,3}(?:,\d{3}){1,5}|[1-9]\d{0,2})(?:\.\d{1,6})?$/;
const DASHES = /[−–—－‐‑―─]/g;
const RAISED_MARKS = /[⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻʰ-ʸˡˢˣ]+[,˒]?/g;
/** Stands for a glyph that the file does not map, which may be a digit or a minus sign. */
const UNREADABLE = "\ufffd";
const MAX_NUMBER_LENGTH = 40;
const COULD_BE_NUMBER = /[\d０-９−–—－‐‑―─/-]|^[Nn不]/;

/** Reads one cell. With `decimalComma`, 1.204,50 is what 1,204.50 is elsewhere. */
export function parseNumber(printed: string, decimalComma = false): PrintedNumber | undefined {
  if (printed.length > MAX_NUMBER_LENGTH || !COULD_BE_NUMBER.test(printed)) return undefined;
  if (printed.includes(UNREADABLE)) return /\d/.test(printed) && !/\p{L}/u.test(printed) ? { printed } : undefined;
  let text = decimalComma ? printed.replace(/(?<=\d)[.,](?=\d)/g, (mark) => (mark === "." ? "," : ".")) : printed;
  if (PLAIN.test(text)) return { decimal: text.replaceAll(",", ""), printed };
  text = text.replace(RAISED_MARKS, "").normalize("NFKC").replace(DASHES, "-").trim();
  if (NIL.test(text)) return { printed };
  const { before, sign, open, minus, innerSign, inner, digits, close, suffix, last } = NUMBER.exec(text)?.groups ?? {};
  // Leading zeros belong to a code, or to the head "$000".
  if (!digits || /^0\d/.test(digits) || Boolean(open) !== Boolean(close || last)) return undefined;
  const isNegative = open || minus || inner || before === "-";
  return {
    decimal: `${isNegative ? "-" : ""}${digits.replaceAll(",", "")}`,
    currencySign: sign ?? innerSign,
    suffix: suffix?.toLowerCase(),
    printed,
  };
}

const ONE_OF_A_RUN = new RegExp(
  String.raw`(?<![\d,.(])${CURRENCY}? ?\(?-?${CURRENCY}?(?:${DIGITS})\)?(?: ?${SUFFIX}){0,2}\)?(?= |$)|\$? ?-(?= |$)`,
  "g",
);

/** Where the numbers stand that end a text, when narrow columns have run together: "资产总计 1,204.50 1,187.25". */
export function trailingNumbers(text: string): { from: number; to: number }[] {
  const run: { from: number; to: number }[] = [];
  let start = text.length;
  for (const { 0: found, index } of [...text.replace(DASHES, "-").matchAll(ONE_OF_A_RUN)].reverse()) {
    if (index + found.length < start - 1) break;
    start = index + (found.startsWith(" ") ? 1 : 0);
    run.unshift({ from: start, to: index + found.length });
  }
  return run;
}

/** A year, with any footnote marks: "2018 (4)(6)". */
export const YEAR_HEAD = /^(?:19[5-9]|20\d)\d(?: ?(?:\(\w\)|[*#†⁰¹²³⁴-⁹⁽⁾]))*$/;
export const isYear = ({ printed }: PrintedNumber): boolean => YEAR_HEAD.test(printed);

/** "(2)" may be minus two, or point to a footnote. */
export const isLikeMark = ({ printed }: PrintedNumber): boolean => /^\([1-9]\)$/.test(printed);

/** Has separators, decimals or a sign of its unit, and so is no note reference, year or page number. */
export const isUnmistakable = ({ printed, currencySign, suffix }: PrintedNumber): boolean =>
  Boolean(currencySign || suffix) || /\d,\d|\.\d\d/.test(printed);

/** Shifts the decimal point in the text, because 1.005 * 1000 is 1004.9999999999999. */
export const scaled = (decimal: string, exponent: number): number => Number(`${decimal}e${exponent}`) || 0;
