// Cuts a plain question into words, and picks the keywords among them.
import { fold, hasChinese } from "../core/fold.ts";
import { eachWordingAt } from "../search/glossary/concepts.ts";
import { termsOf } from "../search/text/terms.ts";

export interface Word {
  text: string;
  /** It belongs to the asking, and not to what is asked about. */
  isFiller: boolean;
}

const FILLERS = new Set(
  `a about according amount an and annual answer any are as at based be been between by can company compare could did do
  does during each explain find fiscal for from give had has have how i if in into is it its latest list many me much of on or
  over please report reported reports s say says show tell than that the their there these this to under usd versus vs was
  we were what when where which who why will with would year years you
  的 了 是 在 和 与 及 对 中 有 为 把 被 吗 呢 年 请 请问 多少 什么 哪些 哪个 如何 怎么 怎么样 怎样 为什么 是否 一下 情况 公司 报告 年报 年度 分别 比较 对比 最新`.split(
    /\s+/,
  ),
);
const MAX_KEYWORDS = 5;
const MAX_PHRASE_WORDS = 8;
/** "R&D", "10-K", "0700.HK" and "3M" are one word each. A run of Chinese is cut by the segmenter. */
const TOKEN = /\p{sc=Han}+|[\p{sc=Latin}\d]+(?:[&.-][\p{sc=Latin}\d]+)*/gu;

export function wordsOf(question: string): Word[] {
  const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
  return (question.normalize("NFKC").match(TOKEN) ?? [])
    .flatMap((token) => (hasChinese(token) ? Array.from(segmenter.segment(token), ({ segment }) => segment) : token))
    .map((text) => ({ text, isFiller: FILLERS.has(fold(text)) }));
}

const phraseOf = (words: Word[]): string =>
  words
    .map(({ text }) => text)
    .join(" ")
    .replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, "");

/** How many of the words, from the first, make up the longest wording that the glossary knows. */
export function glossaryPhraseLength(words: Word[]): number {
  const ends = new Set<number>();
  eachWordingAt(termsOf(phraseOf(words.slice(0, MAX_PHRASE_WORDS))), 0, (_concepts, end) => ends.add(end));
  const lengths = words.slice(0, MAX_PHRASE_WORDS).map((_, at) => at + 1);
  return lengths.findLast((length) => ends.has(termsOf(phraseOf(words.slice(0, length))).length)) ?? 0;
}

/** The glossary's phrases, which also match their equivalents, and then the other words. The longest say the most. */
export function keywordsOf(words: Word[]): string[] {
  const phrases: string[] = [];
  const others: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const { text, isFiller } = words[at] as Word;
    const length = glossaryPhraseLength(words.slice(at));
    if (length > 1 || (length === 1 && !isFiller)) {
      phrases.push(phraseOf(words.slice(at, at + length)));
      at += length - 1;
    } else if (!isFiller) others.push(text);
  }
  const longestFirst = (texts: string[]): string[] => texts.toSorted((a, b) => b.length - a.length);
  return [...new Set([...longestFirst(phrases), ...longestFirst(others)])].slice(0, MAX_KEYWORDS);
}
