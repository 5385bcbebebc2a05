/** A report prints the same rows for each segment or measure. Only their titles tell such siblings apart. */
import { hasChinese } from "../../core/fold.ts";
import type { Table } from "../../core/table.ts";
import { termsOf } from "../../search/text/terms.ts";

/** More than half, so that "Safety and Industrial" is not "Industrial", while a long sentence may be reworded a little. */
const MIN_TELLING_WORDS_KEPT = 0.6;

/** The words of a title, without the years, note numbers and units that change from one report to the next. */
function titleWords({ title }: Table): Set<string> {
  const bare = title.replace(/[(（][^()（）]*(?:[)）]|$)/g, " ");
  const words = bare.split(/[\s:：/]+/).flatMap((phrase) => {
    const terms = termsOf(phrase).filter((term) => /^\p{L}/u.test(term));
    // A Chinese term is one character, which says little without the next.
    return terms.flatMap((term, at) => (hasChinese(term) ? (terms[at + 1] ? term + terms[at + 1] : []) : term));
  });
  return new Set(words);
}

const isWithin = (words: Set<string>, others: Set<string>): boolean => [...words].every((word) => others.has(word));

/**
 * Chinese notes are titled from one form, so a word that differs names another note: 其他流动负债 and 其他非流动负债.
 * One title may only say more than the other.
 */
export function areRivalNotes(a: Table, b: Table): boolean {
  if (!hasChinese(a.title) || !hasChinese(b.title)) return false;
  const [mine, theirs] = [titleWords(a), titleWords(b)];
  return !isWithin(mine, theirs) && !isWithin(theirs, mine);
}

export function haveSameTitle(a: Table, b: Table): boolean {
  const [mine, theirs] = [titleWords(a), titleWords(b)];
  return mine.size === theirs.size && isWithin(mine, theirs);
}

/** Whether the title of `other`, in another report, says what sets `table` apart from its siblings. */
export function namesSameSibling(table: Table, siblings: Table[], other: Table): boolean {
  if (siblings.length === 0) return true;
  const ofSiblings = new Set(siblings.flatMap((sibling) => [...titleWords(sibling)]));
  const telling = [...titleWords(table)].filter((word) => !ofSiblings.has(word));
  if (telling.length === 0)
    return haveSameTitle(table, other) && !siblings.some((sibling) => haveSameTitle(table, sibling));
  const theirs = titleWords(other);
  return telling.filter((word) => theirs.has(word)).length >= MIN_TELLING_WORDS_KEPT * telling.length;
}
