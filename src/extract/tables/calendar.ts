import { splitReportType } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { MONTHS_COVERED } from "../../core/periods.ts";
import { findYears, fullDates } from "./dates.ts";
import { headText } from "./head-text.ts";

/** What turns "2024", "本期" or "Second Quarter" into a date. */
export interface Calendar {
  /** The last day of the document's own period, and how many months of its fiscal year have then passed. */
  end?: string;
  months?: number;
  /** The number that heads give the fiscal year, which may be that of its first day or of its last. */
  fiscalYear?: number;
  /** Dates that heads print in full. A year of 52 or 53 weeks ends on another day each time. */
  printed: string[];
  /** Dates that follow the word "ended" anywhere in the text. */
  yearEnds: string[];
}

const DAY = 86_400_000;
const MAX_DATES = 500;
const COVER_PAGES = 3;
export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY;
export const monthEnd = (year: number, month: number): string =>
  new Date(Date.UTC(year, month, 0)).toISOString().slice(0, 10);

/** The end of the period that ended some months before the document's own, when it is certain. */
export function endBefore({ end, printed, yearEnds }: Calendar, months: number): string | undefined {
  if (!end || months < 0) return undefined;
  if (months === 0) return end;
  const [year, month, day] = end.split("-").map(Number) as [number, number, number];
  const isMonthEnd = monthEnd(year, month) === end;
  const near = isMonthEnd
    ? monthEnd(year, month - months)
    : new Date(Date.UTC(year, month - 1 - months, day)).toISOString().slice(0, 10);
  if (printed.includes(near) || yearEnds.includes(near)) return near;
  const ended = yearEnds.find((date) => Math.abs(daysBetween(date, near)) <= 7);
  if (ended) return ended;
  // The first of a month is mostly an opening balance's date.
  const found = printed.find((date) => Math.abs(daysBetween(date, near)) <= 7 && !(isMonthEnd && date.endsWith("-01")));
  return found ?? (isMonthEnd ? near : undefined);
}

function mostCommon<T>(values: T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** "the fiscal years ended February 2, 2025, January 28, 2024 and January 29, 2023". */
const ENDED_ON = /[Ee]nded(?: on)?(?:,?\s(?:and\s)?[A-Z][a-z]{2,8}\.?\s\d{1,2},\s\d{4}){1,4}/g;

function findYearEnds(pages: Page[]): string[] {
  const phrases = new Set(pages.flatMap(({ text }) => text.match(ENDED_ON) ?? []));
  return [...new Set([...phrases].flatMap((phrase) => fullDates(headText(phrase.replace(/\s/g, " ")))))].slice(
    0,
    MAX_DATES,
  );
}

/** `tables` holds each table's folded heads, and `captions` what stands above them. */
export function readCalendar(
  pages: Page[],
  key: { market: string; reportType?: string },
  tables: string[][],
  captions: string[],
): Calendar {
  const own = key.reportType ? splitReportType(key.reportType) : undefined;
  const months = own && MONTHS_COVERED[own.period];
  if (own && months && key.market === "CN-A")
    return { end: monthEnd(own.year, months), months, fiscalYear: own.year, printed: [], yearEnds: [] };
  const datesByTable = tables.map((heads) => heads.flatMap(fullDates));
  const inCaptions = captions.flatMap(fullDates);
  const printed = [...new Set([...datesByTable.flat(), ...inCaptions])].slice(0, MAX_DATES);
  if (!own) return { printed, yearEnds: [] };
  const isNear = (year: number): boolean => Math.abs(year - own.year) <= 1;
  const isOwn = (date: string): boolean => isNear(Number(date.slice(0, 4)));
  const onCover = pages
    .slice(0, COVER_PAGES)
    .flatMap(({ text }) => /(?:fiscal year|quarterly period) ended:?\s.{0,40}/i.exec(text) ?? [])
    .flatMap((phrase) => fullDates(headText(phrase.replace(/\s+/g, " "))));
  const latest = [...datesByTable, ...captions.map(fullDates)].flatMap((dates) => dates.toSorted().at(-1) ?? []);
  const end = onCover.find(isOwn) ?? mostCommon(latest.filter(isOwn));
  const bareYears = tables.flatMap((heads, at) => {
    const years = new Set(heads.flatMap((head) => findYears(head).map(({ value }) => value)));
    return datesByTable[at]?.length === 0 && years.size >= 2 ? [Math.max(...years)] : [];
  });
  const endYear = Number(end?.slice(0, 4));
  const fiscalYear = mostCommon(bareYears.filter((year) => Math.abs(year - endYear) <= 1));
  // Only a year that ends in its first months is named after the year before, and only an unfinished one after the next.
  const isPossible =
    fiscalYear === endYear ||
    (fiscalYear === endYear - 1 ? Number(end?.slice(5, 7)) <= 3 && key.market === "US" : months !== 12);
  return {
    end,
    months,
    printed,
    yearEnds: key.market === "US" ? findYearEnds(pages) : [],
    fiscalYear: fiscalYear && isPossible ? fiscalYear : endYear || undefined,
  };
}
