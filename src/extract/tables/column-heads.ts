import { centreOf, overlap, type Span } from "../lines.ts";
import { HAN } from "../text.ts";
import { isUnitHead } from "./blocks.ts";
import { NOTE_HEAD, pitchOf, shared } from "./grid.ts";
import type { Phrase, ScannedLine } from "./scan.ts";
import { textWidth, UNIT_LINE } from "./wording.ts";

export interface Heads {
  /** For each column, the phrases above it, from the top. */
  columns: string[][];
  /** What the lines of heads say of the whole table: the stub's head, and a unit set across the columns. */
  general: string[];
}

type Range = [first: number, last: number];

const MAX_EMPTY_COLUMNS = 20;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const YEAR = /(?:19|20)\d\d|二[零〇○].{2}/g;
const DAY = new RegExp(`\\b${MONTH} \\d{1,2}\\b|\\b\\d{1,2} ${MONTH}\\b`, "gi");
const LENGTH = /\b(?:months|weeks|quarters?|years?) end/gi;
const PERIOD = new RegExp(
  `${YEAR.source}|${DAY.source}|\\b(?:ended|ending|months|quarters?|as (?:of|at)|fiscal|year.to.date|(?:prede|suc)cessor)\\b|[本上][期年]|[期年][末初]|报告期|[个個]月|止年度|月.{1,3}日`,
  "i",
);
const LISTS_PERIODS = /\b(?:and|vs?|versus|to|through|from|over|compared)\b|[&/及和与與至比较較–—-]/i;

/** A space, but not one within "2024 年 6 月 30 日". */
const BETWEEN_WORDS = /(?<![年月]) (?![年月日])|(?<=[年月]) (?!\d{1,2} ?[月日-])/g;
const OWNER = /^(?:本?集[团團]|本行|本公司|本集团及本行|合并|(?:the )?(?:group|company))$/i;
const NAMES_YEAR = /(?:19|20)\d\d|二[零〇○]|[本上][期年]|[期年][末初]/;
const COMPARES = /change|\bvs\b|versus|%|增减|变动/i;
const isPeriod = (text: string): boolean => PERIOD.test(text) && !COMPARES.test(text);

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

/** Heads of narrow columns run together: "June 30, 2024 June 30, 2023". They part at the spaces nearest the columns' edges. */
function separate(phrase: Phrase, columns: Span[], isLowest: (column: number) => boolean): Phrase[] {
  const { text } = phrase;
  const covered = columns.flatMap((column, at) => (shared(column, phrase) > 3 ? [at] : []));
  if (covered.length < 2 || !text.includes(" ") || /^\([^()]*\)$/.test(text)) return [phrase];
  const repeats = Math.max(...[YEAR, DAY, LENGTH].map((pattern) => countOf(pattern, text)));
  const isBilingual = HAN.test(text) && /[a-z]{3}|\d{4} 二/i.test(text);
  const isSeveral = repeats > 1 && !LISTS_PERIODS.test(text) && !isBilingual;
  const isLeaves =
    covered.every(isLowest) &&
    (!PERIOD.test(text) ||
      /change|%|增减/i.test(text) ||
      (!isBilingual && /\p{Script=Han} \p{Script=Han}|(?![至于於])\p{Script=Han} \d{4}/u.test(text)));
  const words = text.split(BETWEEN_WORDS);
  const half = words.length >> 1;
  const isDoubled = words.slice(0, half).join() === words.slice(half).join();
  if (!isSeveral && !isLeaves && !isDoubled) return [phrase];
  const perLetter = (phrase.right - phrase.left) / textWidth(text);
  const xOf = (at: number): number => phrase.left + textWidth(text.slice(0, at)) * perLetter;
  const spaces = [...text.matchAll(BETWEEN_WORDS)].map(({ index }) => index);
  if (spaces.length === 0) return [phrase];
  const pieces = isDoubled
    ? Math.max(2, repeats, new Set(words).size === 1 ? words.length : 0)
    : isSeveral && !isLeaves
      ? repeats
      : covered.length;
  const isEven = words.length % pieces === 0 && (isSeveral || isDoubled) && !isLeaves;
  const cuts = Array.from({ length: pieces - 1 }, (_, at) => {
    if (isEven || words.length === pieces) return spaces[((at + 1) * words.length) / pieces - 1] as number;
    const before = covered[Math.max(0, Math.round(((at + 1) * covered.length) / pieces) - 1)] as number;
    const edge = (columns[before] as Span).right + 2;
    return spaces.reduce((a, b) => (Math.abs(xOf(b) - edge) < Math.abs(xOf(a) - edge) ? b : a));
  });
  const bounds = [-1, ...new Set(cuts.filter((cut) => cut !== undefined)), text.length];
  return bounds.slice(1).map((to, at) => {
    const from = (bounds[at] as number) + 1;
    return { text: text.slice(from, to), offset: phrase.offset + from, left: xOf(from), right: xOf(to) };
  });
}

/** The column that a phrase stands over. Numbers are set flush right, so a head between two belongs to the right one. */
function anchorOf(phrase: Phrase, columns: Span[]): number {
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
function runsUnder(phrases: Phrase[], columns: Span[], lower: string[]): Range[] {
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

/** The columns that each phrase of one line heads. `lower` holds what the lines beneath say of each column. */
function rangesOf(phrases: Phrase[], columns: Span[], lower: string[]): Range[] {
  const anchors = phrases.map((phrase) => anchorOf(phrase, columns));
  if (phrases.length === columns.length && new Set(anchors).size >= columns.length - 1)
    return phrases.map((_, at) => [at, at]);
  const pitch = pitchOf(columns);
  const isFlush = (phrase: Phrase, at: number): boolean => {
    const anchor = anchors[at] as number;
    const clearsNeighbour = phrase.left > (columns[anchor - 1]?.right ?? -Infinity) - 2;
    return (
      clearsNeighbour &&
      (Math.abs(phrase.right - (columns[anchor] as Span).right) <= 5 ||
        offCentre(phrase, [anchor, anchor], columns) <= 3)
    );
  };
  const runs = runsUnder(phrases, columns, lower);
  const fillsRun = ([first, last]: Range, at: number): boolean => {
    const phrase = phrases[at] as Phrase;
    const anchor = anchors[at] as number;
    if (anchor < first || anchor > last || (lower[anchor] === "" && lower.some(Boolean))) return false;
    const heads = lower.slice(first, last + 1);
    const isCentred = offCentre(phrase, [first, last], columns) <= pitch / 2;
    const isFlushRight = Math.abs(phrase.right - (columns[last] as Span).right) <= 6;
    if (!isPeriod(phrase.text))
      return (
        runs.length > 1 &&
        (isCentred || isFlushRight) &&
        (!isFlush(phrase, at) || new Set(phrases.map(({ text }) => text)).size > 1)
      );
    // "Six months ended" is over all the years beneath it, however it is set.
    if (!NAMES_YEAR.test(phrase.text) && heads.every((head) => NAMES_YEAR.test(head) || COMPARES.test(head)))
      return true;
    // But the date over an opening balance is not over the "Additions" beside it.
    if (first < last && anchor === first && isFlush(phrase, at)) return false;
    return (
      runs.length > 1 ||
      !isFlush(phrase, at) ||
      (countOf(YEAR, phrase.text) > 0 && !heads.some((head) => NAMES_YEAR.test(head)))
    );
  };
  if (runs.length === phrases.length && runs.every(fillsRun)) return runs;

  // A line's only head, centred over columns that all have heads of their own, is over them all.
  const all: Range = [0, columns.length - 1];
  const [lone] = phrases;
  const isOverAll =
    lone &&
    phrases.length === 1 &&
    lower.every(Boolean) &&
    offCentre(lone, all, columns) <= pitch / 4 &&
    !COMPARES.test(lone.text);
  if (isOverAll && (!isFlush(lone, 0) || OWNER.test(lone.text))) return [all];

  let taken = -1;
  return phrases.map((phrase, at) => {
    const anchor = anchors[at] as number;
    const hasRivals = NAMES_YEAR.test(phrase.text) && lower.some((head) => NAMES_YEAR.test(head));
    const spansWidely = isPeriod(phrase.text) && !hasRivals;
    const covered = columns.flatMap((column, index) =>
      shared(column, phrase) > Math.min(8, (column.right - column.left) / 2) ? [index] : [],
    );
    let best: Range = [Math.min(anchor, ...covered), Math.max(anchor, ...covered)];
    const hasNoneBeneath = lower[anchor] === "" && lower.some(Boolean);
    const isLeaf =
      best[0] === best[1] &&
      isFlush(phrase, at) &&
      (hasNoneBeneath || !spansWidely || (lower[anchor] === "" && phrases.length > 1));
    const [from, to] = best;
    const limit = Math.max(to, (anchors[at + 1] ?? columns.length) - 1);
    let bestScore = Infinity;
    for (let first = Math.min(from, taken + 1); first <= from && !isLeaf; first++) {
      for (let last = to; last <= limit; last++) {
        const heads = lower.slice(first, last + 1).filter(Boolean);
        const off = offCentre(phrase, [first, last], columns);
        const next = phrases[at + 1];
        const reachesNext = next !== undefined && last > to && (columns[last] as Span).right > next.left + 2;
        if (
          off > pitch / 5 ||
          reachesNext ||
          (last > to && heads.length > 1 && heads.lastIndexOf(heads[0] as string) > 0 && phrases.length > 1)
        )
          continue;
        // A period heads as many columns as it is centred over, and other words as few.
        const score = spansWidely ? first - last + off / pitch : last - first + off / 4;
        if (score < bestScore) [best, bestScore] = [[first, last], score];
      }
    }
    taken = best[1];
    return best;
  });
}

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

export function readHeads(lines: ScannedLine[], columns: Span[]): Heads {
  const all = [...columns, ...findEmptyColumns(lines, columns)].sort((a, b) => a.right - b.right);
  const heads = stackHeads(lines, all);
  return { ...heads, columns: columns.map((column) => heads.columns[all.indexOf(column)] ?? []) };
}

/** Gives each column the heads above it, from the lowest line up, since the lower heads show what the upper ones span. */
function stackHeads(lines: ScannedLine[], columns: Span[]): Heads {
  const heads: Heads = { columns: columns.map(() => []), general: [] };
  const lower = columns.map(() => "");
  const pitch = pitchOf(columns);
  const [first, last] = [columns[0], columns.at(-1)] as [Span, Span];
  const leftEdge = Math.min(first.left - 4, first.right - 0.85 * Math.min(pitch, 110));
  for (const line of lines.toReversed()) {
    const over: Phrase[] = [];
    const fillsColumns =
      line.phrases.length === columns.length && line.phrases.every(({ text }) => /^\d{4}$/.test(text));
    for (const phrase of line.phrases) {
      if (
        NOTE_HEAD.test(phrase.text) ||
        (/^\(\d\)$/.test(phrase.text) && line.phrases.length < columns.length) ||
        phrase.left > last.right + pitch / 4
      )
        continue;
      const isBeforeAll =
        phrase === line.phrases[0] && phrase.right <= first.left && line.phrases.length > columns.length;
      const isOfStub =
        isBeforeAll ||
        (phrase.right <= first.left && centreOf(phrase) < leftEdge) ||
        (phrase === line.phrases[0] &&
          phrase.left < first.left - 2.2 * Math.max(pitch, 60) &&
          centreOf(phrase) < first.left);
      const isTableUnit =
        UNIT_LINE.test(phrase.text) &&
        line.phrases.filter(({ text }) => UNIT_LINE.test(text)).length === 1 &&
        line.phrases.length <= 2;
      if ((isOfStub && !fillsColumns) || isTableUnit) heads.general.unshift(phrase.text);
      else over.push(...separate(phrase, columns, (at) => lower[at] === ""));
    }
    const ranges = rangesOf(over, columns, lower);
    for (const [at, phrase] of [...over.entries()].reverse()) {
      const [from, to] = ranges[at] as Range;
      // Beside a head that is squarely over the column, another belongs to a column of words or an empty one.
      const isRival = (other: Phrase, index: number): boolean =>
        index !== at &&
        from === to &&
        ranges[index]?.[0] === from &&
        ranges[index]?.[1] === to &&
        shared(other, columns[from] as Span) > shared(phrase, columns[from] as Span);
      const isAstray = from === to && shared(phrase, columns[from] as Span) < -Math.min(pitch, 110) * 0.6;
      if (over.some(isRival) || (isAstray && over.length !== columns.length)) continue;
      for (let column = from; column <= to; column++) {
        heads.columns[column]?.unshift(phrase.text);
        if ((!isUnitHead(phrase) || /^shares$/i.test(phrase.text)) && !/audited|[审審]核/i.test(phrase.text))
          lower[column] = `${phrase.text}${lower[column]}`;
      }
    }
  }
  return heads;
}

/** Joins wrapped lines. Chinese has no space at a line's end. */
export function joinLines(texts: string[]): string {
  return texts.reduce((all, text) => {
    const isChinese = all.charCodeAt(all.length - 1) > 0x2e7f && text.charCodeAt(0) > 0x2e7f;
    return all === "" || text === "" || isChinese ? all + text : `${all} ${text}`;
  }, "");
}
