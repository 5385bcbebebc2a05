import { eachWordingAt } from "../glossary/concepts.ts";
import { type Line, Zone } from "../text/lines.ts";
import { eachPrintedTerm, termOf, termsOf } from "../text/terms.ts";

/**
 * A term's place in its line, as four bits: its `Zone` in the low two, then whether it is the first word of a heading or
 * label, and whether it is the last.
 */
export const Place = { zoneMask: 3, opens: 4, closes: 8, range: 16 } as const;

/** Whether a mention is all of its heading or label. */
export const isWholeLabel = (place: number): boolean => (place & Place.opens) !== 0 && (place & Place.closes) !== 0;

/** A page's terms in search order, each with its place. */
export interface PageTerms {
  terms: string[];
  places: number[];
  /** For each line, the position of its first term. */
  lineStarts: number[];
}

const LABEL_PREFIXES = [
  // "12.", "- "
  "[\\s\\d.、:：–—-]",
  // "(a)", "（一）"
  "[(（][\\w一二三四五六七八九十]{1,3}[)）]",
  // "三、", "第二节"
  "[一二三四五六七八九十]+、|第.{1,3}[章节節]",
  // "Note 5", "Item 1A"
  "(?:note|item) \\d+[a-c]?\\b",
  // "其中：", "减：", "Less:"
  "其中[:：]|[加减][:：]|less:",
];
/** What stands before a label without being part of it. */
const LABEL_PREFIX = new RegExp(`^(?:${LABEL_PREFIXES.join("|")})*`, "i");
/** What follows one: a remark in brackets, a note reference, or ", net of allowances". */
const LABEL_SUFFIX = /[(（\t]|[,—–-] ?(?:net|less)\b/i;

/** Adds the terms of a line up to its figures, and marks the first and last word of a heading or label. */
function addLabel(page: PageTerms, line: Line): void {
  page.lineStarts.push(page.terms.length);
  const label = line.text.slice(0, line.figuresAt);
  const isProse = line.zone === Zone.prose;
  const from = isProse ? 0 : (LABEL_PREFIX.exec(label)?.[0].length ?? 0);
  const suffixAt = isProse ? -1 : label.slice(from).search(LABEL_SUFFIX);
  const to = suffixAt > 0 ? from + suffixAt : label.length;
  let first = -1;
  let last = -1;
  eachPrintedTerm(label, (printed, offset) => {
    if (offset >= from && offset < to) {
      if (first < 0) first = page.terms.length;
      last = page.terms.length;
    }
    page.terms.push(termOf(printed));
    page.places.push(line.zone);
  });
  if (isProse || first < 0) return;
  page.places[first] = line.zone | Place.opens;
  // "Total inventories" is as much the label of inventories as "Inventories" is.
  if (first < last && page.terms[first] === "total") page.places[first + 1] = line.zone | Place.opens;
  page.places[last] = (page.places[last] as number) | Place.closes;
}

/** The rows' figures go after everything else, so that a label wrapped around its numbers still reads as one phrase. */
export function readPageTerms(lines: Line[]): PageTerms {
  const page: PageTerms = { terms: [], places: [], lineStarts: [] };
  for (const line of lines) addLabel(page, line);
  for (const { text, figuresAt } of lines) {
    for (const term of termsOf(text.slice(figuresAt))) {
      page.terms.push(term);
      page.places.push(Zone.figure);
    }
  }
  return page;
}

/** Where at least the first `count` terms of `readPageTerms` are printed, without the cost of folding them. */
export function readTermOffsets(lines: Line[], count: number): number[] {
  const offsets: number[] = [];
  const add = (text: string, start: number): void => {
    if (offsets.length < count) eachPrintedTerm(text, (_, offset) => offsets.push(start + offset));
  };
  for (const { text, offset, figuresAt } of lines) add(text.slice(0, figuresAt), offset);
  for (const { text, offset, figuresAt } of lines) add(text.slice(figuresAt), offset + figuresAt);
  return offsets;
}

/** Calls back for each term and each glossary concept on a page, in order of position. */
export function eachOccurrence(
  { terms, places }: PageTerms,
  visit: (term: string, position: number, place: number) => void,
): void {
  // For each concept that starts at the current position, where its longest wording ends.
  const longest = new Map<string, number>();
  const remember = (concepts: string[], end: number): void => {
    for (const concept of concepts) longest.set(concept, end);
  };
  const coveredUntil = new Map<string, number>();
  for (let position = 0; position < terms.length; position++) {
    const place = places[position] as number;
    visit(terms[position] as string, position, place);
    eachWordingAt(terms, position, remember);
    if (longest.size === 0) continue;
    for (const [concept, end] of longest) {
      // "Total net sales" is one mention of revenue, not three.
      if (end <= (coveredUntil.get(concept) ?? 0)) continue;
      coveredUntil.set(concept, end);
      visit(concept, position, (place & ~Place.closes) | ((places[end - 1] as number) & Place.closes));
    }
    longest.clear();
  }
}
