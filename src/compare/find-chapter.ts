import type { Outline } from "../core/analysis.ts";
import { eachWordingAt } from "../search/glossary/concepts.ts";
import { termsOf } from "../search/text/terms.ts";

export type Chapter = Outline["chapters"][number];

/** "Item 1A." or "第三节", which may differ from year to year while the chapter stays. */
const NUMBERING =
  /^\s*(?:items? ?\d{1,2}[a-k]?\b\.?|第 ?[一二三四五六七八九十\d]{1,3} ?[节節章]|[一二三四五六七八九十]{1,2}、)/i;

const PART = /^part [iv]+\W+/i;

const numberingOf = (title: string): string => (NUMBERING.exec(title)?.[0] ?? "").toLowerCase().replace(/[\s.]/g, "");
const nameTerms = (title: string): string[] => termsOf(title.replace(NUMBERING, ""));

/** The glossary concepts that a name starts with, or that it is from start to end. */
function conceptsOf(terms: string[], whole: boolean): string[] {
  const found: string[] = [];
  eachWordingAt(terms, 0, (concepts, end) => {
    if (!whole || end === terms.length) found.push(...concepts);
  });
  return found;
}

/** The chapters that a caller's words can mean, going by the closest kind of match that any of them has. */
export function chaptersNamed(chapters: Chapter[], section: string): Chapter[] {
  const [numbering, terms] = [numberingOf(section), nameTerms(section)];
  const phrase = ` ${terms.join(" ")} `;
  const phraseOf = ({ title }: Chapter): string => ` ${nameTerms(title).join(" ")} `;
  const concepts = conceptsOf(terms, true);
  const byName: ((chapter: Chapter) => boolean)[] = [
    (chapter) => phraseOf(chapter) === phrase,
    (chapter) => phraseOf(chapter).includes(phrase),
    ({ title }) => conceptsOf(nameTerms(title), false).some((concept) => concepts.includes(concept)),
  ];
  const hasNumbering = ({ title }: Chapter): boolean => numbering !== "" && numberingOf(title) === numbering;
  const matches = (terms.length > 0 ? byName : [hasNumbering]).map((test) => chapters.filter(test));
  const best = matches.find((found) => found.length > 0) ?? [];
  return best.some(hasNumbering) ? best.filter(hasNumbering) : best;
}

/** The same chapter in another report: by its name, since numbers shift, and else by the words that found it. */
export function counterparts(chapters: Chapter[], chapter: Chapter, section: string): Chapter[] {
  const byTitle = chaptersNamed(chapters, chapter.title);
  const isSecItem = numberingOf(section).startsWith("item");
  const mayUseWords = isSecItem || nameTerms(section).length > 0;
  return byTitle.length > 0 || !mayUseWords ? byTitle : chaptersNamed(chapters, section);
}

/** The first and last line of a chapter's heading on its page, if the page prints it. A heading may wrap once. */
export function headingLines(lines: string[], { title }: Chapter): { first: number; last: number } | undefined {
  const wanted = termsOf(title).join(" ");
  const printed = lines.map((line) => termsOf(line.replace(PART, "")).join(" "));
  const withNext = (at: number): string => (printed[at] ? `${printed[at]} ${printed[at + 1]}` : "");
  // A line that only starts with the title may be a cross-reference, so it is the last resort.
  const whole = printed.findIndex((own) => own === wanted || own === nameTerms(title).join(" "));
  if (whole >= 0) return { first: whole, last: whole };
  const wrapped = printed.findIndex((_, at) => withNext(at) === wanted);
  if (wrapped >= 0) return { first: wrapped, last: wrapped + 1 };
  const runIn = printed.findIndex((_, at) => withNext(at).startsWith(wanted));
  return runIn >= 0 ? { first: runIn, last: runIn } : undefined;
}
