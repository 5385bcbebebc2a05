import type { Market } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import type { Table, TableRow } from "../../core/table.ts";
import { type Block, findBlocks } from "./blocks.ts";
import { joinBrokenAmounts } from "./broken-amounts.ts";
import { type Calendar, readCalendar } from "./calendar.ts";
import { type Caption, readCaption } from "./caption.ts";
import { readUnits } from "./cell-units.ts";
import { type Heads, joinLines, readHeads } from "./column-heads.ts";
import { readPeriods } from "./column-periods.ts";
import { type Conventions, readConventions } from "./conventions.ts";
import { buildGrid } from "./grid.ts";
import { headText } from "./heads.ts";
import { scaled } from "./numbers.ts";
import { type Entry, readEntries } from "./row-labels.ts";
import { separateRunningText } from "./running-text.ts";
import { firstStated, readStatedUnit, type StatedUnit } from "./scales.ts";
import { isSurelyRow, type ScannedLine, scanPage } from "./scan.ts";
import { assignSections } from "./sections.ts";
import { findParts } from "./totals.ts";
import { STATEMENT_TITLE, UNIT_LINE } from "./wording.ts";

/** A table as it is laid out, before its periods and units are known. */
interface Layout {
  block: Block;
  caption: Caption;
  heads: Heads;
  /** Each column's heads, and the words around them nearest first, folded. */
  foldedHeads: string[][];
  around: string[];
  entries: Entry[];
  stated: StatedUnit;
}

function layOut(block: Block, before: Layout | undefined): { layout?: Layout; rest: ScannedLine[] } {
  const { grid, rest } = buildGrid(block);
  const body = block.body.slice(0, block.body.length - rest.length);
  const rows = body.filter((line) => grid.cells.has(line));
  const isTable = block.heads.length > 0 ? rows.length > 0 : rows.filter(isSurelyRow).length > 1;
  if (!isTable || !rows.some((row) => grid.cells.get(row)?.some((cell) => cell?.decimal))) return { rest };
  const heads = readHeads(block.heads, grid.columns);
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
  const unitTexts = [...heads.general, ...firstHeadings.filter((label) => UNIT_LINE.test(label)), ...caption.texts];
  let stated = firstStated(unitTexts.map(readStatedUnit));
  // Tables that are stacked under one caption share its title and its unit.
  const isStacked =
    before && block.above.length <= 1 && (block.heads[0] ?? body[0])?.page === before.block.body.at(-1)?.page;
  if (isStacked) {
    caption.title =
      caption.title && before.caption.title
        ? `${before.caption.title.split(" / ")[0]} / ${caption.title}`
        : caption.title || before.caption.title;
    stated = firstStated([stated, before.stated]);
  }
  const foldedHeads = heads.columns.map((parts) => parts.map(headText));
  const around = [
    heads.general.join(" "),
    ...firstHeadings.filter((label) => /ended|as (?:of|at)|截至/i.test(label)),
    ...caption.texts,
  ].map(headText);
  return { layout: { block: { ...block, body }, caption, heads, foldedHeads, around, entries, stated }, rest };
}

function layOutAll(blocks: Block[]): Layout[] {
  const layouts: Layout[] = [];
  for (let block of blocks) {
    for (;;) {
      const { layout, rest } = layOut(block, layouts.at(-1));
      if (layout) layouts.push(layout);
      if (rest.length === 0 || rest.length === block.body.length) break;
      block = { above: [], heads: [], body: rest, below: block.below };
    }
  }
  return layouts;
}

const isStatement = ({ caption }: Layout): boolean =>
  STATEMENT_TITLE.test(caption.title) && !caption.title.includes(": ");

/** The unit of a table that states none: what is said for all tables, or what the statements beside it agree on. */
function standingUnit(
  layout: Layout,
  statements: Layout[],
  running: ScannedLine[],
  conventions: Conventions,
): StatedUnit {
  const page = layout.block.body[0]?.page ?? 0;
  const ownUnit = ({ stated, heads }: Layout): StatedUnit =>
    firstStated([stated, ...heads.columns.map((parts) => readStatedUnit(parts.join(" ")))]);
  const neighbours = isStatement(layout)
    ? statements
        .filter((other) => Math.abs((other.block.body[0]?.page ?? 0) - page) <= 6)
        .slice(0, 20)
        .map(ownUnit)
    : [];
  const agreed = neighbours.filter(({ exponent }) => exponent !== undefined);
  const isAgreed = new Set(agreed.map(({ exponent, currency }) => `${exponent} ${currency}`)).size === 1;
  // A small US issuer that counts in whole dollars says nothing of units.
  const isUnscaled =
    conventions.market === "US" &&
    (isStatement(layout) ? agreed.length === 0 && !conventions.namesScale : !conventions.namesScale);
  return firstStated([
    ...running.filter(({ text }) => UNIT_LINE.test(text)).map(({ text }) => readStatedUnit(text)),
    conventions.standingUnits.findLast((standing) => standing.page <= page)?.unit ?? {},
    isAgreed ? { ...agreed[0], shareExponent: undefined } : {},
    isUnscaled ? { exponent: 0 } : {},
  ]);
}

function toTable(layout: Layout, standing: StatedUnit, calendar: Calendar, conventions: Conventions): Table {
  const { block, caption, heads, foldedHeads, around, entries, stated } = layout;
  const isMainland = conventions.market === "CN-A";
  const addends = entries.flatMap(({ label, indent, cells }) => (cells ? [{ label, indent, cells }] : []));
  const headTexts = foldedHeads.map((parts) => joinLines(parts));
  const isAdditive = headTexts.map(
    (head, at) =>
      !/%|率|比例|占比|average|price|per share|\brate\b/.test(head) &&
      !addends.some(({ cells }) => cells[at]?.suffix === "%" && cells.some((cell) => cell?.decimal && !cell.suffix)),
  );
  const parts = findParts(addends, isAdditive.includes(true) ? isAdditive : isAdditive.map(() => true));
  const bodyRows = assignSections(entries, parts, isMainland);
  const units = readUnits(
    { heads: headTexts, rows: bodyRows, stated, standing, title: [caption.title, ...caption.texts].join(" ") },
    conventions,
  );
  const hasDatedRows = entries.some(
    ({ label }, at) =>
      (at > 0 || entries[0]?.cells) && /(?:19|20)\d\d|二[零〇]|[期年][初末]|beginning|opening/i.test(label),
  );
  const periods = readPeriods(foldedHeads, around, hasDatedRows, calendar, isMainland);
  const rows = bodyRows.map(
    ({ label, headings, line, cells }, index): TableRow => ({
      label,
      ...(headings.length > 0 && { section: headings.at(-1) }),
      ...units.rows[index],
      ...(parts[index] && { parts: parts[index] }),
      page: line.page,
      row: line.row,
      cells: cells.map((amount, at) => {
        if (amount?.decimal === undefined || !units.fits(index, at)) return null;
        const { exponent = 0 } = (units.columns[at]?.unit ? units.columns[at] : units.rows[index]) ?? {};
        return {
          page: amount.page,
          row: amount.row,
          column: amount.offset,
          length: amount.length,
          value: scaled(amount.decimal, exponent),
        };
      }),
    }),
  );
  const headLines = [...caption.lines, ...block.heads];
  const firstRowPage = rows[0]?.page ?? 1;
  // A sentence at the foot of the page before does not move the table there, as its title or its heads do.
  const page = Math.min(firstRowPage, (isStatement(layout) ? headLines : block.heads)[0]?.page ?? firstRowPage);
  return {
    title: caption.title,
    page,
    lastPage: rows.at(-1)?.page ?? page,
    headRows: headLines.filter((line) => line.page === page).map(({ row }) => row),
    columns: heads.columns.map((texts, at) => ({ head: texts.join(" "), ...periods[at], ...units.columns[at] })),
    rows,
  };
}

/** Every table of a document, in the order printed, from its pages' text and layout alone. */
export function readTables(pages: Page[], key: { market: Market; reportType?: string }): Table[] {
  const conventions = readConventions(pages, key.market);
  const scanned = pages.map((page, at) => scanPage(page, at + 1, conventions.decimalComma));
  const parts = separateRunningText(key.market === "CN-A" ? scanned.map(joinBrokenAmounts) : scanned);
  const layouts = layOutAll(findBlocks(parts.flatMap(({ content }) => content)));
  const calendar = readCalendar(
    pages,
    key,
    layouts.map(({ foldedHeads }) => foldedHeads.map((heads) => heads.join(" "))),
    layouts.map(({ around }) => around.join(" ")),
  );
  const statements = layouts.filter(isStatement);
  return layouts.map((layout) => {
    const running = parts[(layout.block.body[0]?.page ?? 1) - 1]?.running ?? [];
    return toTable(layout, standingUnit(layout, statements, running, conventions), calendar, conventions);
  });
}
