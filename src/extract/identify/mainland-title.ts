import { fold } from "../../core/fold.ts";
import type { Period } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { CHINESE_YEAR, readNumeral } from "./dates.ts";
import type { Description } from "./identity.ts";
import { frontPages, joinLines } from "./text.ts";

/** The half year comes before the year, whose name it contains. */
const PERIOD_WORDS: Record<Period, string> = {
  h2: "半年度?|中期|semi-?annual|interim|half-?year(?:ly)?",
  q1: "第?[一1]季度?|firstquarter(?:ly)?",
  q3: "[第前]?[三3]季度?|thirdquarter(?:ly)?",
  a4: "年度?|annual",
};
const PERIOD = Object.values(PERIOD_WORDS).join("|");
/** A title that is quoted, or runs on into other words, is only being talked about: 《2024年年度报告》的议案. */
const REPORT = "(?:报告(?![》的及和])|报(?![告》的及和])|report)";
const REPORT_TITLES = [
  new RegExp(`(?<year>${CHINESE_YEAR})年?(?<period>${PERIOD})${REPORT}`), // 2024年年度报告
  new RegExp(`(?<period>${PERIOD})${REPORT}(?:of|for)?(?<year>20\\d\\d)`), // Annual Report 2024
];
/** 2024年度业绩快报 */
const FLASH_TITLE = new RegExp(`(?<year>${CHINESE_YEAR})年?(?<period>${PERIOD})业绩快报`);
/** 年度报告摘要. A quarterly's 正文 is its short form too. */
const SUMMARY = /(?:报告?|report\d*)\(?(?:摘要|正文|简版|summary|abstract)/;
/** 年度报告(更正后), 年度报告(修订版) */
const CORRECTED = /报告?(?:全文)?[(_-]?(?:第.次)?(?:更正(?!前)|更新(?!前)|修订|修正)/;
/** 关于2024年年度报告的更正公告, 2024年度业绩预告, 第五届董事会第二次会议决议公告 */
const ANNOUNCEMENT = /关于.{0,80}(?:公告|通知)|公告(?!编号)|业绩预告|announcement(?!no)/;
/** 2024年度审计报告, 关于年报问询函的回复, 股东大会会议资料, 招股说明书 */
const OTHER_DOCUMENT =
  /关于.{0,60}(?:回复|意见|说明|函|报告)|(?:审计|评价|责任|发展|治理|述职|工作|跟踪|评级|esg\)?)报告|会议[资材]料|说明[书会]|意见书|章程|制度|记录表/;

/** The sentence in which the board vouches for the text. It stands just below the title, or now and then above it. */
const GUARANTEE = /本(?:公司|行)[^。]{0,40}保\s*证[^。]*。?/;
/** A sentence, or the first heading: 重要内容提示, 一、概述, 目录. */
const BODY_LINE = /[。，；]|^重要|^[一1][、.]|^目\s*录|^第.[节章]/;
const NOT_TITLE_LINES = [
  /(?:代码|简称|编号|日期|时间|交易所)\s*[：:]/, // 证券代码：609999
  /^\D*有限公司$/, // 虚构港口股份有限公司
  /^[\d\s年月日/-]{0,3}$|^[\d\s]+[年/][\d\s月日]+$/, // 2025 年 4 月, 1 / 240
];
const MAX_TITLE_LINES = 8;
const TITLE_PAGES = 4;
const HEAD_CHARACTERS = 240;

const squeeze = (text: string): string => fold(text).replace(/\s/g, "");

/** The lines of the first page that stand above its text, without the running head that repeats them. */
function printedTitle(page: Page | undefined): string {
  const [above = "", below = ""] = (page?.text ?? "").split(GUARANTEE);
  const titleIn = (text: string): string[] => {
    const lines = text.split("\n").slice(0, MAX_TITLE_LINES);
    const body = lines.findIndex((line) => BODY_LINE.test(line));
    return lines
      .slice(0, body < 0 ? undefined : body)
      .filter((line) => !NOT_TITLE_LINES.some((pattern) => pattern.test(line)))
      .map((line) => line.replace(/^(?!.*关于)\D*有限公司\s*/, ""));
  };
  const lines = [above, below].map(titleIn).find((found) => found.length > 0) ?? [];
  const repeats = (line: string, later: string): boolean =>
    squeeze(later).startsWith(squeeze(line).replace(/全文$/, ""));
  return joinLines(lines.filter((line, at) => !lines.slice(at + 1).some((later) => repeats(line, later))));
}

/** Every mainland fiscal year is the calendar year, so the title's year is the report's. */
function periodOf(texts: string[], patterns: RegExp[]): string | undefined {
  const title = texts
    .flatMap((text) => patterns.map((pattern) => pattern.exec(text)?.groups ?? {}))
    .find(({ year = "" }) => readNumeral(year) >= 1990 && readNumeral(year) < 2100);
  const named = ([, words]: [string, string]): boolean => new RegExp(`^(?:${words})$`).test(title?.period ?? "");
  return title && `${readNumeral(title.year ?? "")}${Object.entries(PERIOD_WORDS).find(named)?.[0]}`;
}

/** The kind and period in a title. `heads` are the tops of the first pages, for a cover that is mostly a picture. */
export function describeMainlandTitle(title: string, heads: string[] = []): Description {
  const words = squeeze(title);
  if (/业绩快报/.test(words) && !/关于|[更修]正/.test(words)) {
    return { kind: "earnings_release", reportType: periodOf([words], [FLASH_TITLE]) };
  }
  if (ANNOUNCEMENT.test(words)) return { kind: "announcement" };
  if (OTHER_DOCUMENT.test(words)) return { kind: "other" };
  const reportType = periodOf([words, ...heads], REPORT_TITLES);
  if (SUMMARY.test(words)) return { kind: "summary", reportType };
  if (!reportType) return {};
  const edition = /英文/.test(words) ? "partial" : CORRECTED.test(words) ? "corrected" : "full";
  return { kind: "periodic_report", edition, reportType };
}

/** What an A-share document's title says it is. */
export function describeMainland(pages: Page[]): Description {
  const front = frontPages(pages, TITLE_PAGES);
  const title = printedTitle(front[0]);
  // A report that is named in a sentence is only being mentioned.
  const headOf = ({ text }: Page): string =>
    squeeze(
      text
        .split("\n")
        .filter((line) => !/[。，；]/.test(line))
        .join(""),
    ).slice(0, HEAD_CHARACTERS);
  const description = describeMainlandTitle(title, front.map(headOf));
  // Behind a cover that is a picture, the first lines are not the report's title.
  const isOwnTitle = description.kind !== "periodic_report" || /报|report/i.test(title);
  return { ...description, title: (isOwnTitle && title) || undefined };
}
