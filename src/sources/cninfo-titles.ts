import type { Period } from "../core/identifiers.ts";

const NUMERALS = "〇一二三四五六七八九";

/** Writes 二零二五 as 2025. */
export function withDigitYears(title: string): string {
  return title.replace(/[二一][零〇○九][零〇○一二三四五六七八九]{2}/g, (year) =>
    [...year].map((numeral) => Math.max(0, NUMERALS.indexOf(numeral))).join(""),
  );
}

// The half year comes before the year, whose name it contains.
const PERIOD_TITLES: [Period, RegExp][] = [
  ["h2", /(半年度?|中期)报告?/],
  ["q1", /第?[一1]季度?(季度)?报告?/],
  ["q3", /第?[三3]季度?(季度)?报告?/],
  ["a4", /年度?报告?/],
];

/** All that may follow a report's name in the title of its full text. Anything else makes it a different document. */
const FULL_TEXT_ENDING =
  /^(全文|及正文|及附录|A股|中文版?|(以此为准)|(第?[一二三\d]次)?(更新|更正|修订|修正|补充|调整)[后版稿]{0,2}|\d{4}年\d+月(\d+日)?|[()[\]【】\-_—.,:])*$/;
const OTHER_DOCUMENT = /关于|英文|取消|更正前|[H港]股|摘要|公告|审计|内部控制|意见|责任|治理|持续|督导|债券|ESG/;

/** The report type of a full report's title; undefined for a summary, a notice, an English edition and the like. */
export function reportTypeOfTitle(printed: string, publishedOn: string): string | undefined {
  const title = withDigitYears(printed.normalize("NFKC").replace(/<[^<>]*>|\s/g, ""));
  for (const [period, name] of PERIOD_TITLES) {
    const match = name.exec(title);
    if (!match) continue;
    const before = title.slice(0, match.index);
    const year = /((?:19|20)\d\d)年?度?$/.exec(before)?.[1];
    // What stands before the year is the company's name, which may hold any word; without a year it must be plain.
    const isOther = year
      ? /关于|英文|取消|更正前|[H港]股公告/.test(before)
      : OTHER_DOCUMENT.test(before) || /\d{4}/.test(before);
    if (isOther || !FULL_TEXT_ENDING.test(title.slice(match.index + match[0].length))) return undefined;
    return `${year ?? Number(publishedOn.slice(0, 4)) - (period === "a4" ? 1 : 0)}${period}`;
  }
  return undefined;
}
