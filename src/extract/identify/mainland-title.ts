import { fold } from "../../core/fold.ts";
import type { Period } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { CHINESE_YEAR, readNumeral } from "./dates.ts";
import type { Finding } from "./identity.ts";
import { flatten, frontPages } from "./text.ts";

const PERIOD_WORDS: Record<Period, string> = {
  h2: "半年度?|中期|semi-?annual|interim|half-?year(?:ly)?",
  q1: "第?[一1]季度?|firstquarter(?:ly)?",
  q3: "第?[三3]季度?|thirdquarter(?:ly)?",
  a4: "年度?|annual",
};
const PERIOD = Object.values(PERIOD_WORDS).join("|");
const REPORT = "(?:报告?|report)";
const TITLES = [
  new RegExp(`(?<year>${CHINESE_YEAR})年?(?<period>${PERIOD})${REPORT}`),
  new RegExp(`(?<period>${PERIOD})${REPORT}(?:of|for)?(?<year>20\\d\\d)`),
];
const SHORT_EDITION = /(?:报告?|report\d*)\(?(?:摘要|正文|英文|简版|summary|abstract)/;
/** Notices and opinions carry the report's title inside their own. */
const ABOUT_A_REPORT =
  /关于.{0,60}(?:公告|回复|意见|说明|通知|函)|业绩(?:快报|预告)|(?:审计|评价|责任|发展|治理|esg\)?)报告/;
const BODY_START = /本公司|本行|重要|。/;
const TITLE_CHARACTERS = 120;

/** The period in an A-share report's title. Every mainland fiscal year is the calendar year. */
export function mainlandTitle(pages: Page[]): { reportType: Finding; partial: boolean } {
  const heads = frontPages(pages, 4).map((page) => fold(flatten([page])).replaceAll(" ", ""));
  const cover = heads[0]?.slice(0, TITLE_CHARACTERS).split(BODY_START)[0] ?? "";
  if (ABOUT_A_REPORT.test(cover)) {
    return { reportType: { doubt: "is a notice or an opinion, not a periodic report" }, partial: true };
  }
  const title = heads
    .flatMap((head) => TITLES.map((pattern) => pattern.exec(head.slice(0, 2 * TITLE_CHARACTERS))?.groups ?? {}))
    .find(({ year = "" }) => readNumeral(year) >= 1990 && readNumeral(year) < 2100);
  const partial = SHORT_EDITION.test(cover);
  if (!title) return { reportType: { doubt: "has no title with a year and a period" }, partial };
  const [period] =
    Object.entries(PERIOD_WORDS).find(([, words]) => new RegExp(`^(?:${words})$`).test(title.period ?? "")) ?? [];
  return { reportType: { value: `${readNumeral(title.year ?? "")}${period}` }, partial };
}
