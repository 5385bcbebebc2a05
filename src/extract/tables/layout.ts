import type { Market } from "../../core/identifiers.ts";
import { type Block, findBlocks } from "./blocks.ts";
import { type Caption, readCaption } from "./caption.ts";
import { type Chapter, findChapters } from "./chapters.ts";
import { type Heads, readHeads } from "./column-heads.ts";
import type { Conventions } from "./conventions.ts";
import { buildGrid, type Grid } from "./grid.ts";
import { headText } from "./head-text.ts";
import { type Entry, readEntries } from "./row-labels.ts";
import { firstStated, readStatedUnit, type StatedUnit } from "./scales.ts";
import { isSurelyRow, type ScannedLine } from "./scan.ts";
import { splitSideBySide } from "./side-by-side.ts";
import { alignByOrder } from "./unaligned.ts";
import { STATEMENT_TITLE, UNIT_LINE } from "./wording.ts";

/** A table as it is laid out, before its periods and units are known. */
export interface Layout {
  block: Block;
  caption: Caption;
  chapter: Chapter;
  heads: Heads;
  /** Each column's heads, and the words around them nearest first, folded. */
  foldedHeads: string[][];
  around: string[];
  entries: Entry[];
  stated: StatedUnit;
}

const PERIOD_HEADING = /^(?:\w+ ){0,3}(?:ended|(?:19|20)\d\d$)|^[续續]|^[本上][期年]/i;

/** "(in millions of euros)", "in thousands of dollars", "单位：万元". */
const UNIT_IN_SENTENCE =
  /[(（][^()（）]*(?:[)）]|$)|\b(?:\S+ ){0,2}in (?:thousands|millions|billions)\b.{0,40}|[单單]位[:：为為].*/gi;

/** A sentence may name a currency that is not its table's: "Our euro notes were as follows (in millions)". */
const unitWordsOf = (text: string): string =>
  UNIT_LINE.test(text) && text.length < 130
    ? text
    : (text.match(UNIT_IN_SENTENCE) ?? [])
        .filter((words) => readStatedUnit(words).exponent !== undefined || /^\(?(?:in|expressed) /i.test(words))
        .join(" ");

/** Some statements set items in an inner column and their totals in an outer one, under one head. */
function mergeInnerColumns(grid: Grid, heads: Heads): { grid: Grid; heads: Heads } {
  const rows = [...grid.cells.values()];
  const isOuter = heads.columns.map(
    (own, at) =>
      at > 0 &&
      /\d{4}|二[零〇]/.test(own.join()) &&
      own.join() === heads.columns[at - 1]?.join() &&
      !rows.some((cells) => cells[at] && cells[at - 1]),
  );
  if (!isOuter.includes(true) || isOuter.some((outer, at) => outer && isOuter[at - 1])) return { grid, heads };
  const inner = <T>(values: T[]): T[] => values.filter((_, at) => !isOuter[at]);
  const cells = new Map(
    [...grid.cells].map(([line, own]) => [
      line,
      inner(own.map((cell, at) => cell ?? (isOuter[at + 1] ? own[at + 1] : undefined))),
    ]),
  );
  return { grid: { ...grid, columns: inner(grid.columns), cells }, heads: { ...heads, columns: inner(heads.columns) } };
}

/** The numbers of a chart's axes and bars stand scattered, and few have a label. */
function isScattered(rows: ScannedLine[], grid: Grid): boolean {
  const filled = rows.reduce((all, { amounts }) => all + amounts.length, 0) / (rows.length * grid.columns.length);
  const unlabelled =
    rows.filter(({ words }) => words.length === 0 || /^[a-z]/.test(words[0]?.text ?? "")).length / rows.length;
  return rows.length > 3 && filled < 0.5 && unlabelled >= 0.5;
}

/** Small whole numbers may also number things, so it takes more of them, each with a label. */
const isTableWithoutHeads = (rows: ScannedLine[]): boolean =>
  rows.filter(isSurelyRow).length > 1 || rows.filter(({ words }) => words.length > 0).length > 2;

/** A table whose numbers are this many times those of the table above is not in its unit: whole shares under millions. */
const MAX_RATIO_UNDER_ONE_UNIT = 100;

const largestIn = (entries: Entry[]): number =>
  entries
    .flatMap(({ cells = [] }) => cells)
    .reduce((most, cell) => Math.max(most, Math.abs(Number(cell?.decimal ?? 0))), 0);

function dwarfs(entries: Entry[], before: Layout): boolean {
  const largest = largestIn(entries);
  return (
    Boolean(before.stated.exponent) && largest >= 1e6 && largest > MAX_RATIO_UNDER_ONE_UNIT * largestIn(before.entries)
  );
}

function layOut(
  block: Block,
  chapter: Chapter,
  before: Layout | undefined,
  market: Market,
): { layout?: Layout; rest: ScannedLine[] } {
  const { grid: printed, rest } = buildGrid(block);
  let grid = printed;
  const body = block.body.slice(0, block.body.length - rest.length);
  const rows = body.filter((line) => grid.cells.has(line));
  const isTable = block.heads.length > 0 ? rows.length > 0 : isTableWithoutHeads(rows);
  if (!isTable || isScattered(rows, grid) || !rows.some((row) => grid.cells.get(row)?.some((cell) => cell?.decimal)))
    return { rest };
  let heads = readHeads(block.heads, grid.columns);
  ({ grid, heads } = mergeInnerColumns(grid, heads));
  const caption = readCaption(block.above);
  const entries = readEntries(body, rest.length > 0 ? [] : block.below, grid);
  const firstHeadings = entries
    .slice(
      0,
      Math.max(
        0,
        entries.findIndex(({ cells }) => cells),
      ),
    )
    .map(({ label }) => label);
  const unitTexts = [
    ...heads.general,
    ...firstHeadings.filter((label) => UNIT_LINE.test(label)),
    ...caption.texts.map(unitWordsOf),
  ];
  let stated = firstStated(unitTexts.map(readStatedUnit));
  // Tables that are stacked under one caption share its title and its unit.
  const isNear = before && (body[0]?.page ?? 0) - (before.block.body.at(-1)?.page ?? 0) <= 1;
  const follows = isNear && !caption.company && !dwarfs(entries, before);
  const isUncaptioned =
    block.above.length <= Math.min(1, caption.lines.length) &&
    (caption.title === "" || PERIOD_HEADING.test(caption.title));
  // A mainland table under a heading of its own states its own unit.
  const hasOnlyHeadings =
    market !== "CN-A" &&
    block.above.length <= 2 &&
    block.above.length === caption.lines.length &&
    !caption.title.includes(": ");
  if (follows && isUncaptioned)
    caption.title = [before.caption.title.split(" / ")[0], caption.title].filter(Boolean).join(" / ");
  if (follows && (isUncaptioned || hasOnlyHeadings) && stated.shareExponent === undefined)
    stated = firstStated([stated, before.stated]);
  const hasPeriodSections =
    entries.filter(({ cells, label }) => !cells && /ended|as (?:of|at)|截至/i.test(label)).length > 1;
  const foldedHeads = heads.columns.map((parts) => parts.map(headText));
  const around = [
    heads.general.join(" "),
    ...firstHeadings.filter((label) => /ended|as (?:of|at)|截至/i.test(label) && !hasPeriodSections),
    ...caption.texts,
  ].map(headText);
  return { layout: { block: { ...block, body }, caption, chapter, heads, foldedHeads, around, entries, stated }, rest };
}

/** Finds the tables among a document's lines, and reads what their own print says of their shape. */
export function layOutTables(lines: ScannedLine[], { market, decimalComma }: Conventions): Layout[] {
  const blocks = findBlocks(lines);
  const chapters = findChapters(lines, blocks, market);
  const layouts: Layout[] = [];
  for (const found of blocks) {
    const waiting = splitSideBySide(alignByOrder(found, decimalComma), decimalComma);
    for (let block = waiting.shift(); block; block = waiting.shift()) {
      const { layout, rest } = layOut(block, chapters.get(found) ?? {}, layouts.at(-1), market);
      if (layout) layouts.push(layout);
      if (rest.length > 0 && rest.length < block.body.length)
        waiting.unshift({ above: [], heads: [], body: rest, below: block.below });
    }
  }
  return layouts;
}

export const isStatement = ({ caption }: Layout): boolean =>
  STATEMENT_TITLE.test(caption.title) && !caption.title.includes(": ");
