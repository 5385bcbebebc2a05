/** Tells periods and other sequences, of which an axis may skip labels, from names, which all have to be shown. */
import type { Dataset } from "./model.ts";

/** No axis could name more than this many, whatever they are. */
export const MAX_NAMED = 250;

const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const WEEKDAY = "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?";
/** "Mar", "Monday", "三月", "周一", "第二季度", "上半年". */
const NAMED_PERIOD = new RegExp(
  `(?<![a-z])(?:${MONTH}|${WEEKDAY})(?![a-z])|[一二三四五六七八九十]+(?:月份?|季度?)|(?:[周週]|星期)[一二三四五六日天]|[上下]半年`,
  "gi",
);
/** What stands beside the digits of "FY2024E", "TTM Q3 2024", "9M24", "2024年1-6月" and "2023 (restated)". */
const PERIOD_WORDS =
  /(?<![a-z])(?:fy|cy|ttm|ltm|ytd|fiscal|year|quarter|week|day|est|[ap]m|[qhmweafptz])(?![a-z])|[财財年月日季度第期初末前半周时点]|[(（]\D*[)）]/gi;
const DIGITS_AND_PUNCTUATION = /[\d\s\-–/.:,'’*+]/g;
/** "600519" or "0700", but not the month "202403" or the day "20240331". */
const STOCK_CODE = /^0\d{3}|^(?!(?:19|20)\d\d[01]\d)\d{5,6}$/;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;
/** "2024", "202403", "20240331". */
const DIGITS_OF_DATE = /^(?:19|20)\d\d(?:[01]\d(?:[0-3]\d)?)?$/;

export function isPeriod(label: string): boolean {
  if (STOCK_CODE.test(label)) return false;
  if (PLAIN_NUMBER.test(label)) return DIGITS_OF_DATE.test(label);
  const unnamed = label.replace(NAMED_PERIOD, "0");
  return /\d/.test(unnamed) && unnamed.replace(PERIOD_WORDS, "").replace(DIGITS_AND_PUNCTUATION, "") === "";
}

function stepsBetween(numbers: number[]): number[] {
  return numbers.slice(1).map((number, index) => number - (numbers[index] ?? 0));
}

/** "0.5, 1, 2, 5": plain numbers that only rise or only fall. */
function areOrderedNumbers(labels: string[]): boolean {
  if (!labels.every((label) => PLAIN_NUMBER.test(label) && !STOCK_CODE.test(label))) return false;
  const steps = stepsBetween(labels.map(Number));
  return new Set(steps.map(Math.sign)).size <= 1 && !areSortedCodes(labels, steps);
}

/** "700, 941, 1299, 9988": Hong Kong codes. The numbers of a scale are round, double each time, or step evenly. */
function areSortedCodes(labels: string[], steps: number[]): boolean {
  const areCodeLike = labels.every((label) => /^\d{1,4}$/.test(label));
  const odd = labels.map(Number).filter((number) => number > 400 && number % 5 !== 0 && number % 64 !== 0);
  const areNearlyEven = new Set(steps).size <= Math.max(1, steps.length / 2);
  return areCodeLike && odd.length >= labels.length / 2 && !areNearlyEven && !labels.every(isPeriod);
}

/** "Run 1, Run 2, Run 3": the same words around a number that moves in even steps. */
function areCounted(labels: string[]): boolean {
  const wordings = new Set(labels.map((label) => label.replace(/\d+/g, "0")));
  const steps = new Set(stepsBetween(labels.map((label) => Number(/\d+/.exec(label)?.[0]))));
  return labels.length > 2 && wordings.size === 1 && steps.size === 1 && !steps.has(Number.NaN);
}

/** Data from reports says what its categories are. A caller's own labels are a sequence only if all of them agree. */
export function isSequence({ categories, categoryKind }: Pick<Dataset, "categories" | "categoryKind">): boolean {
  if (categoryKind) return categoryKind === "periods";
  if (categories.length > MAX_NAMED) return true;
  return categories.every(isPeriod) || areOrderedNumbers(categories) || areCounted(categories);
}
