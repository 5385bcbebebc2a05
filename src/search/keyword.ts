// Reads a keyword into the terms that a page must have to match it.
import { fold, hasChinese } from "../core/fold.ts";
import { eachWordingAt } from "./glossary/concepts.ts";
import { statementsNamed } from "./glossary/statement-names.ts";
import { Mark } from "./index/marks.ts";
import { CLAUSE_END, termsOf } from "./text/terms.ts";

/** Terms that must stand next to each other. A glossary concept is a phrase of one term. */
export type Phrase = string[];
/** Any one of these phrases. */
export type Part = Phrase[];
/** All of these parts, anywhere on a page. */
export type Reading = Part[];

export interface Keyword {
  text: string;
  /** Its terms, as typed. */
  literal: Phrase;
  /** The glossary's concepts for the keyword as a whole. */
  concepts: string[];
  /** A page matches the keyword when it satisfies any one of these. In order: its own words, the glossary's, a statement's mark. */
  readings: Reading[];
  /** The marks of the pages where the statement that the keyword names starts. */
  statementMarks: string[];
  /** It asks for the parent company's or a subsidiary's own figures. */
  namesOtherEntity: boolean;
  /** It only asks for the other keywords' parts: "breakdown", 明细. Reports seldom print such a word by the table. */
  asksForParts: boolean;
}

export const MATCH_MODES = ["ANY", "ALL", "MOST"] as const;
export type MatchMode = (typeof MATCH_MODES)[number];

export function keywordsNeeded(mode: MatchMode, count: number): number {
  return { ANY: 1, ALL: count, MOST: Math.ceil((count * 7) / 10) }[mode];
}

const LINKING_WORDS = new Set([
  ...termsOf("a an and at by for from in of on or the to with 的 及 与 和 之"),
  CLAUSE_END,
]);
/** "parent company", "subsidiary", 母公司; but not the group's profit "attributable to the parent", 归属于母公司. */
const OTHER_ENTITY = /^(?!.*(?:attributable|归属|归母)).*(?:parent|subsidiar|registrant|company[ -]only|[母子]公司)/;
const WORDS_FOR_PARTS = new Set(
  "breakdown components composition details split analysis note 明细 构成 组成 分类 结构 详情 分析 附注"
    .split(" ")
    .map((word) => termsOf(word).join(" ")),
);
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

const isLinking = (phrase: Phrase): boolean => phrase.every((term) => LINKING_WORDS.has(term));
const isLoneCharacter = (phrase: Phrase): boolean => phrase.length === 1 && hasChinese(phrase[0] as string);

/** One Chinese character alone is on nearly every page, so it stays joined to its neighbour. */
function chineseWords(text: string): Phrase[] {
  const words: Phrase[] = [];
  for (const { segment } of segmenter.segment(fold(text))) {
    const word = termsOf(segment);
    const previous = words.at(-1);
    if (previous && (isLoneCharacter(word) || isLoneCharacter(previous))) previous.push(...word);
    else if (word.length > 0) words.push(word);
  }
  return words;
}

function wordsOf(text: string, literal: Phrase): Phrase[] {
  const words = text
    .replace(/(?<=\p{sc=Han})\s+(?=\p{sc=Han})/gu, "")
    .split(/[\s，；。、]+/)
    .flatMap((word) => (hasChinese(word) ? chineseWords(word) : [termsOf(word)]))
    .filter((word) => !isLinking(word));
  // Segmenting may cut a number or a Latin word where the index does not.
  const splitsLikeIndex = words.flat().every((term) => literal.includes(term));
  return words.length > 0 && splitsLikeIndex ? words : [literal];
}

/** Reads a keyword as a run of glossary wordings and other words: "YoY growth" as (YoY or 同比) and (growth or 增长). */
function glossaryReading(literal: Phrase): Reading | undefined {
  const parts: Reading = [];
  // The current run of words that the glossary does not know. They stay together as one phrase.
  let unknown: Phrase | undefined;
  for (let start = 0; start < literal.length; ) {
    let end = start + 1;
    let known: string[] = [];
    eachWordingAt(literal, start, (concepts, wordingEnd) => {
      if (literal.length > 1 && isLoneCharacter(literal.slice(start, wordingEnd))) return;
      known = concepts;
      end = wordingEnd;
    });
    const phrase = literal.slice(start, end);
    start = end;
    if (known.length > 0) parts.push([phrase, ...known.map((concept) => [concept])]);
    if (known.length > 0 || isLinking(phrase)) unknown = undefined;
    else if (unknown) unknown.push(...phrase);
    else {
      unknown = phrase;
      parts.push([unknown]);
    }
  }
  const isKnown = (part: Part): boolean => part.length > 1;
  const leavesLoneCharacter = parts.some((part) => !isKnown(part) && isLoneCharacter(part[0] as Phrase));
  return parts.some(isKnown) && !leavesLoneCharacter ? parts : undefined;
}

export function isSearchable(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text) && termsOf(text).some((term) => term !== CLAUSE_END);
}

export function readKeyword(text: string): Keyword {
  const literal = termsOf(text);
  while (literal.at(-1) === CLAUSE_END) literal.pop();
  const byGlossary = glossaryReading(literal);
  const statementMarks = statementsNamed(literal).map(Mark.statementStart);
  const readings: Reading[] = [wordsOf(text, literal).map((word) => [word])];
  if (byGlossary) readings.push(byGlossary);
  if (statementMarks.length > 0) readings.push([statementMarks.map((mark) => [mark])]);
  const concepts = byGlossary?.length === 1 ? (byGlossary[0] as Part).slice(1).flat() : [];
  return {
    text,
    literal,
    concepts,
    readings,
    statementMarks,
    namesOtherEntity: OTHER_ENTITY.test(fold(text)),
    asksForParts: WORDS_FOR_PARTS.has(literal.join(" ")),
  };
}

/** Every term whose postings a search for these keywords reads. */
export function termsNeeded(keywords: Keyword[]): string[] {
  const terms = keywords.flatMap(({ literal, readings }) => [literal, readings].flat(4) as string[]);
  return [...new Set([Mark.page, Mark.end, Mark.roles, Mark.contents, Mark.statement, Mark.chapterStart, ...terms])];
}
