// The period that one column's head names.
import { type Calendar, daysBetween, endBefore, monthEnd } from "./calendar.ts";
import { findLengths, findMonthDays, findYears, isoDate, type MonthDay } from "./dates.ts";
import {
  BALANCE,
  BALANCE_SUBJECT,
  CHINESE_MONTHS,
  COMPARISON,
  FLOW,
  FLOW_SUBJECT,
  FUTURE,
  MATURITY,
  QUARTER,
  RANGE,
} from "./period-wording.ts";

export interface Period {
  periodEnd?: string;
  months?: number;
}

/** What the words around the heads say of every column. */
export interface Context {
  monthDays: MonthDay[];
  years: number[];
  lengths: number[];
  kind?: "balance" | "flow";
}

const distinct = <T>(values: T[]): T[] => [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
export const only = <T>(values: T[]): T | undefined => (values.length === 1 ? values[0] : undefined);
export const valuesOf = <T>(found: { value: T }[]): T[] => distinct(found.map(({ value }) => value));

/** "July 22 to September 30, 2023" is a period only when it is a whole number of months. */
function periodOfRange(head: string): Period {
  const [from, to] = findMonthDays(head.replace(/日(?:起)?[至到-]/, "日 "))
    .slice(-2)
    .map(({ value }) => value);
  const years = findYears(head).map(({ value }) => value);
  const year = years.at(-1);
  if (!from || !to || !year) return {};
  const [start, end] = [isoDate(years.at(-2) ?? (from.month > to.month ? year - 1 : year), from), isoDate(year, to)];
  const months = start && end ? (daysBetween(start, end) + 1) / 30.44 : 0;
  return months > 0.9 && Math.abs(months - Math.round(months)) < 0.15
    ? { periodEnd: end, months: Math.round(months) }
    : {};
}

function quarterIn(head: string): number | undefined {
  const groups = QUARTER.exec(head)?.slice(1);
  if (!groups) return undefined;
  const at = groups.findIndex(Boolean);
  return at < 4 ? at + 1 : Number(groups[at]) || "一二三四".indexOf(groups[at] as string) + 1;
}

/** The mainland forms' "期末余额" and "上期发生额". */
function relativePeriod(head: string, calendar: Calendar, length: number | undefined): Period {
  const { end, months } = calendar;
  if (!end || !months) return {};
  if (/上年同期末|上年同期期末/.test(head)) return { periodEnd: endBefore(calendar, 12) };
  const isEarlier = /上[年期]|去年/.test(head);
  // In a table of last year's movements, the opening balance is a year older still.
  if (isEarlier && /[期年]初(?![至到])/.test(head)) return {};
  if (/上年度?[年期]?末|上期期?末|[期年]初(?![至到])/.test(head)) return { periodEnd: endBefore(calendar, months) };
  if (/[期年]末/.test(head) && !/年初[至到]/.test(head)) return isEarlier ? {} : { periodEnd: end };
  if (/上年度|上年(?!同期|年初[至到])/.test(head) && months !== 12) return {};
  if (isEarlier) return { periodEnd: endBefore(calendar, 12), months: length ?? months };
  return /本[年期]|报告期|年初[至到]/.test(head) ? { periodEnd: end, months: length ?? months } : {};
}

/** Mainland issuers all keep the calendar year, so "2023年", "2023年末" and "2023年1-6月" each say their last day. */
function mainlandEnd(
  head: string,
  year: number,
  lastMonth: number | undefined,
  calendar: Calendar,
): string | undefined {
  if (/年初(?![至到])/.test(head)) return monthEnd(year - 1, 12);
  const isWholeYear = /年末|年度|\d年$/.test(head) || calendar.months === 12;
  const month = lastMonth ?? (isWholeYear ? 12 : undefined);
  const namesOtherMonth = /\d月/.test(head.replace(CHINESE_MONTHS, ""));
  return month && !namesOtherMonth && year <= (calendar.fiscalYear ?? year) ? monthEnd(year, month) : undefined;
}

/** The last day of a column that is headed by its year alone, from the caption or from the document's own period. */
function endOfBareYear(
  year: number,
  length: number | undefined,
  { monthDays }: Context,
  calendar: Calendar,
): string | undefined {
  const yearsBack = (calendar.fiscalYear ?? Number.NaN) - year;
  const isOwnLength = calendar.months === 12 ? (length ?? 12) === 12 : length === 3 || length === calendar.months;
  const byCalendar = isOwnLength && yearsBack >= 0 ? endBefore(calendar, 12 * yearsBack) : undefined;
  const inCaption = monthDays.flatMap((day) => isoDate(year, day) ?? []);
  const byCaption = only(inCaption);
  if (!byCaption)
    return byCalendar ?? only(inCaption.filter((date) => calendar.months === 12 && calendar.printed.includes(date)));
  if (!byCalendar) return byCaption;
  // A caption that names this year's last day says nothing of last year's, when years are counted in weeks.
  const drift = Math.abs(daysBetween(byCalendar, byCaption)) % 365;
  return drift <= 7 || drift >= 358 ? byCalendar : byCaption;
}

export function periodOf(parts: string[], context: Context, calendar: Calendar, isMainland: boolean): Period {
  const head = parts.join(" ").replace(/(?<=[^ -~]) | (?=[^ -~])/g, "");
  if (
    COMPARISON.test(head.replace(/本[期年]增减变动|(?:net )?(?:increase|decrease)s? (?:in|to)/, "")) ||
    FUTURE.test(head)
  )
    return {};
  if (RANGE.test(head)) return periodOfRange(head);
  const years = valuesOf(findYears(head));
  const monthDay = findMonthDays(head).at(-1)?.value;
  const quarter = quarterIn(head);
  const [, fromMonth, toMonth] = CHINESE_MONTHS.exec(head) ?? [];
  const stated = toMonth
    ? Number(toMonth) - Number(fromMonth) + 1
    : ((MATURITY.test(head) ? undefined : findLengths(head).at(-1)?.value) ?? (quarter && 3));
  if (years.length > 1 || stated === -1) return {};
  const isBalance =
    stated === undefined && (BALANCE.test(head) || (isMainland && monthDay !== undefined && !/止|期间/.test(head)));
  const given = stated ?? (isBalance ? undefined : only(context.lengths));
  if (given === -1) return {};
  const length = given === 0 ? calendar.months : given;
  if (years.length === 0 && !monthDay && !quarter) {
    const relative = relativePeriod(head, calendar, length);
    return context.kind === "balance" &&
      relative.months &&
      /^本[期年]|^上[期年]/.test(head) &&
      !/发生|增加|减少|同期|金额/.test(head)
      ? {}
      : relative;
  }
  const year = years[0] ?? only(context.years) ?? (isMainland ? calendar.fiscalYear : undefined);
  if (!year) return {};
  const isFlow =
    !isBalance &&
    (FLOW.test(head) ||
      (context.kind !== "balance" && FLOW_SUBJECT.test(head) && !BALANCE_SUBJECT.test(head)) ||
      context.kind === "flow" ||
      (isMainland && context.kind !== "balance"));
  // Where an interim report gives no length, a flow may be the quarter's or the year's so far.
  const months =
    length ?? (isFlow && (calendar.months === 12 || /年度|fiscal year|full year/.test(head)) ? 12 : undefined);
  const dated = (periodEnd: string | undefined): Period => {
    // A balance may be as of a day after the period, but then its head prints that day.
    const isLater = periodEnd && calendar.end && (months || !monthDay) && daysBetween(calendar.end, periodEnd) > 7;
    return periodEnd && !isLater ? (months ? { periodEnd, months } : { periodEnd }) : {};
  };
  if (monthDay?.day) return dated(isoDate(year, monthDay));
  if (isMainland) return dated(mainlandEnd(head, year, Number(toMonth) || (quarter ? 3 * quarter : length), calendar));
  if (monthDay) return {};
  const yearsBack = (calendar.fiscalYear ?? Number.NaN) - year;
  if (!quarter) return dated(endOfBareYear(year, length, context, calendar));
  return Number.isNaN(yearsBack)
    ? {}
    : dated(endBefore(calendar, 12 * yearsBack + (calendar.months ?? 12) - 3 * quarter));
}
