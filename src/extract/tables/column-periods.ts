import type { Calendar } from "./calendar.ts";
import { findLengths, findMonthDays, findYears, isoDate } from "./dates.ts";
import { type Context, only, type Period, periodOf, valuesOf } from "./head-period.ts";
import {
  BALANCE,
  BALANCE_SUBJECT,
  COMPARISON,
  DATES_TABLE,
  FLOW,
  FLOW_SUBJECT,
  GIVES_LENGTH,
} from "./period-wording.ts";

/** "2023年度", "2023年1-6月". */
const YEAR_ALONE = /^(\d{4})年(?:半?年?度|[\d至-]+月)?$/;
const IS_RELATIVE = /[本上][期年]|[期年][末初]/;

/** The nearest text that says a thing decides it. */
function contextOf(texts: string[]): Context {
  const first = <T>(find: (text: string) => { value: T }[]): T[] =>
    texts.map((text) => valuesOf(find(text))).find(({ length }) => length > 0) ?? [];
  const telling = texts.find((text) => BALANCE.test(text) || FLOW.test(text)) ?? "";
  const subject = texts.join(" ");
  const bySubject = !telling && FLOW_SUBJECT.test(subject) && !BALANCE_SUBJECT.test(subject) ? "flow" : undefined;
  const kind = BALANCE.test(telling) === FLOW.test(telling) ? bySubject : BALANCE.test(telling) ? "balance" : "flow";
  return {
    monthDays: first((text) => (DATES_TABLE.test(text) ? findMonthDays(text) : [])).filter(({ day }) => day),
    years: first(findYears),
    lengths: kind === "balance" ? [] : first((text) => (GIVES_LENGTH.test(text) ? findLengths(text) : [])),
    kind,
  };
}

/**
 * Each column's period. `heads` and `around` are folded, and `around` is nearest first. `hasDatedRows` is true of a
 * table whose rows name periods of their own, which its title then does not give to the columns.
 */
export function readPeriods(
  heads: string[][],
  around: string[],
  hasDatedRows: boolean,
  calendar: Calendar,
  isMainland: boolean,
): Period[] {
  const context = contextOf(around);
  // Beside columns that print their years, one that prints none is a total or the like.
  const hasYears = heads.some((parts) => parts.some((part) => findYears(part).length > 0));
  const periods = heads.map((parts) =>
    periodOf(parts, hasYears ? { ...context, years: [] } : context, calendar, isMainland),
  );
  const texts = heads.map((parts) => parts.join(""));
  // Under "2023年度" in the report for 2024, 年初 and 本年 are not the report's own year.
  const namedYears = [...heads.flat(), ...around].flatMap((text) => YEAR_ALONE.exec(text)?.[1] ?? []).map(Number);
  if (namedYears.length > 0 && !namedYears.includes(calendar.fiscalYear ?? 0)) {
    for (const [at, text] of texts.entries()) if (IS_RELATIVE.test(text) && !/\d{4}/.test(text)) periods[at] = {};
  }
  // A period that has both a predecessor's and a successor's column is split between them, and is neither's.
  const endsOf = (pattern: RegExp): (string | undefined)[] =>
    periods.flatMap(({ periodEnd, months }, at) => (months && pattern.test(texts[at] ?? "") ? [periodEnd] : []));
  const splitEnds = endsOf(/successor/).filter((end) => endsOf(/predecessor/).includes(end));
  for (const [at, { periodEnd }] of periods.entries()) {
    if (splitEnds.includes(periodEnd) && /cessor/.test(texts[at] ?? "")) periods[at] = {};
  }
  // A third-quarter report sets the quarter (本报告期 or 本期) beside the year so far, each with its own 上年同期.
  if (calendar.months === 9 && texts.some((text) => /年初[至到]/.test(text))) {
    let months = 9;
    for (const [at, text] of texts.entries()) {
      if (/年初[至到]/.test(text)) months = 9;
      else if (/^本(?:报告)?期(?!末)/.test(text)) months = 3;
      const period = periods[at] as Period;
      if (period.months && !/\d{4}/.test(text)) period.months = months;
    }
  }
  const saysNothing = texts.every(
    (text) => !IS_RELATIVE.test(text) && !/\d{4}|quarter|季度/.test(text) && findMonthDays(text).length === 0,
  );
  const [year, monthDay] = [only(context.years), only(context.monthDays)];
  if (!saysNothing || hasDatedRows || !year || !monthDay || context.lengths.length > 1 || context.lengths[0] === -1)
    return periods;
  const months = context.lengths[0] || undefined;
  const periodEnd = isoDate(year, monthDay);
  return texts.map((text) =>
    COMPARISON.test(text) || !periodEnd || (context.kind === "flow" && !months)
      ? {}
      : months
        ? { periodEnd, months }
        : { periodEnd },
  );
}
