import type { Market } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import type { Table } from "../../core/table.ts";
import { joinBrokenAmounts } from "./broken-amounts.ts";
import { readCalendar } from "./calendar.ts";
import { withoutContentsEntries } from "./contents-entries.ts";
import { type Conventions, readConventions } from "./conventions.ts";
import { Printings } from "./corroborate.ts";
import { findEntities } from "./entity.ts";
import { isStatement, type Layout, layOutTables } from "./layout.ts";
import { separateRunningText } from "./running-text.ts";
import { firstStated, readStatedUnit, type StatedUnit } from "./scales.ts";
import { type ScannedLine, scanPage } from "./scan.ts";
import { toTable } from "./to-table.ts";
import { UNIT_LINE } from "./wording.ts";

/** With labels and heads capped too, a table of this size is under a megabyte of JSON, and so fits a database row. */
const MAX_ROWS = 300;
const MAX_CELLS = 4000;
const NEIGHBOURING_PAGES = 6;
/** "As of June 30", "期末", or a day with no 止 after it. */
const HEADS_A_BALANCE = /\bas (?:of|at)\b|^at |[于於末初]|\d ?日(?!.*止)/i;

const pageOf = ({ block }: Layout): number => block.body[0]?.page ?? 1;

const ownUnit = ({ stated, heads }: Layout): StatedUnit =>
  firstStated([stated, ...heads.columns.map((parts) => readStatedUnit(parts.join(" ")))]);

/** The unit of a table that states none: what is said for all tables, or what the statements beside it agree on. */
function standingUnit(
  layout: Layout,
  neighbours: Layout[],
  running: ScannedLine[],
  conventions: Conventions,
): StatedUnit {
  const page = pageOf(layout);
  const isBeside = (other: Layout): boolean =>
    isStatement(other) && Math.abs(pageOf(other) - page) <= NEIGHBOURING_PAGES;
  const needsOthers = isStatement(layout) && ownUnit(layout).exponent === undefined;
  const units = needsOthers
    ? neighbours
        .filter(isBeside)
        .map(ownUnit)
        .filter(({ exponent }) => exponent !== undefined)
    : [];
  const isAgreed = new Set(units.map(({ exponent, currency }) => `${exponent} ${currency}`)).size === 1;
  // A small US issuer that counts in whole dollars says nothing of units.
  const isUnscaled = conventions.market === "US" && !conventions.namesScale && units.length === 0;
  return firstStated([
    ...running.filter(({ text }) => UNIT_LINE.test(text)).map(({ text }) => readStatedUnit(text)),
    conventions.standingUnits.findLast((standing) => standing.page <= page)?.unit ?? {},
    isAgreed ? { ...units[0], shareExponent: undefined } : {},
    isUnscaled ? { exponent: 0 } : {},
  ]);
}

/** A huge table becomes several with the same heads. A total keeps its parts only when they are in its own piece. */
function splitIfHuge(table: Table): Table[] {
  const size = Math.min(MAX_ROWS, Math.floor(MAX_CELLS / table.columns.length));
  if (table.rows.length <= size) return [table];
  return Array.from({ length: Math.ceil(table.rows.length / size) }, (_, piece) => {
    const start = piece * size;
    const isInPiece = (index: number): boolean => index >= start && index < start + size;
    const rows = table.rows.slice(start, start + size).map(({ parts, netOf, ...row }) => ({
      ...row,
      ...(parts?.every(isInPiece) && { parts: parts.map((part) => part - start) }),
      ...(netOf?.every(isInPiece) && { netOf: netOf.map((part) => part - start) }),
    }));
    const opening = piece > 0 && { page: rows[0]?.page ?? table.page, headRows: [] };
    return { ...table, ...opening, lastPage: rows.at(-1)?.page ?? table.lastPage, rows };
  });
}

/** Every table of a document, in the order printed, from its pages' text and layout alone. */
export function readTables(pages: Page[], key: { market: Market; reportType?: string }): Table[] {
  const conventions = readConventions(pages, key.market);
  const parts = separateRunningText(pages.map((page, at) => scanPage(page, at + 1, conventions.decimalComma)));
  const lines = withoutContentsEntries(parts.flatMap(({ content }) => content));
  const layouts = layOutTables(key.market === "CN-A" ? joinBrokenAmounts(lines) : lines, conventions);
  const calendar = readCalendar(
    pages,
    key,
    layouts.map(({ foldedHeads }) => foldedHeads.map((heads) => heads.join(" "))),
    layouts.map(({ around }) => around.join(" ")),
  );
  const tables = layouts.map((layout, at) => {
    const neighbours = layouts.slice(Math.max(0, at - 8), at + 8);
    const standing = standingUnit(layout, neighbours, parts[pageOf(layout) - 1]?.running ?? [], conventions);
    return toTable(layout, standing, calendar, conventions);
  });

  const printings = new Printings(tables, ({ title }) =>
    /balance sheet|financial position|[负負][债債]表|[状狀][况況]表/i.test(title),
  );
  const entities = findEntities(layouts, pages);
  return layouts.flatMap((layout, at) => {
    let table = tables[at] as Table;
    const unit = layout.stated.exponent === undefined ? printings.unitOf(table) : undefined;
    if (unit) table = toTable(layout, unit, calendar, conventions);
    // Only bare years leave it open whether a column is a balance.
    const isOpen = table.columns.every(
      ({ head, periodEnd, months }) => !periodEnd || (!months && !HEADS_A_BALANCE.test(head)),
    );
    const months = isOpen && !isStatement(layout) ? printings.monthsOf(table) : undefined;
    if (months) table.columns = table.columns.map((column) => (column.periodEnd ? { ...column, months } : column));
    return splitIfHuge(entities[at] ? { ...table, entity: entities[at] } : table);
  });
}
