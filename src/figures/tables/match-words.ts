/** How well a table answers some words, in English, Simplified or Traditional Chinese. */
import { hasChinese } from "../../core/fold.ts";
import type { Table } from "../../core/table.ts";
import { eachWordingAt } from "../../search/glossary/concepts.ts";
import { CLAUSE_END, termsOf } from "../../search/text/terms.ts";

/** A word, a pair of Chinese characters or a glossary concept, and the terms of its text that it covers. */
interface Feature {
  key: string;
  isConcept?: boolean;
  start: number;
  end: number;
}

export interface Words {
  /** One a term. A linking word or a small number weighs nothing, and a Chinese character half as much as a word. */
  weights: number[];
  features: Feature[];
  /** What follows "by": the "segment" of "net sales by segment". */
  breakdown?: string;
  /** What a ranking lists: the "customers" of "top five customers". */
  ranked?: string;
}

export interface WordMatch {
  score: number;
  /** The share of the words that the table itself prints. */
  coverage: number;
}

const LINKING_WORDS = new Set([
  ...termsOf("a an and at by for from in of on or the to with table 的 及 与 和 之 按 表"),
  CLAUSE_END,
]);

/** What a word earns in each part of a table: when it is lost in a long line, and when the line says nothing else. */
const CREDIT = {
  title: [0.7, 1],
  heading: [0.45, 0.9],
  section: [0.6, 0.95],
  head: [0.5, 0.8],
  row: [0.5, 0.85],
} as const;
/** Words that stand next to each other in the table, as they do in the request. */
const PHRASE_BONUS = 0.15;
/** The glossary's word for a word is a little less sure than the word itself. */
const GLOSSARY_FACTOR = 0.82;
/** In proportion to the rows that each print all of the words. */
const ROWS_BONUS = 0.15;
/** Most people want the figures by period, for the whole group. */
const DATED_BONUS = 0.05;
const OTHER_ENTITY_PENALTY = 0.1;
/** A statement has a row for most subjects, but whoever wants the statement asks for it by name. */
const STATEMENT_PENALTY = 0.1;
/** "Net sales by product" is not "net sales by segment", even in the note on segments. */
const OTHER_BREAKDOWN_PENALTY = 0.2;
const ONE_ROW_PENALTY = 0.05;
/** A table with neither a period nor a unit, such as floor space by segment, is seldom the one that bare words mean. */
const NO_FIGURES_PENALTY = 0.2;

/** "前五名客户", "前 10 大股东", "top five suppliers" or "five largest customers", with the word for what is ranked. */
const RANKING =
  /(?:前\s*[三五十\d]+\s*[名大]|[五十]大|\btop (?:five|ten|\d+)|\b(?:five|ten) largest)的?\s*(\p{sc=Han}{2}|[a-z]+)?/iu;
/** A ranking of other things stays among the nearest tables, but is never the answer. */
const OTHER_RANKING_COVERAGE = 0.5;

/** The label of a region: "North America", "Greater China", "U.S.", "境外" or "华东地区". */
const PLACE =
  /\b(?:americas?|europe|emea|asia|africa|china|japan|canada|hong kong|singapore|united (?:states|kingdom)|international|domestic)\b|\bu\.s\.|^[境国國][内內外]|^[华華][东東南北中]|^(?:海外|香港|[中美][国國]|[欧歐亚亞]洲)/i;
const MAX_PLACE_CHARACTERS = 40;
/** The glossary gives this word its other wordings: geography, country, 地区. */
const REGION = "region";

/** The 9 of "9、存货" or a footnote's mark, but not a year. */
const isNumbering = (term: string): boolean => /^\d\d?$/.test(term);

/** A Chinese term is one character, which is about half a word. */
function weightOf(term: string): number {
  if (LINKING_WORDS.has(term) || isNumbering(term)) return 0;
  return hasChinese(term) ? 0.5 : 1;
}

const breakdownOf = (text: string): string | undefined => /\bby (.+)/i.exec(text)?.[1];

export function readWords(text: string): Words {
  const terms = termsOf(text);
  const features: Feature[] = [];
  for (const [start, term] of terms.entries()) {
    const next = terms[start + 1];
    if (next) features.push({ key: `${term} ${next}`, start, end: start + 2 });
    // One Chinese character is in nearly every table, so it counts only with its neighbour.
    if (!hasChinese(term) || terms.length === 1) features.push({ key: term, start, end: start + 1 });
    eachWordingAt(terms, start, (concepts, end) =>
      features.push(...concepts.map((key) => ({ key, start, end, isConcept: true }))),
    );
  }
  // The glossary reads "revenue by product" as 分产品, but a table of costs by product is not about revenue.
  const by = terms.indexOf("by");
  const isBreakdownAlone = ({ key, start }: Feature): boolean =>
    start < by && features.some((other) => other.key === key && other.start === by);
  return {
    weights: terms.map(weightOf),
    features: by < 0 ? features : features.filter((feature) => !isBreakdownAlone(feature)),
    breakdown: breakdownOf(text),
    ranked: RANKING.exec(text)?.[1],
  };
}

/** The weighted mean of a number for each term. */
function meanOver({ weights }: Words, values: number[]): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.reduce((sum, weight, at) => sum + weight * (values[at] ?? 0), 0) / (total || 1);
}

/** For each term of `words`, the length of the longest feature over it that `other` has too. */
function coveredBy(words: Words, other: Words): number[] {
  const keys = new Set(other.features.map(({ key }) => key));
  const lengths = words.weights.map(() => 0);
  for (const { key, start, end } of words.features) {
    if (!keys.has(key)) continue;
    for (let at = start; at < end; at++) lengths[at] = Math.max(lengths[at] ?? 0, end - start);
  }
  return lengths;
}

/** Whether the words say all that a label or a heading says. */
export function isNamedBy(words: Words, text: string): boolean {
  const line = readWords(text.replace(/[(（][^()（）]*[)）]/g, " "));
  return meanOver(line, coveredBy(line, words).map(Math.sign)) === 1;
}

/** A title may hold a note's heading, a numbered subheading and the sentence that introduces the table. */
export function titleParts(title: string): string[] {
  return title.split(/: | \/ | (?=[(（]\w{1,2}[)）]|\d+、)/);
}

const sharesAWord = (words: Words, text: string): boolean => coveredBy(words, readWords(text)).some(Boolean);

/** A table whose rows or columns are regions is a breakdown by region, though it may never say so. */
function listsRegions({ columns, rows }: Table): boolean {
  const lists = [
    rows.map(({ label }) => label),
    rows.map(({ section = "" }) => section),
    columns.map(({ head }) => head),
  ];
  return lists.some((list) => {
    const names = [...new Set(list)];
    const places = names.filter((name) => name.length <= MAX_PLACE_CHARACTERS && PLACE.test(name));
    return places.length >= Math.max(2, names.length / 4);
  });
}

function linesOf(table: Table, words: Words): [keyof typeof CREDIT, string[]][] {
  const { title, columns, rows } = table;
  // The heading of a note, before the colon, stands over all of the note's tables and says less about each.
  const [heading = "", ownTitle] = title.split(/: (.+)/);
  const asksForRegions = sharesAWord(words, REGION);
  const hasRegions = asksForRegions && listsRegions(table);
  return [
    // In Chinese, a space parts one heading from the next.
    ["title", titleParts(ownTitle ?? heading).flatMap((part) => part.split(/(?<=\p{sc=Han}) (?=\p{sc=Han})/u))],
    // Not every table under "Segment and Geographic Information" is one by region.
    ["heading", asksForRegions && !hasRegions ? [] : titleParts(heading)],
    ["head", hasRegions ? [REGION] : []],
    ["section", rows.flatMap(({ section }) => section ?? [])],
    ["head", columns.map(({ head }) => head)],
    ["row", rows.map(({ label }) => label)],
  ];
}

function hasOtherBreakdown({ breakdown }: Words, { title }: Table): boolean {
  const printed = breakdownOf(title);
  if (!breakdown || !printed) return false;
  const asked = readWords(breakdown);
  return meanOver(asked, coveredBy(asked, readWords(printed))) === 0;
}

/** The top five receivables are not the top five customers, even when a row or a head says "customer". */
function ranksOtherThings({ ranked }: Words, lines: string[]): boolean {
  if (!ranked) return false;
  const asked = readWords(ranked);
  const rankings = lines.filter((line) => RANKING.test(line));
  return rankings.length > 0 && !rankings.some((line) => sharesAWord(asked, line));
}

export function matchWords(words: Words, table: Table): WordMatch {
  const credits = words.weights.map(() => 0);
  const literal = { ...words, features: words.features.filter(({ isConcept }) => !isConcept) };
  let longestPhrase = 0;
  let rowsWithAll = 0;
  const lines = linesOf(table, words);
  for (const [part, texts] of lines) {
    const [least, most] = CREDIT[part];
    for (const text of new Set(texts)) {
      const line = readWords(text);
      const covered = coveredBy(words, line);
      if (!covered.some(Boolean)) continue;
      const exactness = meanOver(line, coveredBy(line, words).map(Math.sign));
      const credit = least + (most - least) * exactness;
      const literally = coveredBy(literal, line);
      for (const [at, isLiteral] of literally.entries()) {
        if (covered[at]) credits[at] = Math.max(credits[at] ?? 0, isLiteral ? credit : credit * GLOSSARY_FACTOR);
      }
      if (part === "row" && meanOver(words, covered.map(Math.sign)) === 1) rowsWithAll++;
      const inPhrase = covered.map((length) => Number(length > 1 || covered.length === length));
      const factor = literally.some(Boolean) ? 1 : GLOSSARY_FACTOR;
      longestPhrase = Math.max(longestPhrase, credit * factor * meanOver(words, inPhrase));
    }
  }
  const isDated = table.columns.some(({ periodEnd }) => periodEnd);
  const hasUnit = [...table.columns, ...table.rows].some(({ unit }) => unit);
  const adjustments =
    (ROWS_BONUS * rowsWithAll) / table.rows.length +
    (isDated ? DATED_BONUS : 0) -
    (isDated || hasUnit ? 0 : NO_FIGURES_PENALTY) -
    (table.entity ? OTHER_ENTITY_PENALTY : 0) -
    (table.statements?.length ? STATEMENT_PENALTY : 0) -
    (hasOtherBreakdown(words, table) ? OTHER_BREAKDOWN_PENALTY : 0) -
    (table.rows.length === 1 ? ONE_ROW_PENALTY : 0);
  const isOtherRanking = ranksOtherThings(
    words,
    lines.flatMap(([, texts]) => texts),
  );
  return {
    score: meanOver(words, credits) + PHRASE_BONUS * longestPhrase + adjustments,
    coverage: meanOver(words, credits.map(Math.sign)) * (isOtherRanking ? OTHER_RANKING_COVERAGE : 1),
  };
}
