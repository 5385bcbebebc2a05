import { addMonths } from "date-fns/addMonths";
import { differenceInDays } from "date-fns/differenceInDays";
import { format } from "date-fns/format";
import { isValid } from "date-fns/isValid";
import { parse } from "date-fns/parse";
import { parseISO } from "date-fns/parseISO";
import type { DocumentKind } from "../core/document.ts";
import type { Period } from "../core/identifiers.ts";
import { withDigitYears } from "./cninfo-titles.ts";
import type { PeriodicFiling } from "./source.ts";

export interface Notice {
  title: string;
  publishedOn: string;
}

/** "ANNUAL REPORT 2024", "2024年年報" */
const REPORT_NAME = /(annual|interim|half[- ]?year(ly)?|semi-?annual).{0,30}report|[年期]度?報|中報/i;
/** "Supplemental Announcement to the Annual Report", "Notification Letter and Request Form" */
const OTHER_DOCUMENT =
  /supplement|clarif|announcement|notif|notice|letter|circular|request form|reply|corrigend|errat|addend|summary|delay|20-F|補充|澄清|公告|通知|信函|摘要/i;
/** "Environmental, Social and Governance Report 2024" */
const SIDE_REPORT = /environmental|sustainab|\bESG\b|responsibility|環境/i;

/** The search is by category, so an odd title is still the report unless it names another kind of document. */
export function isFullReport(title: string): boolean {
  return !OTHER_DOCUMENT.test(title) && (REPORT_NAME.test(title) || !SIDE_REPORT.test(title));
}

/** "Announcements and Notices - [Final Results / Dividend or Distribution]" */
const RESULTS_CATEGORY = /\b(Final|Interim|Quarterly) Results\b/;
/** These are filed under the category of the results that they are about. */
const ABOUT_RESULTS = /supplement|clarif|corrigend|delay/i;

/** The kind of a document that is not a report's full text, from the categories that HKEXnews lists it under. */
export function kindOfNotice(title: string, categories: string): DocumentKind {
  if (/summary (financial|interim) report/i.test(title)) return "summary";
  if (RESULTS_CATEGORY.test(categories) && !ABOUT_RESULTS.test(title)) return "earnings_release";
  return categories.includes("Announcements and Notices") ? "announcement" : "other";
}

/** The date in "... for the year ended 31 March 2025". */
function endedOn(title: string): string | undefined {
  const words = /ended (?:on )?(\w+ \w+ \d{4})/i.exec(
    title.replace(/(?<=\d)(st|nd|rd|th)\b|,/gi, "").replace(/\s+/g, " "),
  );
  const date = ["d MMMM yyyy", "MMMM d yyyy"].map((pattern) => parse(words?.[1] ?? "", pattern, 0)).find(isValid);
  return date && format(date, "yyyy-MM-dd");
}

const MAX_DAYS_AFTER_RESULTS = 150;

/** A report's title has no dates, but the title of the results announcement just before it usually has. */
function periodEndOf(report: Notice, results: Notice[]): string | undefined {
  const before = results.filter(({ publishedOn }) => {
    const days = differenceInDays(parseISO(report.publishedOn), parseISO(publishedOn));
    return days >= 0 && days <= MAX_DAYS_AFTER_RESULTS;
  });
  const [only, other] = new Set(before.flatMap(({ title }) => endedOn(title) ?? []));
  return endedOn(report.title) ?? (other ? undefined : only);
}

/** "2025/26" and "2025-2026" are the year that ends in 2026. */
function titleYear(title: string): { year: number; isSpan: boolean } | undefined {
  const match = /(?<!\d)((?:19|20)\d\d)(?:\s*[/\-–至]\s*(\d{4}|\d\d)(?!\d))?/.exec(
    withDigitYears(title.normalize("NFKC")),
  );
  if (!match) return undefined;
  const first = Number(match[1]);
  const isSpan = Number(match[2]) % 100 === (first + 1) % 100;
  return { year: isSpan ? first + 1 : first, isSpan };
}

type FiscalPeriod = Pick<PeriodicFiling, "reportType" | "certainty" | "periodEnd">;

export function annualPeriod(report: Notice, results: Notice[]): FiscalPeriod {
  const year = titleYear(report.title)?.year;
  const periodEnd = periodEndOf(report, results);
  const endYear = periodEnd && Number(periodEnd.slice(0, 4));
  // A late or revised report may follow the results of another year.
  if (year)
    return { reportType: `${year}a4`, certainty: "stated", periodEnd: endYear === year ? periodEnd : undefined };
  if (endYear) return { reportType: `${endYear}a4`, certainty: "likely", periodEnd };
  return { reportType: `${addMonths(parseISO(report.publishedOn), -4).getFullYear()}a4`, certainty: "unsure" };
}

/** A part of a year belongs to the fiscal year that ends `monthsLeft` later: April to September 2025 is 2026h2. */
function partOfYear(period: Period, monthsLeft: number, report: Notice, periodEnd?: string): FiscalPeriod {
  const titled = titleYear(report.title);
  if (periodEnd) {
    const year = addMonths(parseISO(periodEnd), monthsLeft).getFullYear();
    const fitsTitle = !titled || titled.year === year || (!titled.isSpan && periodEnd.startsWith(String(titled.year)));
    if (fitsTitle) return { reportType: `${year}${period}`, certainty: "stated", periodEnd };
  }
  if (titled?.isSpan) return { reportType: `${titled.year}${period}`, certainty: "stated" };
  // Such reports are due within three months, so a half-year report from July to September is of a calendar year.
  const dueYear = addMonths(parseISO(report.publishedOn), monthsLeft - 3).getFullYear();
  const isLikely = titled?.year === dueYear;
  const year = titled && titled.year < dueYear - 1 ? titled.year : dueYear;
  return { reportType: `${year}${period}`, certainty: isLikely ? "likely" : "unsure" };
}

export function interimPeriod(report: Notice, results: Notice[]): FiscalPeriod {
  return partOfYear("h2", 6, report, periodEndOf(report, results));
}

/** Mostly GEM's issuers publish these. One whose title names neither quarter has no report type. */
export function quarterlyPeriod(report: Notice, results: Notice[]): FiscalPeriod | undefined {
  const periodEnd = periodEndOf(report, results);
  if (/\b(third|3rd|q3|nine months)\b/i.test(report.title)) return partOfYear("q3", 3, report, periodEnd);
  return /\b(first|1st|q1)\b/i.test(report.title) ? partOfYear("q1", 9, report, periodEnd) : undefined;
}
