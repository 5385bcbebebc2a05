import { differenceInCalendarDays } from "date-fns/differenceInCalendarDays";
import { fold } from "../../core/fold.ts";
import { type Period, splitReportType } from "../../core/identifiers.ts";
import { MONTHS_COVERED } from "../../core/periods.ts";
import type { Table, TableColumn } from "../../core/table.ts";
import { anywhere } from "../text.ts";
import { isCurrency, isPerShareUnit } from "./rows.ts";

/** The period that a column describes, in the terms of a `Figure`. */
export interface ColumnPeriod {
  period: string;
  isQuarter?: true;
}

/** A document's own report type and last day, from which other dates are named. */
export interface OwnPeriod {
  reportType: string;
  end: string;
}

export const periodKey = ({ period, isQuarter }: ColumnPeriod): string => (isQuarter ? `${period} quarter` : period);

const QUARTERS: Period[] = ["q1", "h2", "q3", "a4"];
const DAYS_PER_QUARTER = 91.3;
/** Retailers' quarters of 12 or 16 weeks and years of 53 put dates this far from the calendar's. */
const SLACK_DAYS = 36;

/** The report type that ends on a date. A balance has no `months`. */
export function periodEndingOn(end: string, months: number | undefined, own: OwnPeriod): ColumnPeriod | undefined {
  const days = differenceInCalendarDays(own.end, end);
  const quartersBack = Math.round(days / DAYS_PER_QUARTER);
  if (!(quartersBack >= 0) || Math.abs(days - quartersBack * DAYS_PER_QUARTER) > SLACK_DAYS) return undefined;
  // A balance sheet adds last year's opening balance when a restatement has made it differ from the close before it.
  // Only a year that is counted in weeks can end on the first of a month.
  const isOpeningBalance = months === undefined && end.endsWith("-01") && days % 7 !== 0;
  if (isOpeningBalance && quartersBack > 4) return undefined;
  const { year, period: ownPeriod } = splitReportType(own.reportType);
  // Another date in an annual report's balance sheet is the end of an earlier fiscal year that has since been moved.
  if (months === undefined && ownPeriod === "a4" && quartersBack % 4 !== 0) return undefined;
  const quarters = 4 * year + QUARTERS.indexOf(ownPeriod) - quartersBack;
  const quarter = QUARTERS[quarters % 4] as Period;
  const period = `${Math.floor(quarters / 4)}${quarter}`;
  if (months === undefined || months === MONTHS_COVERED[quarter]) return { period };
  return months === 3 ? { period, isQuarter: true } : undefined;
}

/** "Group", "Total", 本集团, 合并. */
const WHOLE = anywhere("group|consolidated|total|集团|合并|合计|总[计额]");
/** The parent company beside its group, or continuing operations beside the total. */
const PART = anywhere("company|bank|parent|continuing|discontinued|公司|本行|银行|持续经营|终止经营");
/** "Restated" beside "As previously reported", or the total beside its parts. */
const PREFERRED = [anywhere("restated|as adjusted|as revised|重[述列]|调整后"), anywhere("total|合计|总[计额]"), WHOLE];
const SUPERSEDED = anywhere("previously|as reported|adjustments?$|调整前|重[述列]前");

const headOf = ({ head }: TableColumn): string => fold(head).replace(/\s/g, "");

/** One of several columns for a period, when their heads or dates say which. */
function choose(columns: TableColumn[]): TableColumn | undefined {
  // The year's last day wins over the next morning's opening balance.
  const [firstEnd] = columns.map(({ periodEnd }) => periodEnd).sort();
  const candidates = columns.filter(({ periodEnd }) => periodEnd === firstEnd);
  if (candidates.length === 1) return candidates[0];
  const current = candidates.filter((column) => !SUPERSEDED.test(headOf(column)));
  const choices = PREFERRED.map((pattern) => current.filter((column) => pattern.test(headOf(column))));
  return choices.find(({ length }) => length === 1)?.[0];
}

/** The columns of amounts for the whole group, without percentages and a convenience translation. */
export function amountColumns({ columns }: Table): TableColumn[] {
  const dated = columns.filter(
    ({ periodEnd, unit }) => periodEnd && (!unit || isCurrency(unit) || isPerShareUnit(unit)),
  );
  const isPart = (column: TableColumn): boolean => PART.test(headOf(column)) && !WHOLE.test(headOf(column));
  const whole = dated.every(isPart) ? dated : dated.filter((column) => !isPart(column));
  // A convenience translation has fewer columns than the currency of the accounts.
  const uses = ({ unit }: TableColumn): number => whole.filter((other) => other.unit === unit).length;
  const usual = whole.reduce<TableColumn | undefined>((a, b) => (!a || uses(b) > uses(a) ? b : a), undefined);
  return whole.filter(({ unit }) => unit === usual?.unit);
}

export interface DatedColumn extends ColumnPeriod {
  /** Its index in the table. Absent when several columns have the period and none stands for the whole. */
  index?: number;
}

/** A table's column for each period that it prints. `monthsOf` gives a column's length, or none for a balance. */
export function datedColumns(
  table: Table,
  own: OwnPeriod,
  monthsOf: (column: TableColumn) => number | undefined,
): DatedColumn[] {
  const byPeriod = new Map<string, { period: ColumnPeriod; columns: TableColumn[] }>();
  for (const column of amountColumns(table)) {
    const period = periodEndingOn(column.periodEnd as string, monthsOf(column), own);
    if (!period) continue;
    const columns = [...(byPeriod.get(periodKey(period))?.columns ?? []), column];
    byPeriod.set(periodKey(period), { period, columns });
  }
  return [...byPeriod.values()].map(({ period, columns }) => {
    const chosen = choose(columns);
    return { ...period, index: chosen && table.columns.indexOf(chosen) };
  });
}
