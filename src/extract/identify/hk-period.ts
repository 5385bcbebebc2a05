import { differenceInDays } from "date-fns/differenceInDays";
import type { Period } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { CHINESE_DATE, CHINESE_YEAR, closingMonth, ENGLISH_DATE, readDate, readNumeral, toIsoDate } from "./dates.ts";
import type { Description } from "./identity.ts";
import { commonest, flatten, frontPages, tally } from "./text.ts";

interface StatedPeriod {
  end: Date;
  months: number;
}

const NUMBER_WORDS =
  "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen".split(
    " ",
  );
/** "year ended 31 March 2025", "eighteen months ended 30 June 2024" */
const ENGLISH_PERIOD = new RegExp(
  `(?:year|\\b(${NUMBER_WORDS.join("|")}|\\d\\d?)[ -]months?)(?: period)? ended (?:on )?(${ENGLISH_DATE})`,
  "gi",
);
/** 截至二零二五年三月三十一日止年度, 截至2025年6月30日止六個月 */
const CHINESE_PERIOD = new RegExp(
  `截 ?至 ?(${CHINESE_DATE}) ?止 ?(?:(?:財政|财政)?年 ?度|([\\d一二三四五六七八九十]{1,2}) ?[個个] ?月)`,
  "g",
);
/** "for the period from 1 January 2023 to 30 June 2024", 2023年1月1日至2024年6月30日止期間 */
const SPAN = new RegExp(
  `for the (?:financial )?period from (${ENGLISH_DATE}) to (${ENGLISH_DATE})|(${CHINESE_DATE}) ?起?至 ?(${CHINESE_DATE}) ?止期[間间]`,
  "gi",
);
const PERIODS: Record<number, Period> = { 3: "q1", 6: "h2", 9: "q3", 12: "a4" };
const COVER_CHARACTERS = 200;
const DAYS_PER_MONTH = 30.4;
/** A period named less often than this, against the commonest, is only mentioned in passing. */
const MIN_SHARE = 0.3;

/** Hong Kong reports state their period in every statement's heading, but label a split year in several ways. */
export function hongKongPeriod(pages: Page[], text: string, title = ""): Description {
  const inTitle = statedPeriod(title);
  // Three months in a title may be the last of six or nine, which the text then names.
  const stated = inTitle && inTitle.months !== 3 ? inTitle : statedPeriod(text);
  if (!stated) return { periodDoubt: "does not state the period that it covers" };
  const { end, months } = stated;
  const periodEnd = toIsoDate(end);
  const period = PERIODS[months];
  const cover = flatten(frontPages(pages, 1)).slice(0, COVER_CHARACTERS);
  const isAnnual = /annual report|(?<!半)年 ?[報报]/i.test(cover) && !/interim|quarter|中期|季/i.test(cover);
  // After a change of year end, the annual report covers more or fewer than twelve months.
  if (!period || (isAnnual && period !== "a4")) {
    const reportType = `${closingMonth(end).year}a4`;
    return { edition: "transition", reportType, periodEnd, title: `Report for the ${months} Months to ${periodEnd}` };
  }
  if (period === "q1" && !isFirstQuarter(text)) return { periodDoubt: "does not say which quarter it covers" };
  const { year, month } = closingMonth(end, 12 - months);
  const titled = month === 12 ? year : (titleYear(pages) ?? year);
  if (titled === year) return { reportType: `${year}${period}`, periodEnd };
  return { periodDoubt: `is titled ${titled} but belongs to the fiscal year that ends in ${year}` };
}

function isFirstQuarter(text: string): boolean {
  const mentions = (words: RegExp): number => text.match(words)?.length ?? 0;
  return (
    mentions(/first quarter|第一季/gi) >
    Math.max(mentions(/second quarter|第二季/gi), mentions(/third quarter|第三季/gi))
  );
}

function mentionedPeriods(text: string): Partial<StatedPeriod>[] {
  const monthsOf = (count = "12"): number => NUMBER_WORDS.indexOf(count.toLowerCase()) + 1 || readNumeral(count);
  const spans = Array.from(text.matchAll(SPAN), (match) => {
    const [start, end] = match.slice(1).filter(Boolean).map(readDate);
    return { end, months: start && end && Math.round(differenceInDays(end, start) / DAYS_PER_MONTH) };
  });
  return [
    ...Array.from(text.matchAll(ENGLISH_PERIOD), ([, count, date = ""]) => ({
      end: readDate(date),
      months: monthsOf(count),
    })),
    ...Array.from(text.matchAll(CHINESE_PERIOD), ([, date = "", count]) => ({
      end: readDate(date),
      months: monthsOf(count),
    })),
    ...spans,
  ];
}

/** The latest period that the text keeps naming, and the longest where several end on that day. */
function statedPeriod(text: string): StatedPeriod | undefined {
  const counts = tally(
    mentionedPeriods(text).flatMap(({ end, months }) => (end && months ? `${end.getTime()} ${months}` : [])),
  );
  const most = Math.max(...counts.values());
  const [latest] = [...counts]
    .filter(([, count]) => count >= MIN_SHARE * most)
    .map(([key]) => key.split(" ").map(Number) as [number, number])
    .sort((a, b) => b[0] - a[0] || b[1] - a[1]);
  return latest && { end: new Date(latest[0]), months: latest[1] };
}

/** 2024, 2024/25, 二零二四╱二五 */
const YEARS = `(${CHINESE_YEAR})(?:年? ?[/╱／–至-] ?((?:${CHINESE_YEAR})|[\\d零一二三四五六七八九]{2}))?`;
const TITLE = "(?:(?:annual|interim|quarterly) report|年 ?[報报]|(?:年度|中期|季度)[報报]告)";
const TITLES = [new RegExp(`${TITLE} ?${YEARS}`, "gi"), new RegExp(`${YEARS} ?(?:年度?)? ?${TITLE}`, "gi")];
const TITLE_PAGES = 12;

/** The year in the cover's and the running heads' title. "2020/21" is 2021. */
function titleYear(pages: Page[]): number | undefined {
  const text = flatten(frontPages(pages, TITLE_PAGES));
  const years = TITLES.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), ([, first = "", second]) => {
      const year = readNumeral(first.replace(/(\d) \d.*/, "$1"));
      return second && readNumeral(second) % 100 === (year + 1) % 100 ? year + 1 : year;
    }),
  );
  return commonest(years.filter((year) => year >= 1990 && year < 2100));
}
