import type { Span } from "../lines.ts";
import { HAN } from "../text.ts";
import { shared } from "./grid.ts";
import { countPeriods, MENTIONS_PERIOD } from "./head-wording.ts";
import type { Phrase } from "./scan.ts";
import { textWidth } from "./wording.ts";

/** A space, but not one within "2024 年 6 月 30 日", "Fiscal 2024" or "% Change". */
const BETWEEN_WORDS = /(?<![年月]|fiscal(?= \d{4})|%(?= change)) (?![年月日])|(?<=[年月]) (?!\d{1,2} ?[月日-])/gi;
/** "2024 and 2023" or "2024 vs 2023" is one head. */
const LISTS_PERIODS = /\b(?:and|vs?|versus|to|through|from|over|compared)\b|[&/及和与與至比较較–—-]/i;
/** Chinese has no space within a head, but for those around a date's numbers. */
const TWO_CHINESE_HEADS = /\p{Script=Han} \p{Script=Han}|(?![至于於])\p{Script=Han} \d{4}/u;
const IN_BRACKETS = /^\([^()]*\)$/;

/** How many heads a phrase holds, and whether they are alike, so that each has as many words. */
function countHeads(
  text: string,
  words: string[],
  columnCount: number,
  isLowest: boolean,
): { count: number; areAlike: boolean } {
  const isBilingual = HAN.test(text) && /[a-z]{3}|\d{4} 二/i.test(text);
  const isOnePeriod =
    MENTIONS_PERIOD.test(text) && !/change|%|增减/i.test(text) && (isBilingual || !TWO_CHINESE_HEADS.test(text));
  const periods = countPeriods(text);
  const half = words.length >> 1;
  if (words.slice(0, half).join() === words.slice(half).join()) {
    const isOneWordEach = new Set(words).size === 1 || (isLowest && periods === 0 && words.length === columnCount);
    return { count: Math.max(2, periods, isOneWordEach ? words.length : 0), areAlike: true };
  }
  // Each column needs a head of its own, so the lowest line has one for each.
  if (isLowest && !isOnePeriod) return { count: columnCount, areAlike: false };
  return { count: LISTS_PERIODS.test(text) || isBilingual ? 1 : periods, areAlike: true };
}

/**
 * Heads of narrow columns run together: "June 30, 2024 June 30, 2023". They part at the spaces nearest the columns'
 * edges. `lower` holds what the lines beneath say of each column.
 */
export function separateHeads(phrase: Phrase, columns: Span[], lower: string[]): Phrase[] {
  const { text } = phrase;
  if (!text.includes(" ") || IN_BRACKETS.test(text)) return [phrase];
  const covered = columns.filter((column) => shared(column, phrase) > 3);
  const words = text.split(BETWEEN_WORDS);
  if (covered.length < 2 || words.length < 2) return [phrase];
  const isLowest = covered.every((column) => lower[columns.indexOf(column)] === "");
  const { count, areAlike } = countHeads(text, words, covered.length, isLowest);
  if (count < 2) return [phrase];

  const perLetter = (phrase.right - phrase.left) / textWidth(text);
  const xOf = (at: number): number => phrase.left + textWidth(text.slice(0, at)) * perLetter;
  const spaces = [...text.matchAll(BETWEEN_WORDS)].map(({ index }) => index);
  const isEven = words.length === count || (areAlike && words.length % count === 0);
  const cuts = Array.from({ length: count - 1 }, (_, at) => {
    if (isEven) return spaces[((at + 1) * words.length) / count - 1] as number;
    const before = covered[Math.max(0, Math.round(((at + 1) * covered.length) / count) - 1)] as Span;
    const distance = (space: number): number => Math.abs(xOf(space) - before.right - 2);
    return spaces.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  });
  const bounds = [-1, ...new Set(cuts), text.length];
  return bounds.slice(1).map((to, at) => {
    const from = (bounds[at] as number) + 1;
    return { text: text.slice(from, to), offset: phrase.offset + from, left: xOf(from), right: xOf(to) };
  });
}
