import { centreOf, overlap, type Span } from "../lines.ts";
import type { Block } from "./blocks.ts";
import { joinLooseSigns, type Stack } from "./loose-signs.ts";
import { type Amount, isLikeMark, isUnmistakable } from "./numbers.ts";
import type { ScannedLine } from "./scan.ts";

/** A table's columns as they stand on its first page, and each row's amounts by column. */
export interface Grid {
  columns: Span[];
  cells: Map<ScannedLine, (Amount | undefined)[]>;
  /** Where the labels' own column ends. */
  labelEdge: number;
}

const MAX_COLUMNS = 60;

/** How far two spans overlap. It is negative, by their distance, when they do not. */
export const shared = (a: Span, b: Span): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The usual distance between neighbouring columns. */
export function pitchOf(columns: Span[]): number {
  const gaps = columns.slice(1).map((column, before) => column.right - (columns[before] as Span).right);
  return gaps.sort((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 80;
}

/** Plain digits show best where a column is: a currency sign stands far from its digits, and a dash is often centred. */
const rank = ({ decimal, currencySign }: Amount): number => (decimal ? (currencySign ? 1 : 0) : 2);

function stackAmounts(rows: ScannedLine[]): Stack[] {
  const stacks: Stack[] = [];
  const fullestFirst = rows.toSorted((a, b) => b.amounts.length - a.amounts.length);
  for (const turn of [0, 1, 2]) {
    for (const row of fullestFirst) {
      for (const amount of row.amounts) {
        if (rank(amount) !== turn) continue;
        let best: Stack | undefined;
        for (const stack of stacks) {
          if (!stack.amounts.has(row) && shared(stack, amount) > (best ? shared(best, amount) : -1)) best = stack;
        }
        if (best) best.amounts.set(row, amount);
        else if (stacks.length < 2 * MAX_COLUMNS) {
          stacks.push({ left: amount.left, right: amount.right, amounts: new Map([[row, amount]]) });
        }
        const isWider = best && (amount.left < best.left || amount.right > best.right);
        const widens = isWider && turn === 0 && !stacks.some((other) => other !== best && overlap(other, amount));
        if (best && widens) {
          best.left = Math.min(best.left, amount.left);
          best.right = Math.max(best.right, amount.right);
        }
      }
    }
  }
  return stacks.sort((a, b) => a.right - b.right);
}

/** Neighbours that share no row and stand close are one column, whose dashes or totals are set a little apart. */
function mergeNeighbours(stacks: Stack[], heads: ScannedLine[]): Stack[] {
  const phrases = heads.flatMap((line) => line.phrases);
  const merged: Stack[] = [];
  for (const stack of stacks) {
    const last = merged.at(-1);
    const isApart = !last || [...stack.amounts.keys()].some((row) => last.amounts.has(row));
    const hasOwnHead = (own: Span, other: Span): boolean =>
      phrases.some((head) => overlap(head, own) && !overlap(head, other));
    const lacksPlainDigits = ({ amounts }: Stack): boolean => [...amounts.values()].every((amount) => rank(amount) > 0);
    const reach = last && (lacksPlainDigits(last) || lacksPlainDigits(stack)) ? 30 : 12;
    if (isApart || shared(last, stack) < -reach || (hasOwnHead(last, stack) && hasOwnHead(stack, last)))
      merged.push(stack);
    else {
      for (const [row, amount] of stack.amounts) last.amounts.set(row, amount);
      [last.left, last.right] = [Math.min(last.left, stack.left), Math.max(last.right, stack.right)];
    }
  }
  return merged;
}

export const NOTE_HEAD =
  /^(?:notes?(?: no\.?)?|[附註注释釋 ]{2,4}[一二三四五六七八九十]{0,2}|notes? ?附[注註]|附[注註] ?notes?|行次|序号|pages?)$/i;
const LIKE_A_NOTE = /^\(?\d{1,2}(?:\.\d{1,2})?\)?(?: ?\(\w\))?$|^\d{1,2},\d{1,2}$/;

/** A reference such as 7.61 looks like an amount, so a column of them is told by its head, or by having none. */
function isNotes(stack: Stack, stacks: Stack[], heads: ScannedLine[]): boolean {
  const amounts = [...stack.amounts.values()];
  if (!amounts.every(({ printed, decimal }) => !decimal || LIKE_A_NOTE.test(printed))) return false;
  const over = heads.flatMap(({ phrases }) => phrases.filter((head) => shared(head, stack) > -8));
  if (over.some(({ text }) => NOTE_HEAD.test(text) || (stack === stacks[0] && /^附[注註]\S? /.test(text)))) return true;
  const rows = Math.max(...stacks.map((other) => other.amounts.size));
  const before = stacks[stacks.indexOf(stack) - 1];
  const isFootnoteMarks =
    amounts.every(isLikeMark) && before !== undefined && stack.left - before.right < 8 && amounts.length < rows;
  if (isFootnoteMarks) return true;
  const next = stacks[stacks.indexOf(stack) + 1];
  const isSparse = next !== undefined && stack === stacks[0] && stack.amounts.size < next.amounts.size;
  return isSparse && over.length === 0 && [...next.amounts.values()].some(isUnmistakable);
}

/**
 * The column of the first page that each column of a later page continues. Facing pages have different margins, so the
 * page is also tried with its last column under the first page's, and that wins when it places more amounts.
 */
function matchColumns(stacks: Stack[], columns: Span[]): number[] | undefined {
  if (stacks.length === columns.length) return stacks.map((_, at) => at);
  const tolerance = pitchOf(columns) / 3;
  let best: { targets: number[]; placed: number } | undefined;
  for (const shift of [0, (columns.at(-1)?.right ?? 0) - (stacks.at(-1)?.right ?? 0)]) {
    const found = stacks.map((stack) =>
      columns.findIndex(
        (column) =>
          Math.min(
            Math.abs(stack.right + shift - column.right),
            Math.abs(centreOf(stack) + shift - centreOf(column)),
          ) <= tolerance,
      ),
    );
    const matched = found.filter((at) => at >= 0);
    const fits = new Set(matched).size === matched.length && matched.length === Math.min(stacks.length, columns.length);
    const placed = stacks.reduce((sum, { amounts }, at) => sum + (found[at] === -1 ? 0 : amounts.size), 0);
    if (fits && (!best || placed > best.placed)) best = { targets: found, placed };
  }
  return best?.targets;
}

/** Places a block's amounts in columns. From a page whose columns are others, the lines are handed back as `rest`. */
export function buildGrid({ heads, body }: Block): { grid: Grid; rest: ScannedLine[] } {
  const rows = body.filter(({ amounts }) => amounts.length > 0);
  const pages = new Map<number, ScannedLine[]>();
  for (const row of rows) pages.get(row.page)?.push(row) ?? pages.set(row.page, [row]);
  const onePage = (lines: ScannedLine[]): Stack[] => mergeNeighbours(joinLooseSigns(stackAmounts(lines), heads), heads);
  let byPage = [...pages.values()].map(onePage);
  // Where the pages have the same margins, a column that is empty on one of them is found on another.
  const together = byPage.length > 1 ? onePage(rows) : [];
  const fullest = Math.max(0, ...byPage.map(({ length }) => length));
  if (together.length > 0 && together.length <= fullest) byPage = [together];

  const grid: Grid = {
    columns: [],
    cells: new Map(),
    labelEdge: Math.min(...(byPage[0] ?? []).map(({ left }) => left)),
  };
  for (const all of byPage) {
    const stacks = all.filter((stack) => !isNotes(stack, all, heads)).slice(0, MAX_COLUMNS);
    if (grid.columns.length === 0) grid.columns = stacks.map(({ left, right }) => ({ left, right }));
    const targets = matchColumns(stacks, grid.columns);
    const page = all[0]?.amounts.keys().next().value?.page ?? 0;
    if (!targets) return { grid, rest: body.filter((line) => line.page >= page) };
    for (const [at, { amounts }] of stacks.entries()) {
      const target = targets[at] as number;
      for (const [row, amount] of target < 0 ? [] : amounts) {
        const cells = grid.cells.get(row) ?? grid.columns.map(() => undefined);
        cells[target] = amount;
        grid.cells.set(row, cells);
      }
    }
  }
  return { grid, rest: [] };
}
