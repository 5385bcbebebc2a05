import { centreOf, overlap, type Span } from "../lines.ts";
import { NOTE_HEAD, pitchOf, shared } from "./grid.ts";
import { isUnitHead } from "./line-kinds.ts";
import { separateHeads } from "./merged-heads.ts";
import type { Phrase, ScannedLine } from "./scan.ts";
import { anchorOf, BARE_YEAR, type Range, rangesOf } from "./spanning-heads.ts";
import { UNIT_LINE } from "./wording.ts";

export interface Heads {
  /** For each column, the phrases above it, from the top. */
  columns: string[][];
  /** What the lines of heads say of the whole table: the stub's head, and a unit set across the columns. */
  general: string[];
}

const MAX_EMPTY_COLUMNS = 20;
/** In points. Columns further apart than this have others between them, so their distance is no column's width. */
const MAX_COLUMN_WIDTH = 110;

/**
 * Columns that have a head but no numbers: empty ones, and those of words. Such a head stands clear of the numbers,
 * and no higher than their own head, as one that spanned them would.
 */
function findEmptyColumns(lines: ScannedLine[], columns: Span[]): Span[] {
  const isOwn = (phrase: Phrase, column: Span): boolean =>
    overlap(phrase, column) && columns.every((other) => other === column || !overlap(phrase, other));
  const empty: Span[] = [];
  for (const [at, line] of [...lines.entries()].reverse()) {
    for (const phrase of line.phrases) {
      if (phrase.right < (columns[0] as Span).left || [...columns, ...empty].some((column) => overlap(column, phrase)))
        continue;
      const column = columns[anchorOf(phrase, columns)] as Span;
      const heads = lines
        .slice(0, at + 2)
        .flatMap(({ phrases }, row) => (row <= at || phrase.left > column.right ? phrases : []));
      const hasOwnHead = heads.some((head) => isOwn(head, column) && !overlap(head, phrase));
      if (hasOwnHead && /\p{L}{2}/u.test(phrase.text)) empty.push({ left: phrase.left, right: phrase.right });
    }
  }
  return empty.slice(0, MAX_EMPTY_COLUMNS);
}

/** Whether a phrase stands over the labels. */
function isOfStub(phrase: Phrase, { phrases }: ScannedLine, columns: Span[]): boolean {
  const isYearsOnly = phrases.length === columns.length && phrases.every(({ text }) => BARE_YEAR.test(text));
  if (isYearsOnly) return false;
  const first = columns[0] as Span;
  const pitch = pitchOf(columns);
  const cellLeft = Math.min(first.left - 4, first.right - 0.85 * Math.min(pitch, MAX_COLUMN_WIDTH));
  const opensLine = phrase === phrases[0];
  // With one head for the stub and one for each column, a head centred in a wide column is still that column's.
  const isHeadOfFirst =
    phrase === phrases[1] && phrases.length === columns.length + 1 && phrase.left > first.right - 0.75 * pitch;
  if (isHeadOfFirst) return false;
  if (phrase.right <= first.left && (centreOf(phrase) < cellLeft || (opensLine && phrases.length > columns.length)))
    return true;
  // A long one may reach into the first column.
  return opensLine && phrase.left < first.left - 2.2 * Math.max(pitch, 60) && centreOf(phrase) < first.left;
}

/** Beside a head that is squarely over a column, or far from any, a phrase belongs to a column of words or an empty one. */
function isAstray(at: number, phrases: Phrase[], ranges: Range[], columns: Span[]): boolean {
  const [from, to] = ranges[at] as Range;
  if (from !== to) return false;
  const closeness = (phrase: Phrase): number => shared(phrase, columns[from] as Span);
  const own = closeness(phrases[at] as Phrase);
  const hasRival = phrases.some(
    (other, index) => ranges[index]?.every((end) => end === from) && closeness(other) > own,
  );
  return hasRival || (phrases.length !== columns.length && own < -0.6 * Math.min(pitchOf(columns), MAX_COLUMN_WIDTH));
}

/** A unit or "(Unaudited)" does not tell one column from another. */
const tellsColumn = (phrase: Phrase): boolean =>
  (!isUnitHead(phrase) || /^shares$/i.test(phrase.text)) && !/audited|[审審]核/i.test(phrase.text);

/** "Gross (1)" repeats "Gross", and repeating heads show where one year's columns end. */
const TRAILING_MARK = /(?<=\S) ?(?:\(\w\)|[*†⁰¹²³⁴-⁹⁽⁾]+)$/;

/** Reads from the lowest line up, since the lower heads show what the upper ones span. */
function stackHeads(lines: ScannedLine[], columns: Span[]): Heads {
  const heads: Heads = { columns: columns.map(() => []), general: [] };
  const lower = columns.map(() => "");
  const rightEdge = (columns.at(-1) as Span).right + pitchOf(columns) / 4;
  for (const line of lines.toReversed()) {
    const phrases: Phrase[] = [];
    const hasOneUnit = line.phrases.length <= 2 && line.phrases.filter(({ text }) => UNIT_LINE.test(text)).length === 1;
    for (const phrase of line.phrases) {
      const isFootnoteMark = /^\(\d\)$/.test(phrase.text) && line.phrases.length < columns.length;
      if (NOTE_HEAD.test(phrase.text) || isFootnoteMark || phrase.left > rightEdge) continue;
      if (isOfStub(phrase, line, columns) || (hasOneUnit && UNIT_LINE.test(phrase.text)))
        heads.general.unshift(phrase.text);
      else phrases.push(...separateHeads(phrase, columns, lower));
    }
    const ranges = rangesOf({ phrases, columns, lower });
    for (const [at, phrase] of [...phrases.entries()].reverse()) {
      if (isAstray(at, phrases, ranges, columns)) continue;
      const [from, to] = ranges[at] as Range;
      for (let column = from; column <= to; column++) {
        heads.columns[column]?.unshift(phrase.text);
        if (tellsColumn(phrase)) lower[column] = `${phrase.text.replace(TRAILING_MARK, "")}${lower[column]}`;
      }
    }
  }
  return heads;
}

/** Gives each column the heads above it. */
export function readHeads(lines: ScannedLine[], columns: Span[]): Heads {
  const all = [...columns, ...findEmptyColumns(lines, columns)].sort((a, b) => a.right - b.right);
  const heads = stackHeads(lines, all);
  return { ...heads, columns: columns.map((column) => heads.columns[all.indexOf(column)] ?? []) };
}
