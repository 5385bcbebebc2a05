import { isUnmistakable } from "./numbers.ts";
import type { ScannedLine } from "./scan.ts";

const TOP_LINES = 5;
const BOTTOM_LINES = 3;
/** A statement's title may stand on a few pages in a row, but a running head stands on more. */
const MIN_REPEATS = 7;
const PAGE_NUMBER = /^[\s.–—-]*(?:page |F-|第)? ?\d{1,3}(?: ?\/ ?\d{1,4})? ?页?[\s.–—-]*$/i;
const REPORT_NAME =
  /(?:年度|季度|中期)[报報]告|年[报報]|(?:annual|interim) report|form 10-[kq]|^table of contents$|^\W*(?:to be )?continued\W*$/i;
/** Mainland tables open pages so often that their first lines repeat like a running head. */
const OPENS_TABLE = /^[单單]位|适用|^项目|余额|发生额/;

const keyOf = ({ text }: ScannedLine): string => text.slice(0, 200).replace(/[\d\s]+/g, "");

export interface PageParts {
  /** Running heads, which may give a unit or a period for all the notes. */
  running: ScannedLine[];
  content: ScannedLine[];
}

/** Sets running heads, feet and page numbers aside, since they would part a table from its next page. */
export function separateRunningText(pages: ScannedLine[][]): PageParts[] {
  const repeats = new Map<string, number>();
  for (const page of pages) {
    const edges = [...page.slice(0, TOP_LINES), ...page.slice(-BOTTOM_LINES)];
    for (const key of new Set(edges.map(keyOf))) repeats.set(key, (repeats.get(key) ?? 0) + 1);
  }
  const isRunning = (line: ScannedLine, isOutermost: boolean): boolean => {
    if (PAGE_NUMBER.test(line.text)) return isOutermost;
    if (line.amounts.some(isUnmistakable) || line.amounts.length > 2 || line.phrases.length > 4) return false;
    if (REPORT_NAME.test(line.text) && line.text.length < 120 && !/[。:：]$/.test(line.text)) return true;
    const key = keyOf(line);
    return (key.length > 3 || key === "年度") && (repeats.get(key) ?? 0) >= MIN_REPEATS && !OPENS_TABLE.test(key);
  };
  return pages.map((page) => {
    let [start, end] = [0, page.length];
    // A running head is one short phrase or two; a table's heads are more, and are no head's neighbours.
    const isHead = (line: ScannedLine): boolean =>
      isRunning(line, start === 0) && (start < 2 || line.phrases.length < 3);
    while (start < Math.min(end, TOP_LINES) && isHead(page[start] as ScannedLine)) start++;
    let hasNumber = false;
    while (end > Math.max(start, page.length - BOTTOM_LINES) && isRunning(page[end - 1] as ScannedLine, !hasNumber)) {
      end--;
      hasNumber ||= /\d/.test((page[end] as ScannedLine).text);
    }
    return { running: page.slice(0, start), content: page.slice(start, end) };
  });
}
