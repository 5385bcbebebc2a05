import { centreOf, type Span } from "../lines.ts";
import { pitchOf, shared } from "./grid.ts";
import { COMPARES, isPeriod, NAMES_YEAR, OWNER, printsYear } from "./head-wording.ts";
import { FLOW_SUBJECT } from "./period-wording.ts";
import type { Phrase } from "./scan.ts";

export type Range = [first: number, last: number];

/** One line of heads. `lower` holds what the lines beneath say of each column. */
interface HeadLine {
  phrases: Phrase[];
  columns: Span[];
  lower: string[];
}

/** In points. */
const FLUSH_TOLERANCE = 5;
export const BARE_YEAR = /^\d{4}$/;

/** The column that a phrase stands over. Numbers are set flush right, so a head between two belongs to the right one. */
export function anchorOf(phrase: Phrase, columns: Span[]): number {
  const overlaps = columns.map((column) => shared(column, phrase));
  const most = Math.max(...overlaps);
  const next = columns.findIndex(({ right }) => right > centreOf(phrase));
  return most > 0 || next < 0 ? overlaps.indexOf(most) : next;
}

/** The runs of columns whose lower heads repeat: 2024, 2023 | 2024, 2023. */
function repeatingRuns(lower: string[]): Range[] {
  const runs: Range[] = [];
  for (const [at, head] of lower.entries()) {
    const run = runs.at(-1);
    if (run && (head === "" || head !== lower[run[0]] || head === lower[at - 1])) run[1] = at;
    else runs.push([at, at]);
  }
  return runs;
}

/** How far a phrase's centre is from that of some columns, whose cells begin somewhere left of their digits. */
function offCentre(phrase: Phrase, [first, last]: Range, columns: Span[]): number {
  const { left, right: firstRight } = columns[first] as Span;
  const cellLeft = Math.min(left, columns[first - 1]?.right ?? firstRight - pitchOf(columns));
  const { right } = columns[last] as Span;
  return Math.max(0, (cellLeft + right) / 2 - centreOf(phrase), centreOf(phrase) - (left + right) / 2);
}

/** The runs of columns that the phrases of a line would head, if each headed one. */
function runsUnder({ phrases, columns, lower }: HeadLine): Range[] {
  const share = columns.length / phrases.length;
  if (!lower.some(Boolean) && Number.isInteger(share) && phrases.length > 1)
    return phrases.map((_, at) => [at * share, (at + 1) * share - 1]);
  const runs = repeatingRuns(lower);
  const [first, last, phrase] = [runs[0], runs.at(-1), phrases.at(-1)];
  if (!first || !last || !phrase || first === last) return runs;
  // Columns after the last repeat, such as a change, may stand under none of the phrases.
  const repeat: Range = [last[0], Math.min(last[1], last[0] + first[1])];
  return offCentre(phrase, repeat, columns) <= offCentre(phrase, last, columns) ? runs.with(-1, repeat) : runs;
}

/** Whether a phrase is set over one column, flush right or centred. */
function isOverOne(phrase: Phrase, columns: Span[]): boolean {
  const anchor = anchorOf(phrase, columns);
  const clearsNeighbour = phrase.left > (columns[anchor - 1]?.right ?? -Infinity) - 2;
  const isFlushRight = Math.abs(phrase.right - (columns[anchor] as Span).right) <= FLUSH_TOLERANCE;
  return clearsNeighbour && (isFlushRight || offCentre(phrase, [anchor, anchor], columns) <= 3);
}

function headsRun(phrase: Phrase, [first, last]: Range, { phrases, columns, lower }: HeadLine): boolean {
  const anchor = anchorOf(phrase, columns);
  const isOwnHead = lower[anchor] === "" && lower.some(Boolean);
  if (anchor < first || anchor > last || isOwnHead) return false;
  const isNarrow = isOverOne(phrase, columns);
  const hasSiblings = phrases.length > 1;
  if (!isPeriod(phrase.text)) {
    const isCentred = offCentre(phrase, [first, last], columns) <= pitchOf(columns) / 2;
    const isFlushRight = Math.abs(phrase.right - (columns[last] as Span).right) <= FLUSH_TOLERANCE + 1;
    // The same words over each run may be the first line of a column's own head.
    const differs = phrases.some(({ text }) => text !== phrase.text);
    return hasSiblings && (isCentred || isFlushRight) && (!isNarrow || differs);
  }
  const heads = lower.slice(first, last + 1);
  // "Six months ended" is over all the years beneath it, however it is set.
  if (!NAMES_YEAR.test(phrase.text) && heads.every((head) => NAMES_YEAR.test(head) || COMPARES.test(head))) return true;
  // But the date over an opening balance is not over the "Additions" beside it.
  if (first < last && anchor === first && isNarrow) return false;
  return hasSiblings || !isNarrow || (printsYear(phrase.text) && !heads.some((head) => NAMES_YEAR.test(head)));
}

/** A line's only head, centred over columns that all have heads of their own, is over them all. */
function headsAll({ phrases: [phrase, second], columns, lower }: HeadLine): boolean {
  if (!phrase || second || !lower.every(Boolean) || COMPARES.test(phrase.text)) return false;
  const isCentred = offCentre(phrase, [0, columns.length - 1], columns) <= pitchOf(columns) / 4;
  return isCentred && (!isOverOne(phrase, columns) || OWNER.test(phrase.text));
}

/** The columns from `start` on that a phrase is centred over: as many as can be for a period or a subject, else as few. */
function centredRange(
  phrase: Phrase,
  next: Phrase | undefined,
  start: number,
  { phrases, columns, lower }: HeadLine,
): Range {
  const anchor = anchorOf(phrase, columns);
  const covered = columns.flatMap((column, at) =>
    shared(column, phrase) > Math.min(8, (column.right - column.left) / 2) ? [at] : [],
  );
  const [from, to] = [Math.min(anchor, ...covered), Math.max(anchor, ...covered)];
  const hasRivals = NAMES_YEAR.test(phrase.text) && lower.some((head) => NAMES_YEAR.test(head));
  // "Net sales" over the middle one of three years is said of all three, as "Restated" would not be.
  const namesSubject = BARE_YEAR.test(lower[anchor] ?? "") && FLOW_SUBJECT.test(phrase.text.toLowerCase());
  const spansWidely = (isPeriod(phrase.text) && !hasRivals) || namesSubject;
  const isOwnHead = lower[anchor] === "" && (phrases.length > 1 || lower.some(Boolean));
  let best: Range = [from, to];
  if (from === to && isOverOne(phrase, columns) && (isOwnHead || !spansWidely)) return best;

  const pitch = pitchOf(columns);
  const limit = Math.max(to, (next ? anchorOf(next, columns) : columns.length) - 1);
  let bestScore = Infinity;
  for (let first = Math.min(from, start); first <= from; first++) {
    for (let last = to; last <= limit; last++) {
      const off = offCentre(phrase, [first, last], columns);
      if (off > pitch / 5) continue;
      const heads = lower.slice(first, last + 1).filter(Boolean);
      const reachesNext = next !== undefined && (columns[last] as Span).right > next.left + 2;
      const takesNextRun = phrases.length > 1 && heads.lastIndexOf(heads[0] as string) > 0;
      if (last > to && (reachesNext || takesNextRun)) continue;
      const score = spansWidely ? first - last + off / pitch : last - first + off / 4;
      if (score < bestScore) [best, bestScore] = [[first, last], score];
    }
  }
  return best;
}

/** The columns that each phrase of a line heads: one each, a run of repeating heads each, or those it is centred over. */
export function rangesOf(line: HeadLine): Range[] {
  const { phrases, columns } = line;
  const isOneEach =
    phrases.length === columns.length &&
    new Set(phrases.map((phrase) => anchorOf(phrase, columns))).size >= columns.length - 1;
  if (isOneEach) return phrases.map((_, at) => [at, at]);
  const runs = runsUnder(line);
  if (runs.length === phrases.length && runs.every((run, at) => headsRun(phrases[at] as Phrase, run, line)))
    return runs;
  if (headsAll(line)) return [[0, columns.length - 1]];
  const ranges: Range[] = [];
  for (const [at, phrase] of phrases.entries())
    ranges.push(centredRange(phrase, phrases[at + 1], (ranges.at(-1)?.[1] ?? -1) + 1, line));
  return ranges;
}
