import { join } from "node:path";
import pMap from "p-map";
import { type Market, type ReportKey, splitReportType } from "../../../src/core/identifiers.ts";
import type { Table, TableColumn, TableRow } from "../../../src/core/table.ts";
import { readTables } from "../../../src/extract/tables/read-tables.ts";
import { findTotals } from "../../../src/extract/tables/totals.ts";
import { squash } from "../../../src/extract/text.ts";
import { ReaderPool } from "../../ingest/readers/pool.ts";
import { readReportList } from "../../ingest/report-list.ts";
import { report } from "../shared/measure.ts";
import { isInSplit, type Split } from "./held-out.ts";
import type { EvalOptions } from "./options.ts";

export interface ReportTables {
  key: ReportKey;
  tables: Table[];
}

/** The tables of the reports that a list names, read in this process's own readers, with no server. */
export async function readListedTables(list: string, split: Split, markets: Market[]): Promise<ReportTables[]> {
  const listed = (await readReportList(list)).items.flatMap(({ path, claim: { market, stockCode, reportType } }) =>
    market && stockCode && reportType && markets.includes(market) && isInSplit(split, stockCode)
      ? [{ path, key: { market, stockCode, reportType } }]
      : [],
  );
  const pool = new ReaderPool();
  const read = async ({ path, key }: (typeof listed)[number]): Promise<ReportTables> => ({
    key,
    tables: readTables((await pool.read([path])).pages, key),
  });
  return pMap(listed, read, { concurrency: pool.size }).finally(() => pool.close());
}

export interface Tally {
  count: number;
  misses: string[];
}

/** "合计", "流动资产合计", "Total assets", or no label at all. */
const isPrintedTotal = ({ label, cells }: TableRow): boolean =>
  /^$|^(?:sub-?)?total\b|[合小总]计$/.test(squash(label).replace(/^total/, "total ")) &&
  cells.some((cell) => cell?.value);

/** Whether a row is the sum of some of the rows above it, once one of its digits is changed. */
function addsUpWhenChanged({ columns, rows }: Table, index: number): boolean {
  const changed = rows[index]?.cells.findIndex((cell, at) => cell?.value && columns[at]?.unit !== "%");
  const addends = rows.slice(0, index + 1).map((row, at) => ({
    label: row.label,
    indent: 0,
    cells: row.cells.map((cell, column) => {
      if (!cell) return undefined;
      const printed = Number(
        (cell.value / 10 ** ((columns[column]?.unit ? columns[column] : row)?.exponent ?? 0)).toPrecision(15),
      );
      return {
        decimal: (at === index && column === changed ? printed + 10 : printed).toFixed(
          Number.isInteger(printed) ? 0 : 2,
        ),
      };
    }),
  }));
  const { parts, netOf } = findTotals(
    addends,
    columns.map(({ unit }, at) => unit !== "%" || at === changed),
  );
  return Boolean(parts[index] ?? netOf[index]);
}

/** The rows that are printed as totals under other rows, and those of them that no run of rows adds up to. */
export function checkTotals({ key, tables }: ReportTables): Tally & { fooled: number } {
  const totals = tables.flatMap((table) =>
    table.rows.flatMap((row, index) => (index > 0 && isPrintedTotal(row) ? [{ table, row, index }] : [])),
  );
  return {
    count: totals.length,
    misses: totals
      .filter(({ row }) => !row.parts && !row.netOf)
      .map(({ row }) => `${key.stockCode} ${key.reportType} page ${row.page} line ${row.row}: ${row.label}`),
    fooled: totals.filter(({ table, index }) => addsUpWhenChanged(table, index)).length,
  };
}

const PERIOD_WORDS = /[本上]?[期年][末初度]?|余额|发生额|金额|[同数月日]|\P{L}/gu;
const nameOf = (text = ""): string => squash(text).replace(/^\W*[一二三四五六七八九十]+[、)]|\P{L}/gu, "");

/** A report's dated cells by what they are. Names that stand twice in it are left out. */
function namedCells(tables: Table[]): Map<string, { value: number; page: number } | undefined> {
  const cells = new Map<string, { value: number; page: number } | undefined>();
  const kindOf = ({ head, periodEnd, months }: TableColumn): string =>
    `${periodEnd} ${months ?? ""} ${squash(head).replace(PERIOD_WORDS, "")}`;
  for (const { title, entity, columns, rows } of tables) {
    for (const row of rows) {
      for (const [at, column] of columns.entries()) {
        const cell = row.cells[at];
        if (!cell || !column.periodEnd || !(column.unit ?? row.unit)) continue;
        const name = [entity, nameOf(title), nameOf(row.section), squash(row.label), kindOf(column)].join(" | ");
        cells.set(name, cells.has(name) ? undefined : cell);
      }
    }
  }
  return cells;
}

/** The cells that two reports both print, under the same title, label, head and period, and those that differ. */
export function checkComparatives(earlier: ReportTables, later: ReportTables): Tally {
  const first = namedCells(earlier.tables);
  const tally: Tally = { count: 0, misses: [] };
  for (const [name, cell] of namedCells(later.tables)) {
    const before = first.get(name);
    if (!cell || !before) continue;
    tally.count++;
    const place = `${later.key.stockCode} ${later.key.reportType} page ${cell.page}, ${earlier.key.reportType} page ${before.page}`;
    if (cell.value !== before.value) tally.misses.push(`${place}: ${name}: ${cell.value} against ${before.value}`);
  }
  return tally;
}

/** Chinese and Hong Kong reports have no tags, so their tables are checked against themselves and the year before. */
export async function run({ corpus, split, verbose }: EvalOptions): Promise<void> {
  const reports = await readListedTables(join(corpus, "reports.csv"), split, ["CN-A", "HK"]);
  const reportShare = (what: string, tallies: Tally[]): void => {
    const count = tallies.reduce((all, tally) => all + tally.count, 0);
    const misses = tallies.flatMap((tally) => tally.misses);
    if (verbose) for (const miss of misses) console.log(`  ${miss}`);
    report(
      what,
      count === 0 ? "none to check" : `${((100 * (count - misses.length)) / count).toFixed(1)}% of ${count}`,
    );
  };
  for (const market of ["CN-A", "HK"]) {
    const own = reports.filter(({ key }) => key.market === market);
    const totals = own.map(checkTotals);
    reportShare(`${market} printed totals that add up`, totals);
    report(
      `${market} totals that add up with one digit changed`,
      String(totals.reduce((all, { fooled }) => all + fooled, 0)),
    );
    const pairs = own.flatMap((later) => {
      const yearBefore = `${splitReportType(later.key.reportType).year - 1}a4`;
      const earlier = own.find(({ key }) => key.stockCode === later.key.stockCode && key.reportType === yearBefore);
      return earlier ? [checkComparatives(earlier, later)] : [];
    });
    reportShare(`${market} comparatives that equal the earlier report's cell`, pairs);
  }
}
