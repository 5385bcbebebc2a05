/** Han characters with their radical look-alikes, and full-width punctuation. */
const WIDE = "\\u2e80-\\u9fff\\uf900-\\ufaff\\ufe30-\\ufe6f\\uff01-\\uff60";
const WIDE_RUNS = new RegExp(`[${WIDE}]+`, "g");
const WIDE_START = new RegExp(`^[${WIDE}]`);
const WIDE_END = new RegExp(`[${WIDE}]$`);
const WIDE_GAP = new RegExp(`(?<=[${WIDE}]) (?=[${WIDE}])`, "g");
const LONE_CHARACTER = /(?<=^| )\P{L}{0,2}\p{sc=Han}\P{L}{0,2}?(?= |$)/gu;

/** Before punctuation, or inside a group of three digits, where a stretched line also leaves gaps. */
const STRAY_SPACE = / (?=[，。、；：）」])|(?<=\d,\d) (?=\d\d,\d{3})|(?<=\d,\d\d) (?=\d,\d{3})/g;

export const countWide = (text: string): number => text.length - text.replace(WIDE_RUNS, "").length;

/** Chinese wraps without a space. */
export const meetInChinese = (before: string, after: string): boolean =>
  WIDE_END.test(before.slice(-1)) && WIDE_START.test(after);

/** Letter-spaced Chinese arrives with a space after every character. A space between whole words stays. */
export function closeLetterSpacing(text: string): string {
  if (!text.includes(" ") || text.search(WIDE_RUNS) < 0) return text;
  const closed = text.replace(STRAY_SPACE, "");
  return (text.match(LONE_CHARACTER)?.length ?? 0) >= 2 ? closed.replace(WIDE_GAP, "") : closed;
}

const FIGURE =
  /^(?:[A-Z]{0,3}[$€£¥￥] ?)?(?:[(（]? ?[-+–−]? ?[\d.][\d,.]* ?%? ?[)）]? ?[%％]?|[-–—−]{1,2})(?: [⁰¹²³⁴-⁹⁽⁾]+)?$/;

/** An amount, a percentage, a year or the dash for nil. */
export const isFigure = (text: string): boolean => text.length < 40 && FIGURE.test(text);

const PLAIN = "0123456789()";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾";

/** A footnote's number as it is printed, in raised characters, so that it is never read as part of a figure. */
export const raise = (mark: string): string => mark.replace(/[\d()]/g, (sign) => RAISED.charAt(PLAIN.indexOf(sign)));

/** "1", "(2)" or "1,2": what a footnote mark says, before it is raised. */
export const FOOTNOTE_NUMBER = /^(?:(?:\(\d\d?\),? ?){1,3}|\d\d?(?:, ?\d\d?){0,2})$/;
export const RAISED_MARK = new RegExp(`^[${RAISED}][${RAISED}, ]*$`);
