import type { Market } from "../../core/identifiers.ts";
import type { Block } from "./blocks.ts";
import type { ScannedLine } from "./scan.ts";

/** The numbered headings that a table stands under, however many pages back they are printed. */
export interface Chapter {
  /** A part of a mainland report: "十七、母公司财务报表主要项目注释". */
  part?: string;
  /** "Note 10 - Segment Information", "61、营业收入和营业成本". */
  note?: string;
}

const MAINLAND_PART = /^(?:[一二三四五六七八九十]{1,3} ?、|第[一二三四五六七八九十]{1,3}[节章])[^，。：]{2,30}$/;
const MAINLAND_NOTE = /^\d{1,3} ?[、.．]\s*\p{Script=Han}[^，。：\t]{1,30}$/u;
/** "Note 10 - Segment Information", "NOTE 3. Revenue". */
const NAMED_NOTE = /^note \d{1,2}\s*[.:–—-]?\s+[–—-]?\s*[A-Z][^.\t]{3,80}$/i;
/** "10    EXPENSES BY NATURE", "7. Borrowings", "5. 分部資料". */
export const NUMBERED_NOTE =
  /^\d{1,2}(?:\.\s+|\t)(?:[A-Z]|\p{Script=Han})[^.。，:：]{3,70}(?:\t\d{1,2}\.\s[^.]{2,40})?$/u;
const ENDS_NOTES =
  /^(?:item|ITEM|Item) \d{1,2}[A-C]?\b|^(?:exhibit|schedule) [\dIV]|financial summary|^summary of financial|財務[概摘]要/i;
/** In points from the page's edge. The numbered items in a table of words stand further in. */
const MAX_INDENT = 180;
const MAX_HEADING_LENGTH = 130;

/** The chapter of each block, from the lines between the blocks. */
export function findChapters(lines: ScannedLine[], blocks: Block[], market: Market): Map<Block, Chapter> {
  const starts = new Map(blocks.map((block) => [block.body.find(({ amounts }) => amounts.length > 0), block]));
  const inTables = new Set(blocks.flatMap(({ heads, body }) => [...heads, ...body]));
  const chapters = new Map<Block, Chapter>();
  let chapter: Chapter = {};
  let lastPage = 0;
  let ofLastNote: Chapter = {};
  let sinceLastNote: Block[] = [];
  for (const line of lines) {
    const block = starts.get(line);
    // A heading from many pages back is more likely an item of some list than this table's note.
    if (block) chapters.set(block, line.page - lastPage <= 8 ? chapter : { part: chapter.part });
    if (block) sinceLastNote.push(block);
    if (inTables.has(line) || line.text.length > MAX_HEADING_LENGTH) continue;
    const { text } = line;
    const isNote =
      market === "CN-A"
        ? MAINLAND_NOTE.test(text) && (line.phrases[0]?.left ?? 0) <= MAX_INDENT
        : (NAMED_NOTE.test(text) && /^N/.test(text)) || NUMBERED_NOTE.test(text);
    if (isNote) {
      // Where the notes' numbers run on, a part between them was only a table's blank row, such as "二、联营企业".
      const runsOn = market === "CN-A" && Number.parseInt(text, 10) === Number.parseInt(ofLastNote.note ?? "", 10) + 1;
      if (runsOn && chapter.part !== ofLastNote.part) for (const each of sinceLastNote) chapters.set(each, ofLastNote);
      chapter = { ...(runsOn ? ofLastNote : chapter), note: text.replaceAll("\t", " ") };
      [ofLastNote, sinceLastNote, lastPage] = [chapter, [], line.page];
    } else if (market === "CN-A" && MAINLAND_PART.test(text)) chapter = { part: text.replaceAll("\t", " ") };
    else if (ENDS_NOTES.test(text)) chapter = {};
  }
  return chapters;
}
