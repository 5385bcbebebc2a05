/** Which columns of different reports stand for the same period and head. */
import { fold } from "../../core/fold.ts";
import type { TableColumn } from "../../core/table.ts";
import type { ResultColumn, SourcedTable } from "./model.ts";

const DAY_MS = 86_400_000;
/** A 52-week year ends on another day each year, and one report may print that day where another prints only the year. */
const SAME_END_DAYS = 7;

const MONTH =
  "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b\\.?";
/** The words of a head that only give its period, its unit or its audit. */
const PERIOD_WORDS = [
  // "For the three months ended", "Fiscal years ended", "52 weeks ended"
  /(?:for the )?(?:(?:fiscal|three|six|nine|twelve|\d+)[ -])?(?:years?|months?|weeks?|quarters?|periods?) end(?:ed|ing)/gi,
  // "As of December 31,", "At 30 June"
  new RegExp(`(?:\\b(?:as of|as at|at) )?(?:\\b\\d{1,2} )?\\b${MONTH}(?: \\d{1,2}\\b)?,?`, "gi"),
  // "截至2024年6月30日止六个月", "二零二四年", "2024 年 1-6 月"
  /(?:截至|[於于])?\s*(?:(?:19|20)\d\d|二[零〇○][零〇○一二三四五六七八九]{2})\s*年(?:\s*半年)?[度末初]?/g,
  /(?:截至|[於于])?[\d一二三四五六七八九十\s至-]+月(?:[\d一二三四五六七八九十\s]+日)?(?:止(?:年度|.{1,2}[个個]月))?/g,
  // "Fiscal 2024", "FY2024"
  /\b(?:fiscal (?:year )?|fy ?)?(?:19|20)\d\d\b/gi,
  // "本期", "上年同期", "期末", "本报告期末"
  /[本上](?:报告期|年同期|年度|年年|期期|年|期)[末初]?|[期年][末初]/g,
  // "HK$'000", "人民幣千元", "(in millions)", "(Unaudited)"
  /(?:HK\$|US\$|RMB|\$) ?(?:['’]000|million|m\b)|(?:人民[幣币])?(?:千|百[萬万]|[萬万])[港美]?元|\([^()]*(?:millions|thousands)[^()]*\)/gi,
  /\(?(?:un)?audited\)?|[(（]?未?[經经][審审][核計计][)）]?/gi,
];
/** "调整前" or "As previously reported": the earlier of two printings that stand side by side. */
const BEFORE_RESTATEMENT = /[调調]整前|重述前|\(?(?:as )?(?:previously|originally) (?:reported|stated)\)?/i;
/** "调整后", "(Restated)" or "As adjusted". */
const AFTER_RESTATEMENT =
  /[调調]整[后後]|重述后|[(（]?[經经已]重[列述][)）]?|\(?\b(?:as )?(?:restated|recast|revised)\)?|\(?\bas adjusted\)?/i;
/** "金额", "发生额", "Amount": the head of a period's main column. */
const PLAIN_AMOUNT = /^(?:金额|余额|发生额|数|amounts?|)$/;

/** One printing of a column. */
export interface PrintedColumn extends ResultColumn {
  /** Which of the joined tables it is in, and where. */
  tableIndex: number;
  columnIndex: number;
}

function measureOf({ head, periodEnd }: TableColumn): string {
  if (!periodEnd) return head;
  const words = [...PERIOD_WORDS, BEFORE_RESTATEMENT, AFTER_RESTATEMENT];
  const rest = words.reduce((text, pattern) => text.replace(pattern, " "), head);
  return rest
    .replace(/[(（]\s*[)）]/g, "")
    .replace(/\s+/g, " ")
    .replace(/^[\s,/]+|[\s,/]+$/g, "");
}

export function measureKey(measure: string): string {
  const key = fold(measure)
    .replace(/\((?:\d|[a-z])\)/g, "")
    .replace(/[^\p{L}\p{N}%]/gu, "");
  return PLAIN_AMOUNT.test(key) ? "" : key;
}

export function isSamePeriod(a: Pick<TableColumn, "periodEnd" | "months">, b: typeof a): boolean {
  if (!a.periodEnd || !b.periodEnd || a.months !== b.months) return false;
  return Math.abs(Date.parse(a.periodEnd) - Date.parse(b.periodEnd)) <= SAME_END_DAYS * DAY_MS;
}

const isBefore = ({ head }: { head: string }): boolean => BEFORE_RESTATEMENT.test(head);

/** Where each period has one column, whatever else its head says is a caption, which may change from year to year. */
export function columnsOf({ table, source }: SourcedTable, tableIndex: number): PrintedColumn[] {
  const current = table.columns.filter((column) => !isBefore(column));
  const hasSeveralHeads = current.some((column) =>
    current.some((other) => other !== column && isSamePeriod(column, other)),
  );
  return table.columns.map((column, columnIndex) => {
    const { head, periodEnd, months } = column;
    const measure = hasSeveralHeads || !periodEnd ? measureOf(column) : "";
    return { head, measure, periodEnd, months, source, page: table.page, tableIndex, columnIndex };
  });
}

/**
 * Each table's columns. When one report prints sales and profit side by side and another gives each a table of its own,
 * the table with one column a period takes the head that its title names.
 */
export function columnsAcross(tables: SourcedTable[]): PrintedColumn[][] {
  const columnsByTable = tables.map(columnsOf);
  const measures = new Map(
    columnsByTable
      .flat()
      .flatMap(({ measure, periodEnd }) => (periodEnd ? [[measureKey(measure), measure] as const] : [])),
  );
  measures.delete("");
  if (measures.size === 0) return columnsByTable;
  return columnsByTable.map((columns, at) => {
    const title = measureKey(tables[at]?.table.title ?? "");
    const [measure, other] = [...measures].flatMap(([key, wording]) => (title.includes(key) ? wording : []));
    const hasOwnHeads = columns.some((column) => column.periodEnd && column.measure);
    if (!measure || other || hasOwnHeads) return columns;
    return columns.map((column) => (column.periodEnd ? { ...column, measure } : column));
  });
}

/** Two columns of one table are the same only when one is printed as the other before its restatement. */
function continues(printings: PrintedColumn[], column: PrintedColumn): boolean {
  const last = printings.at(-1) as PrintedColumn;
  const isAlike = isSamePeriod(last, column) && measureKey(last.measure) === measureKey(column.measure);
  return isAlike && (last.tableIndex !== column.tableIndex || (isBefore(last) && !isBefore(column)));
}

/** Each period and head with its printings, earliest first. A column with no certain period is never matched. */
export function groupColumns(columnsByTable: PrintedColumn[][]): PrintedColumn[][] {
  const groups: PrintedColumn[][] = [];
  for (const columns of columnsByTable) {
    for (const column of [...columns.filter(isBefore), ...columns.filter((one) => !isBefore(one))]) {
      const group = groups.find((printings) => continues(printings, column));
      if (group) group.push(column);
      else groups.push([column]);
    }
  }
  return groups;
}

/** Oldest first. A column with no period follows the periods of its own report. */
export function compareColumns(a: ResultColumn, b: ResultColumn): number {
  const endOf = ({ periodEnd, source }: ResultColumn): string => periodEnd ?? source.periodEnd ?? "9999";
  if (isSamePeriod(a, b)) return 0;
  const byEnd = endOf(a).localeCompare(endOf(b));
  return byEnd || Number(!a.periodEnd) - Number(!b.periodEnd) || (a.months ?? 0) - (b.months ?? 0);
}
