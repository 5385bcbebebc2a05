import { fold } from "../../core/fold.ts";
import type { Period } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { CHINESE_DATE, CHINESE_YEAR, closingMonth, ENGLISH_DATE, readDate, readNumeral } from "./dates.ts";
import type { Finding } from "./identity.ts";
import { commonest, flatten, frontPages, tally } from "./text.ts";

const PERIOD_ENDED = new RegExp(
  `(year|(?:three|six|nine|[369])[ -]months?)(?: period)? ended (?:on )?(${ENGLISH_DATE})|` +
    `截 ?至 ?(${CHINESE_DATE}) ?止 ?((?:財政|财政)?年度|[三六九369] ?[個个]月)`,
  "gi",
);
const PERIODS: [RegExp, Period, number][] = [
  [/year|年/i, "a4", 12],
  [/nine|九|9/i, "q3", 9],
  [/six|六|6/i, "h2", 6],
  [/three|三|3/i, "q1", 3],
];
/** A period named less often than this, against the commonest, is only mentioned in passing. */
const MIN_SHARE = 0.3;

const ANNOUNCEMENT =
  /contents? of this announcement|results? announcement|announcement of.{0,60} results|summary financial report|本公[告布].{0,3}内容|业绩.{0,3}公[告布]|财务摘要报告/;
const PERIODIC = /(?:annual|interim|quarterly|half[- ]year) report|年报|(?:年度|中期|季度)(?:业绩)?报告|results|业绩/;
const OTHER_DOCUMENT =
  /(?:governance|sustainability|esg|responsibility) report|(?:管治|发展|责任)报告|this circular|本通函|prospectus|招股/;
const MAX_COVER_CHARACTERS = 400;

/** Hong Kong reports state their period in every statement's heading, but label a split year in several ways. */
export function hongKongPeriod(pages: Page[], text: string): { reportType: Finding; partial: boolean } {
  const cover = fold(flatten(frontPages(pages, 1)));
  if (
    OTHER_DOCUMENT.test(cover.slice(0, MAX_COVER_CHARACTERS)) &&
    !/contents|目 ?录/.test(cover) &&
    !PERIODIC.test(cover)
  ) {
    return { reportType: { doubt: "is not a periodic report" }, partial: true };
  }
  return { reportType: reportType(pages, text), partial: ANNOUNCEMENT.test(cover) };
}

function reportType(pages: Page[], text: string): Finding {
  const stated = statedPeriod(text);
  if (!stated) return { doubt: "does not state the period that it covers" };
  const [end, period, months] = stated;
  if (period === "q1" && !/first quarter|第一季/i.test(text)) return { doubt: "does not say which quarter it covers" };
  const { year, month } = closingMonth(end, 12 - months);
  const titled = month === 12 ? year : (titleYear(pages) ?? year);
  if (titled === year) return { value: `${year}${period}` };
  return { doubt: `is titled ${titled} but belongs to the fiscal year that ends in ${year}` };
}

/** The latest period that the report keeps naming, and the longest where several end on that day. */
function statedPeriod(text: string): [Date, Period, number] | undefined {
  const mentions = [...text.matchAll(PERIOD_ENDED)].flatMap((match) => {
    const end = readDate(match[2] ?? match[3] ?? "");
    const kind = PERIODS.findIndex(([words]) => words.test(match[1] ?? match[4] ?? ""));
    return end ? [`${end.getTime()} ${kind}`] : [];
  });
  const counts = tally(mentions);
  const most = Math.max(...counts.values());
  const [latest] = [...counts]
    .filter(([, count]) => count >= MIN_SHARE * most)
    .map(([key]) => key.split(" ").map(Number) as [number, number])
    .sort((a, b) => b[0] - a[0] || a[1] - b[1]);
  const kind = latest && PERIODS[latest[1]];
  return kind && [new Date(latest[0]), kind[1], kind[2]];
}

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
