import { documentName, type StoredDocument } from "../core/document.ts";
import type { Env } from "../env.ts";
import type { FoundDocument } from "../library/documents.ts";
import { readPages } from "../library/pages.ts";
import { type Chapter, chaptersNamed, counterparts, headingLines } from "./find-chapter.ts";
import { comparePassages, type Passage } from "./passages.ts";
import { type Sentence, sentencesOf, withoutFurniture } from "./sentences.ts";

/** Twice the longest management discussion seen. Only the financial statements with their notes come near it. */
export const MAX_CHAPTER_PAGES = 200;
/** Running heads are known by repeating, which takes more pages than a short chapter has. */
const NEIGHBOUR_PAGES = 3;

/** "PART II" stands above the next item's heading, and belongs with that. */
const PART_HEADING = /^part [iv]+\.?$/i;

export interface ComparedChapter extends Chapter {
  document: StoredDocument;
  lastPage: number;
}

export interface Comparison {
  from: ComparedChapter;
  to: ComparedChapter;
  passages: Passage[];
}

/** Why two reports cannot be compared. `chapters` are those to choose from, in the report called `name`. */
export interface Incomparable {
  problem: "no such chapter" | "several chapters" | "too long";
  name: string;
  chapters: Chapter[];
}

const chapterAfter = ({ chapters }: FoundDocument, chapter: Chapter): Chapter | undefined =>
  chapters[chapters.indexOf(chapter) + 1];

function chooseOne(report: FoundDocument, candidates: Chapter[]): Chapter | Incomparable {
  const name = documentName(report.document);
  const [chapter, second] = candidates;
  if (!chapter) return { problem: "no such chapter", name, chapters: report.chapters };
  if (second) return { problem: "several chapters", name, chapters: candidates };
  const pages = (chapterAfter(report, chapter)?.page ?? report.document.pageCount) - chapter.page;
  return pages > MAX_CHAPTER_PAGES ? { problem: "too long", name, chapters: [chapter] } : chapter;
}

/** The sentences between a chapter's heading and the next one's. A heading that is not found counts as its page's top. */
async function readChapter(env: Env, report: FoundDocument, chapter: Chapter): Promise<[ComparedChapter, Sentence[]]> {
  const { document } = report;
  const next = chapterAfter(report, chapter);
  const first = Math.max(1, chapter.page - NEIGHBOUR_PAGES);
  const pages = await readPages(env, document, first, (next?.page ?? document.pageCount) + NEIGHBOUR_PAGES - first + 1);
  const headingOf = (one: Chapter): ReturnType<typeof headingLines> =>
    headingLines(pages[one.page - first]?.text.split("\n") ?? [], one);
  const startRow = headingOf(chapter)?.last ?? -1;
  const endRow = (next && headingOf(next)?.first) ?? 0;

  const lines = withoutFurniture(pages, first).filter(({ page, row }) => {
    const hasBegun = page > chapter.page || (page === chapter.page && row >= startRow);
    return hasBegun && (!next || page < next.page || (page === next.page && row < endRow));
  });
  // A heading's line is kept only when the text runs on from it.
  const isBareHeading = (text: string): boolean => text.length <= chapter.title.length + 10;
  const body = lines.filter(
    ({ page, row, text }) => !(page === chapter.page && row === startRow && isBareHeading(text)),
  );
  if (PART_HEADING.test(body.at(-1)?.text ?? "")) body.pop();
  return [{ ...chapter, document, lastPage: body.at(-1)?.page ?? chapter.page }, sentencesOf(body)];
}

/** What changed in the chapter that `section` names, from one report to another. */
export async function compareChapters(
  env: Env,
  from: FoundDocument,
  to: FoundDocument,
  section: string,
): Promise<Comparison | Incomparable> {
  const later = chooseOne(to, chaptersNamed(to.chapters, section));
  if ("problem" in later) return later;
  const earlier = chooseOne(from, counterparts(from.chapters, later, section));
  if ("problem" in earlier) return earlier;
  const [[fromChapter, before], [toChapter, after]] = await Promise.all([
    readChapter(env, from, earlier),
    readChapter(env, to, later),
  ]);
  return { from: fromChapter, to: toChapter, passages: comparePassages(before, after) };
}
