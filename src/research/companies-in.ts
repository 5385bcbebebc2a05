// Finds the loaded companies that a plain question names.
import type { Company } from "../core/company.ts";
import { withoutLegalSuffix } from "../core/company-names.ts";
import { hasChinese } from "../core/fold.ts";
import { parseStockCode } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { isShortFor, loadedCompaniesWith } from "../library/company-by-name.ts";
import { nameKey } from "../library/company-keys.ts";
import { glossaryPhraseLength, type Word } from "./words.ts";

export interface Mention {
  company: Company;
  /** The words of the question that name it. */
  words: Word[];
}

const MAX_NAME_WORDS = 6;
/** "AAPL", "600519", "0700.HK". Four digits alone are a year. */
const LIKE_A_CODE = /^(?:[A-Z]{2,5}|\d{5,6}|\d{3,6}\.[A-Za-z]{2})$/;
/** The ".HK" of "0700.HK". */
const EXCHANGE_SUFFIX = /\.[a-z]{2}$/i;

const textOf = (words: Word[]): string => words.map(({ text }) => text).join(" ");

/** The companies that exactly these words name: by a code, by a whole name, or else by the short form of one name. */
function namedBy(words: Word[], candidates: Company[]): Company[] {
  const text = textOf(words);
  const key = nameKey(withoutLegalSuffix(text));
  const namesOf = (company: Company): string[] =>
    company.names.filter(({ kind }) => kind !== "initials").map(({ name }) => name);
  const exact = candidates.filter(
    (company) =>
      (LIKE_A_CODE.test(text) && parseStockCode(text, company.market) === company.stockCode) ||
      namesOf(company).some((name) => nameKey(withoutLegalSuffix(name)) === key),
  );
  if (exact.length > 0) return exact;
  // "Net" starts "Net Power", but a word in lower case or of the glossary is a topic and not a name.
  const mayBeAName = (hasChinese(text) || /^[\p{Lu}\d]/u.test(text)) && glossaryPhraseLength(words) === 0;
  const shortened = mayBeAName
    ? candidates.filter((company) => namesOf(company).some((name) => isShortFor(key, name)))
    : [];
  return shortened.length === 1 ? shortened : [];
}

/** Longer names are tried first, so that "Ping An Bank" is not also taken for "Ping An". */
export async function companiesIn(env: Env, words: Word[]): Promise<Mention[]> {
  const pieces = words.flatMap((word, at) => {
    // One Chinese character is in too many names to look up, so it goes with the next.
    const isTooShort = hasChinese(word.text) && word.text.length === 1;
    const piece = textOf(words.slice(at, at + (isTooShort ? 2 : 1)));
    return word.isFiller ? [] : nameKey(piece.replace(EXCHANGE_SUFFIX, ""));
  });
  const candidates = await loadedCompaniesWith(env, pieces);
  const mentions: Mention[] = [];
  for (let at = 0; at < words.length; at++) {
    for (let length = Math.min(MAX_NAME_WORDS, words.length - at); length > 0; length--) {
      const span = words.slice(at, at + length);
      const isPartOfTerm = glossaryPhraseLength(words.slice(at)) > length;
      const found = span.every(({ isFiller }) => isFiller) || isPartOfTerm ? [] : namedBy(span, candidates);
      if (found.length === 0) continue;
      mentions.push(...found.map((company) => ({ company, words: span })));
      at += length - 1;
      break;
    }
  }
  return mentions;
}
