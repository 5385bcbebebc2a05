import { type Market, splitReportType } from "../core/identifiers.ts";
import type { Line } from "./lines.ts";
import { fullDates } from "./tables/dates.ts";
import { headText } from "./tables/head-text.ts";

const COVER_PAGES = 3;
const CALENDAR_ENDS = { q1: "03-31", h2: "06-30", q3: "09-30", a4: "12-31" };
/** "For the fiscal year ended June 30, 2024", 截至二零二四年三月三十一日止年度. */
const PERIOD_ENDED = /(?:(?:year|period|months) ended|截至).{0,40}/i;

/** The statements' latest date, or else the one on the cover. Mainland issuers all keep the calendar year. */
export function findPeriodEnd(
  lines: Line[],
  printedEnd: string | undefined,
  market: Market,
  reportType: string,
): string | undefined {
  const { year, period } = splitReportType(reportType);
  if (market === "CN-A") return `${year}-${CALENDAR_ENDS[period]}`;
  const [cover] = lines
    .filter(({ page }) => page <= COVER_PAGES)
    .flatMap(({ text }) => PERIOD_ENDED.exec(text) ?? [])
    .flatMap((phrase) => fullDates(headText(phrase.replaceAll("\t", " "))))
    .filter((date) => Math.abs(Number(date.slice(0, 4)) - year) <= 1);
  if (!printedEnd || Math.abs(Number(printedEnd.slice(0, 4)) - year) > 1) return cover;
  // When this period's columns could not be dated, the latest date is a comparative's, and must not pass for its own.
  const isComparative =
    cover &&
    cover > printedEnd &&
    Number(printedEnd.slice(0, 4)) < year &&
    cover.startsWith(`${year}`) &&
    cover.slice(5, 7) === printedEnd.slice(5, 7);
  return isComparative ? cover : printedEnd;
}
