import { stemmer } from "stemmer";
import { fold } from "../../core/fold.ts";

/** Stands for the punctuation that ends a Chinese clause, so that no word is found across it. */
export const CLAUSE_END = "_";

const CODE_OF_NINE = 57;
const MAX_TERM_LENGTH = 60;
const DIGIT = "[0-9０-９]";
const WORD = "(?:(?!\\p{sc=Han})[\\p{L}\\p{M}\\u00ad])+";
const TERM = new RegExp(
  [
    // "revenue", "non-current", "Moody's"
    "(?:[Nn]on-|NON-)?[A-Za-z]+(?![\\p{sc=Latin}\\p{M}\\u00ad])(?:['’][sS]\\b)?",
    // One Chinese character.
    "\\p{sc=Han}",
    // "1,234.56", "2024"
    `(?:${DIGIT}{1,3}(?:[,，]${DIGIT}{3})+(?!${DIGIT})|${DIGIT}+)(?:[.．]${DIGIT}+)?`,
    // A word with other letters: "Nestlé".
    `${WORD}(?:['’][sS]\\b)?`,
    // The signs that stand for a word or end a clause.
    "[&＆%％。，；]",
    // Any other numeral: "①".
    "\\p{N}",
  ].join("|"),
  "gu",
);

const SIGNS = new Map([
  ["&", "and"],
  ["%", "percent"],
  ["。", CLAUSE_END],
  [",", CLAUSE_END],
  [";", CLAUSE_END],
]);

/** The "is" of "utilised" and "amortisation". */
const BRITISH_ISE = /(?<=[a-z]{3})is(?=(e[ds]?|ing|ations?)$)/;

function foldTerm(printed: string): string {
  const folded = fold(printed);
  const sign = SIGNS.get(folded);
  if (sign) return sign;
  const bare = folded.replace(/['’]s$|[^\p{L}\p{M}\p{N}.]/gu, "");
  if (!/^[a-z]{3,40}$/.test(bare)) return bare.slice(0, MAX_TERM_LENGTH).toWellFormed() || CLAUSE_END;
  return stemmer(bare.replace(BRITISH_ISE, "iz"));
}

// Folding and stemming are most of the cost of indexing, and a report repeats a few thousand words.
const MAX_CACHED = 50_000;
const cache = new Map<string, string>();

export function termOf(printed: string): string {
  if (printed.charCodeAt(0) <= CODE_OF_NINE && /^[\d,.]+$/.test(printed))
    return printed.replaceAll(",", "").slice(0, MAX_TERM_LENGTH);
  let term = cache.get(printed);
  if (term === undefined) {
    if (cache.size >= MAX_CACHED) cache.clear();
    term = foldTerm(printed);
    cache.set(printed, term);
  }
  return term;
}

/** Calls back with each word, number or Chinese character of a text, and where it starts. */
export function eachPrintedTerm(text: string, visit: (printed: string, offset: number) => void): void {
  TERM.lastIndex = 0;
  for (let match = TERM.exec(text); match; match = TERM.exec(text)) visit(match[0], match.index);
}

/** `termsOf("R&D expenses")` is `["r", "and", "d", "expens"]`. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  eachPrintedTerm(text, (printed) => terms.push(termOf(printed)));
  return terms;
}
