import type { Outline } from "../../core/analysis.ts";
import { type Line, plainText } from "../lines.ts";
import { HAN, hanLetters, latinLetters, squash } from "../text.ts";

interface Entry {
  title: string;
  /** As printed at the foot of the page, which is rarely its position in the file. */
  printedPage: number;
}

const PAGES_SEARCHED = 12;
const MIN_ENTRIES = 4;
const HEAD_LINES = 6;
/** "Chairman's Statement ..... 4". */
const NUMBER_LAST = /^(?<title>\D.*?)(?:\t|[ .…·]*[.…·]{2} ?| )(?<page>\d{1,3})(?: ?- ?\d{1,3})?$/;
/** "4 Chairman's Statement". */
const NUMBER_FIRST = /^(?<page>\d{1,3})(?: ?- ?\d{1,3})?[\t ](?<title>\D.*)$/;
/** A title that goes on in the next line: "Directors and Senior". */
const UNFINISHED = /(?:\b(?:and|of|or|the|to|in|other|senior|consolidated|financial)|[,&及])$/i;

function entriesOn(lines: Line[], pattern: RegExp): Entry[] {
  // Contents set in two columns put two entries on a line.
  const between = pattern === NUMBER_FIRST ? /(?<=\D)\t(?=\d{1,3}[\t ]\D)/ : /(?<=[\t .]\d{1,3})\t(?=\D)/;
  const texts = lines.filter(({ text }) => text.length < 300).flatMap(({ text }) => text.split(between));
  return texts.flatMap((text, at) => {
    const { title, page } = pattern.exec(text)?.groups ?? {};
    if (!title || !/\p{L}{2}/u.test(title)) return [];
    const unnumbered = (other?: string): string => (other && !pattern.test(other) ? (other.split("\t")[0] ?? "") : "");
    const [first = "", ...translation] = title.split("\t");
    const before =
      pattern === NUMBER_LAST && UNFINISHED.test(unnumbered(texts[at - 1])) ? unnumbered(texts[at - 1]) : "";
    const after = UNFINISHED.test(first) ? unnumbered(texts[at + 1]) : "";
    const words = [before, first, after, ...translation].filter(Boolean).join(" ");
    return [{ title: words.replace(/[ .…·]+$/, ""), printedPage: Number(page) }];
  });
}

/** The opening letters of a title, by which its page is recognised. */
function keyOf(title: string): string {
  const squashed = squash(title);
  const english = latinLetters(squashed);
  return english.length >= 6 || !HAN.test(title) ? english.slice(0, 40) : hanLetters(squashed);
}

/** The chapters that the contents page lists, each moved to the page of the file on which its title stands. */
export function chaptersFromContents(lines: Line[]): Outline["chapters"] {
  const pages = new Map<number, Line[]>();
  for (const line of lines) pages.get(line.page)?.push(line) ?? pages.set(line.page, [line]);
  const heads = [...pages].map(([page, onPage]) => {
    const head = squash(onPage.slice(0, HEAD_LINES).map(plainText).join(" "));
    return { page, letters: `${latinLetters(head)} ${hanLetters(head)}` };
  });
  const lastPage = lines.at(-1)?.page ?? 0;

  const readings = [...pages].slice(0, PAGES_SEARCHED).flatMap(([contentsPage, onPage]) =>
    [NUMBER_LAST, NUMBER_FIRST].map((pattern) => {
      const entries = entriesOn(onPage, pattern).slice(0, 100);
      if (entries.length < MIN_ENTRIES) return { confirmed: 0, chapters: [] };
      const opening = entries.map(({ title }) => {
        const key = keyOf(title);
        const headed = new Set(
          heads.filter((head) => head.page !== contentsPage && head.letters.includes(key)).map(({ page }) => page),
        );
        return [...headed].filter((page) => !headed.has(page - 1));
      });
      // Most titles agree on one distance between printed number and position.
      const votes = new Map<number, number>();
      entries.forEach(({ printedPage }, at) => {
        for (const page of opening[at] ?? []) votes.set(page - printedPage, (votes.get(page - printedPage) ?? 0) + 1);
      });
      const [offset, confirmed] = [...votes].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
      const chapters = entries
        .map(({ title, printedPage }, at) => {
          const [expected, found = []] = [printedPage + offset, opening[at]];
          const [only] = found;
          return {
            title,
            page: only && found.length === 1 && Math.abs(only - expected) <= 4 && only > expected ? only : expected,
          };
        })
        .filter(({ page }) => page >= 1 && page <= lastPage && page !== contentsPage);
      return { confirmed, chapters: chapters.sort((a, b) => a.page - b.page) };
    }),
  );
  const best = readings.reduce((a, b) => (b.confirmed > a.confirmed ? b : a), { confirmed: 0, chapters: [] });
  return best.confirmed >= MIN_ENTRIES - 1 ? best.chapters : [];
}
