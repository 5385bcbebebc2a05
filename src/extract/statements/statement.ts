import { type Market, splitReportType } from "../../core/identifiers.ts";
import { MONTHS_COVERED } from "../../core/periods.ts";
import type { StatementKind, Table, TableColumn } from "../../core/table.ts";
import type { Section } from "../outline/sections.ts";
import { parseTitle } from "../outline/title-wording.ts";
import { anywhere, squash } from "../text.ts";
import { amountColumns, type ColumnPeriod, datedColumns, type OwnPeriod, periodKey } from "./columns.ts";
import { isCurrency, type Row } from "./rows.ts";
import { datedByYears, withSplitColumnsJoined, withSplitRowsJoined } from "./table-repairs.ts";
import { type PageLines, rowReader } from "./table-rows.ts";

export interface StatementColumn extends ColumnPeriod {
  rows: Row[];
}

/** A statement's rows for each period that it prints, gathered from however many tables it is set in. */
export interface Statement {
  page: number;
  /** By `periodKey`. */
  columns: Map<string, StatementColumn>;
  /** Why it gives nothing for the document's own period. */
  problem?: string;
}

/** The rows with which a statement is complete. */
const LAST_ROW: Record<StatementKind, RegExp> = {
  balance_sheet: anywhere("total liabilities.*(?:equity|deficit)|total equity and liabilities|负债.*权益.*总[计额]"),
  // An issuer with no listed shares, or one that gives earnings per share in a note, ends with its profit.
  income_statement: anywhere(
    "per share|per common share|diluted|每股",
    "^net \\(?(?:income|earnings|loss|profit)|(?:profit|loss)\\)? for the (?:year|period)|净利润|[年期][内度间].{0,4}(?:溢利|亏损|利润)",
  ),
  comprehensive_income: anywhere("comprehensive (?:income|loss)|(?:综合|全面).{0,8}总额"),
  cash_flow: anywhere("end of|ending|[期年][末终]"),
  changes_in_equity: /^/,
};
/** The caption of a table that goes on after a statement's last row, and is still a part of it. */
const CONTINUATION = anywhere(
  "^$|continued|^supplement|补充|续",
  "per (?:common|ordinary)? share|attributable|^shares|^weighted|^other comprehensive|每股|应占|归属|其他(?:全面|综合)",
);

/** The tables that print a statement: those in its section, up to a table of something else after its last row. */
export function tablesOf(section: Section, tables: Table[]): Table[] {
  const lines = new Set(section.body.map(({ page, row }) => `${page}:${row}`));
  const own: Table[] = [];
  for (const table of tables) {
    if (table.lastPage < section.page || table.page > section.lastPage) continue;
    if (!table.rows.some(({ page, row }) => lines.has(`${page}:${row}`))) continue;
    const isComplete = own.some(({ rows }) => rows.some(({ label }) => LAST_ROW[section.kind].test(squash(label))));
    const isSame = table.title === own[0]?.title || parseTitle(table.title) || CONTINUATION.test(squash(table.title));
    if (isComplete && !isSame) break;
    own.push(table);
  }
  return own;
}

export const latestDate = (tables: Table[]): string | undefined =>
  tables
    .flatMap((table) => amountColumns(table).flatMap(({ periodEnd }) => periodEnd ?? []))
    .sort()
    .at(-1);

const SPLIT_PERIOD = /predecessor|successor/i;

/** Why a statement whose rows were read has no column for the document's own period. */
function whyNoColumn(tables: Table[], own: OwnPeriod | undefined, reportType: string, isBalance: boolean): string {
  if (tables.some(({ columns }) => columns.some(({ head }) => SPLIT_PERIOD.test(head)))) {
    return "the period is split between a predecessor and a successor, and no column covers all of it";
  }
  const latest = latestDate(tables);
  if (!latest) return "its columns' periods could not be read";
  const isOtherYear = own && Number(latest.slice(0, 4)) < Number(own.end.slice(0, 4));
  if (!own || isOtherYear)
    return `its latest column, of ${latest.slice(0, 4)}, is not the period of a ${reportType} report`;
  const months = MONTHS_COVERED[splitReportType(reportType).period];
  return isBalance
    ? `it has no column for ${own.end}`
    : `it has no column for the ${months} months that this report covers`;
}

/**
 * A report's own period, unless its statements' latest date cannot be the end of the period that it is filed under.
 * With no date at all, any day of its year will do to count the columns' years from.
 */
export function ownPeriodOf(end: string | undefined, market: Market, reportType: string): OwnPeriod | undefined {
  const { year, period } = splitReportType(reportType);
  if (!end) return { reportType, end: `${year}-12-31` };
  const [endYear = 0, endMonth] = end.split("-").map(Number);
  // Mainland issuers keep the calendar year. Elsewhere a fiscal year may be named for the year before or after its end.
  const fits =
    market === "CN-A" ? endYear === year && endMonth === MONTHS_COVERED[period] : Math.abs(endYear - year) <= 1;
  return fits ? { reportType, end } : undefined;
}

export function readStatement(
  { kind, page }: Pick<Section, "kind" | "page">,
  tables: Table[],
  { own, reportType, linesOf }: { own?: OwnPeriod; reportType: string; linesOf: PageLines },
): Statement {
  const columns: Statement["columns"] = new Map();
  if (tables.length === 0) return { page, columns, problem: "its columns could not be told apart" };
  const isBalance = kind === "balance_sheet";
  // A flow whose head gives no length is the report's own. Two such columns for one date are then both left out.
  const monthsOf = ({ months }: TableColumn): number | undefined =>
    isBalance ? undefined : (months ?? MONTHS_COVERED[splitReportType(reportType).period]);
  let isAmbiguous = false;
  for (const printed of own ? tables : []) {
    const table = withSplitRowsJoined(withSplitColumnsJoined(datedByYears(printed, own as OwnPeriod, isBalance)));
    const rowsOf = rowReader(table, linesOf);
    for (const { index, ...period } of datedColumns(table, own as OwnPeriod, monthsOf)) {
      isAmbiguous ||= index === undefined && periodKey(period) === reportType;
      if (index === undefined) continue;
      const rows = columns.get(periodKey(period))?.rows ?? [];
      columns.set(periodKey(period), { ...period, rows: [...rows, ...rowsOf(index, rows.length)] });
    }
  }
  const ownRows = columns.get(reportType)?.rows;
  if (ownRows?.some(({ unit }) => isCurrency(unit))) return { page, columns };
  if (ownRows) return { page, columns: new Map(), problem: "it does not make its currency and scale certain" };
  if (isAmbiguous)
    return { page, columns, problem: "several of its columns have the same period, and none is their total" };
  return { page, columns, problem: whyNoColumn(tables, own, reportType, isBalance) };
}
