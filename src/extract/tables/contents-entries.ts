// A list of contents looks like a table of one column. What tells them apart is that its numbers lead to its labels.
import type { ScannedLine } from "./scan.ts";

const PAGE_NUMBER = /^[1-9]\d{0,2}$/;
/** A heading is recognised by this many of its first letters, since the contents often word its end otherwise. */
const LETTERS_COMPARED = 14;
const MIN_ENTRIES_CONFIRMED = 3;

const pageNumberOf = ({ amounts }: ScannedLine): number => Number(amounts[0]?.printed);

const mayBeEntry = ({ amounts }: ScannedLine): boolean =>
  amounts.length === 1 && PAGE_NUMBER.test(amounts[0]?.printed ?? "");

function openingOf({ words }: ScannedLine): string {
  const start = words.reduce((text, phrase) => text + phrase.text.slice(0, 4 * LETTERS_COMPARED), "");
  return start
    .replace(/\P{L}+/gu, "")
    .slice(0, LETTERS_COMPARED)
    .toLowerCase();
}

/** Runs of rows that each end in one small whole number, none lower than the one before it. */
function risingRuns(lines: ScannedLine[]): ScannedLine[][] {
  const runs: ScannedLine[][] = [[]];
  for (const line of lines) {
    if (line.amounts.length === 0) continue;
    const last = runs.at(-1)?.at(-1);
    const goesOn = last && mayBeEntry(line) && line.page <= last.page + 1 && pageNumberOf(line) >= pageNumberOf(last);
    if (last && !goesOn) runs.push([]);
    if (mayBeEntry(line)) runs.at(-1)?.push(line);
  }
  return runs.filter((run) => run.length >= MIN_ENTRIES_CONFIRMED);
}

/** For the opening of each entry, the pages on which a line with no amounts opens in the same way. */
function pagesByOpening(entries: ScannedLine[], lines: ScannedLine[]): Map<string, Set<number>> {
  const pages = new Map(entries.map((entry) => [openingOf(entry), new Set<number>()]));
  pages.delete("");
  for (const line of lines) if (line.amounts.length === 0) pages.get(openingOf(line))?.add(line.page);
  return pages;
}

/** Printed page numbers differ from positions in the file, but by the same distance for many entries. */
function leadsToHeadings(run: ScannedLine[], pages: Map<string, Set<number>>): boolean {
  const numbersByDistance = new Map<number, Set<number>>();
  for (const entry of run) {
    for (const page of pages.get(openingOf(entry)) ?? []) {
      const distance = page - pageNumberOf(entry);
      numbersByDistance.set(distance, (numbersByDistance.get(distance) ?? new Set()).add(pageNumberOf(entry)));
    }
  }
  const needed = Math.max(MIN_ENTRIES_CONFIRMED, new Set(run.map(pageNumberOf)).size / 3);
  return [...numbersByDistance.values()].some((numbers) => numbers.size >= needed);
}

/** Leaves out the entries of a document's contents and indexes, so that no page number is served as a figure. */
export function withoutContentsEntries(lines: ScannedLine[]): ScannedLine[] {
  const runs = risingRuns(lines);
  if (runs.length === 0) return lines;
  const pages = pagesByOpening(runs.flat(), lines);
  const entries = new Set(runs.filter((run) => leadsToHeadings(run, pages)).flat());
  return lines.filter((line) => !entries.has(line));
}
