import { isExists } from "date-fns/isExists";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(?:${MONTHS.join("|")})[a-z]{0,6}\\.?`;
const DAY = "\\d{1,2}(?: ?(?:st|nd|rd|th))?";
const NUMERAL = "[\\d〇○零ＯO一二三四五六七八九十]";

/** Pattern sources without capturing groups, for use with the `i` flag. */
export const ENGLISH_DATE = `(?:${MONTH} ?${DAY}|${DAY} ${MONTH}) ?,? ?\\d{4}`;
export const CHINESE_YEAR = `(?:${NUMERAL} ?){4}`;
export const CHINESE_DATE = `${CHINESE_YEAR}年 ?(?:${NUMERAL} ?){1,2}月 ?(?:${NUMERAL} ?){1,3}日`;

/** Reads 2024, 二零二四 and 三十一. */
export function readNumeral(text: string): number {
  const digits = text
    .replaceAll(" ", "")
    .replace(/[〇○零ＯO]/gi, "0")
    .replace(/[一二三四五六七八九]/g, (numeral) => String("一二三四五六七八九".indexOf(numeral) + 1));
  const [tens, ones] = digits.split("十");
  return ones === undefined ? Number(tens) : Number(tens || 1) * 10 + Number(ones);
}

/** A match of `ENGLISH_DATE` or `CHINESE_DATE`, unless there is no such day. */
export function readDate(text: string): Date | undefined {
  const [year = 0, month = 0, day = 0] = text.includes("年")
    ? text.split(/[年月日]/).map(readNumeral)
    : [
        Number(text.slice(-4)),
        MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1,
        Number(/\d{1,2}/.exec(text)?.[0]),
      ];
  return isExists(year, month - 1, day) ? new Date(year, month - 1, day) : undefined;
}

/** `2024-03-09`, unless there is no such day. */
export function isoDay(year: number, month: number, day: number): string | undefined {
  const twoDigits = (part: number): string => String(part).padStart(2, "0");
  return year >= 1900 && isExists(year, month - 1, day) ? `${year}-${twoDigits(month)}-${twoDigits(day)}` : undefined;
}

export const toIsoDate = (date: Date): string | undefined =>
  isoDay(date.getFullYear(), date.getMonth() + 1, date.getDate());

export function readIsoDate(text: string | undefined): string | undefined {
  const date = text && readDate(text);
  return date ? toIsoDate(date) : undefined;
}

/** A period of whole weeks that closes in a month's first days belongs to the month before. */
export function closingMonth(end: Date, monthsLater = 0): { year: number; month: number } {
  const first = new Date(end.getFullYear(), end.getMonth() + monthsLater - (end.getDate() <= 7 ? 1 : 0));
  return { year: first.getFullYear(), month: first.getMonth() + 1 };
}
