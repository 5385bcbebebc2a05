import { type ReportKey, splitReportType } from "../../core/identifiers.ts";
import { MONTHS_COVERED } from "../../core/periods.ts";
import type { Line, Span } from "../lines.ts";
import { pitchOf } from "./columns.ts";
import { findLengths, findMonthDays, findYears, isoDate, type MonthDay } from "./dates.ts";
import { type Finder, finder, headTokens, isHeaded, spread } from "./heads.ts";
import { findCurrencies } from "./units.ts";

/** Which of a table's columns hold the report's own period and the comparative one. */
export interface ChosenColumns {
  own: number;
  comparative?: number;
  currency?: string;
  /** The own column's date, when its head gives the day. */
  date?: string;
}

interface Column {
  at: number;
  span: Span;
  year: number;
  monthDay?: MonthDay;
  /** In years, for comparing dates. */
  time: number;
}

/** Retailers' quarters of 12 or 16 weeks and years of 53 put dates this far from the calendar's, in years. */
const SLACK = 0.1;

const EARLIER = /^(?:上[年期]|去年|期初|年初(?![至到]))/;
const CURRENT = /^(?:本[年期]|本?报告期|期末|年末|年初[至到])/;
const WHOLE = "合并数?|.{0,6}集团|(?:the )?group|consolidated|total|合计|总[计额]";
const PART =
  "[母本]?公司数?|本行|.{0,6}银行|(?:the |parent )?(?:company|bank)|(?:dis)?continu\\w+(?: operations)?|(?:持续|已?终止)经营(?:业务)?";
/** The group beside its parent company, or the total beside continuing and discontinued operations. */
const findScopes = finder(
  new RegExp(`(?:^|(?<=[\\d日度年]))(?:(${WHOLE})|${PART})(?:$|(?=\\d)|(?<=[a-z])(?=\\W*[^ -~]+$))`),
  (match) => (match[1] ? "whole" : "part"),
);
const PREFERRED =
  /restated|as adjusted|重[述列]|调整后|^total$|^合计$|^总[计额]$|^consolidated$|(?<!\d)1月1日[至到-]|年初[至到]/;
const NOT_A_PERIOD = /^%|%\)?$|^percent|^change|^变[动化]|^增减|pro ?forma/;

/** Years as printed, or worked out from the CAS forms' "期末余额" and "上期发生额". */
function yearFinder(key: ReportKey, instant: boolean): Finder<{ year: number; monthDay?: MonthDay }> {
  const { year, period } = splitReportType(key.reportType);
  const end = { month: MONTHS_COVERED[period] };
  return (text) => {
    const years = findYears(text).map((found) => ({ ...found, value: { year: found.value } }));
    if (years.length > 0 || text.length > 16) return years;
    const place = { from: 0, to: text.length };
    if (EARLIER.test(text)) return [{ ...place, value: { year: year - 1, monthDay: instant ? { month: 12 } : end } }];
    return CURRENT.test(text) ? [{ ...place, value: { year, monthDay: end } }] : [];
  };
}

/** Whether these lines head the columns anew, as opposed to a running head that has a year in it. */
export function namesPeriods(header: Line[], spans: Span[], key: ReportKey): boolean {
  const find = yearFinder(key, true);
  return header.some((line) => headTokens([line], spans, find).length >= 2);
}

function datedColumns(header: Line[], spans: Span[], key: ReportKey, instant: boolean): Column[] {
  const tokens = headTokens(header, spans, yearFinder(key, instant));
  if (tokens.length < Math.min(2, spans.length)) return [];
  const monthDays = spread(headTokens(header, spans, findMonthDays), spans);
  return spread(tokens, spans).flatMap((found, at) => {
    const span = spans[at] as Span;
    if (!found || isHeaded(header, span, NOT_A_PERIOD)) return [];
    const monthDay = found.monthDay ?? monthDays[at];
    const time = found.year + ((monthDay?.month ?? 12) - 1) / 12 + (monthDay?.day ?? 30) / 366;
    return [{ at, span, year: found.year, monthDay, time }];
  });
}

/** The one column of a date: the restated beside the previously reported, the total beside its parts, the year to date beside its last quarter. */
function single(columns: Column[], header: Line[], pitch: number): Column | undefined {
  if (columns.length < 2) return columns[0];
  // A head that is centred over two columns may touch neither.
  const headed = [0, pitch / 2].map((reach) =>
    columns.filter(({ span }) => isHeaded(header, { left: span.left - reach, right: span.right + reach }, PREFERRED)),
  );
  return headed.find(({ length }) => length === 1)?.[0];
}

/** The columns to read, or why none can be trusted. `instant` is true of a balance sheet. */
export function chooseColumns(header: Line[], spans: Span[], key: ReportKey, instant: boolean): ChosenColumns | string {
  const { year, period } = splitReportType(key.reportType);
  const months = MONTHS_COVERED[period];
  const says = <T>(find: Finder<T>, fewest: number): (T | undefined)[] => {
    const tokens = headTokens(header, spans, find);
    return tokens.length >= fewest ? spread(tokens, spans) : [];
  };
  let columns = datedColumns(header, spans, key, instant);
  if (columns.length === 0) return "its columns' periods could not be read";

  const latest = Math.max(...columns.map(({ time }) => time));
  const scopes = says(findScopes, 2);
  const lengths = instant ? [] : says(findLengths, 1);
  columns = columns.filter(({ at }) => scopes[at] !== "part" && (!lengths[at] || lengths[at] === months));
  if (!columns.some(({ time }) => time === latest))
    return `it has no column for the ${months} months that this report covers`;

  // A convenience translation has fewer columns than the currency of the accounts.
  const currencies = says(findCurrencies, Math.min(2, spans.length));
  const uses = (currency?: string): number => columns.filter(({ at }) => currencies[at] === currency).length;
  const currency = columns.map(({ at }) => currencies[at]).reduce((a, b) => (uses(b) > uses(a) ? b : a));
  columns = columns.filter(({ at }) => currencies[at] === currency);

  const own = single(
    columns.filter(({ time }) => time === latest),
    header,
    pitchOf(spans),
  );
  if (!own) return "several of its columns have the same period";
  // Elsewhere a fiscal year's label may be the year before or after its last day's.
  const inPeriod =
    key.market === "CN-A"
      ? own.year === year && (!instant || (own.monthDay?.month ?? months) === months)
      : Math.abs(own.year - year) <= 1;
  if (!inPeriod) return `its latest column, of ${own.year}, is not the period of a ${key.reportType} report`;

  const back = instant && own.monthDay ? months / 12 : 1;
  const earlier = columns.filter(({ time }) => Math.abs(latest - back - time) <= SLACK);
  // The year's last day wins over the next morning's opening balance.
  const first = Math.min(...earlier.map(({ time }) => time));
  const comparative = single(
    earlier.filter(({ time }) => time === first),
    header,
    pitchOf(spans),
  );
  return { own: own.at, comparative: comparative?.at, currency, date: own.monthDay && isoDate(own.year, own.monthDay) };
}
