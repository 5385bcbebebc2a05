// Turns the postings of a document into what each of its pages shows of each keyword.
import { Mark } from "./index/marks.ts";
import { type Postings, positionOf } from "./index/postings.ts";
import type { Keyword } from "./keyword.ts";
import { findKeyword, type Mention, type TermIndex } from "./mentions.ts";

/** What one page shows of one keyword. */
export interface KeywordEvidence {
  matches: boolean;
  mentions: Mention[];
  /** How often each of the keyword's words, or a wording of it, is on the page. */
  wordCounts: number[];
  /** The page is where the statement that the keyword names starts. */
  startsStatement: boolean;
}

export interface PageEvidence {
  page: number;
  /** The position of its first term, and how many it has. */
  start: number;
  length: number;
  isContents: boolean;
  isStatement: boolean;
  startsChapter: boolean;
  keywords: KeywordEvidence[];
}

/** Stands in for the length of a last page, which older indexes do not give. */
const TYPICAL_PAGE_TERMS = 500;

function countByPage(postings: Postings, starts: number[]): Uint32Array {
  const counts = new Uint32Array(starts.length);
  let page = 0;
  for (const posting of postings) {
    const position = positionOf(posting);
    while ((starts[page + 1] ?? Number.POSITIVE_INFINITY) <= position) page++;
    counts[page] = (counts[page] as number) + 1;
  }
  return counts;
}

function keywordEvidence(index: TermIndex, keyword: Keyword, starts: number[]): KeywordEvidence[] {
  const { mentions, readings } = findKeyword(index, keyword);
  const counts = readings.map((parts) => parts.map((postings) => countByPage(postings, starts)));
  // A keyword that names a statement has the statement's mark as its last reading.
  const statementCounts = keyword.statementMarks.length > 0 ? counts.at(-1)?.[0] : undefined;
  const wordReadings = statementCounts ? counts.slice(0, -1) : counts;
  // Count the keyword's own words if the document has them all, and otherwise their glossary equivalents.
  const words =
    wordReadings.find((_, at) => readings[at]?.every((postings) => postings.length > 0)) ?? wordReadings.at(-1) ?? [];
  let cursor = 0;
  return starts.map((_, page) => {
    const from = cursor;
    const end = starts[page + 1] ?? Number.POSITIVE_INFINITY;
    while (cursor < mentions.length && (mentions[cursor] as Mention).position < end) cursor++;
    return {
      matches: counts.some((parts) => parts.every((part) => part[page] !== 0)),
      mentions: mentions.slice(from, cursor),
      wordCounts: words.map((word) => word[page] as number),
      startsStatement: Boolean(statementCounts?.[page]),
    };
  });
}

/** Reads a report's index into what each of its pages shows. */
export function gatherEvidence(index: TermIndex, keywords: Keyword[]): PageEvidence[] {
  const starts = (index.get(Mark.page) ?? []).map(positionOf);
  const [end] = (index.get(Mark.end) ?? []).map(positionOf);
  const marked = (mark: string): Uint32Array => countByPage(index.get(mark) ?? [], starts);
  const [contents, statement, chapter] = [Mark.contents, Mark.statement, Mark.chapterStart].map(marked);
  const byKeyword = keywords.map((keyword) => keywordEvidence(index, keyword, starts));
  return starts.map((start, at) => ({
    page: at + 1,
    start,
    length: (starts[at + 1] ?? end ?? start + TYPICAL_PAGE_TERMS) - start,
    isContents: Boolean(contents?.[at]),
    isStatement: Boolean(statement?.[at]),
    startsChapter: Boolean(chapter?.[at]),
    keywords: byKeyword.map((pages) => pages[at] as KeywordEvidence),
  }));
}
