import type { DocumentKind } from "../core/document.ts";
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
const FULL_TEXT_ENDINGS = [
  /全文|及正文|及附录/, // 2019年第一季度报告全文
  /A股|中文版?|以此为准/, // 2024年年度报告(A股)
  /(第?[一二三\d]次)?(更新|更正|修订|修正|补充|调整)[后版稿]{0,2}/, // 2024年年度报告(第二次修订版)
  /\d{4}年\d+月(\d+日)?/, // 2024年年度报告(2025年6月更新)
  /[()[\]【】\-_—.,:]/,
];
const FULL_TEXT_ENDING = new RegExp(`^(${FULL_TEXT_ENDINGS.map(({ source }) => source).join("|")})*$`);
/** Words before a report's name that make it another document: 关于2024年年度报告的更正公告. */
const NOT_THE_REPORT = /关于|英文|取消|更正前|[H港]股公告/;
/** More such words, which count only in a title without a year, since a company's name may hold them. */
const NAMES_OTHER_DOCUMENT = /[H港]股|摘要|公告|审计|内部控制|意见|责任|治理|持续|督导|债券|ESG/;

/** The title without the tags that mark search matches. */
export const plainTitle = (title: string): string => title.replace(/<[^<>]*>/g, "").trim();

/** 2023年年度报告（更正后） */
export const isCorrectedTitle = (title: string): boolean => /更[新正]|修[订正]/.test(title);

/** The first that fits gives the kind of a document that is not a report's full text. */
const KIND_TITLES: [DocumentKind, RegExp][] = [
  ["announcement", /关于/], // 关于2024年度业绩快报的更正公告
  ["summary", /(年度?|季度?|中期)报告?[(（]?(摘要|正文)/], // 2024年年度报告摘要
  ["earnings_release", /业绩快报/], // 2024年度业绩快报公告
  ["announcement", /公告|通知|预告/], // 2024年度业绩预告
];

/** The kind of a document that is not a report's full text; undefined for one that was withdrawn. */
export function kindOfTitle(title: string): DocumentKind | undefined {
  if (/已取消|[(（]取消/.test(title)) return undefined;
  return KIND_TITLES.find(([, words]) => words.test(title))?.[0] ?? "other";
}

/** The report type of a full report's title; undefined for a summary, a notice, an English edition and the like. */
export function reportTypeOfTitle(printed: string, publishedOn: string): string | undefined {
  const title = withDigitYears(printed.normalize("NFKC").replace(/<[^<>]*>|\s/g, ""));
  for (const [period, name] of PERIOD_TITLES) {
    const match = name.exec(title);
    if (!match) continue;
    const before = title.slice(0, match.index);
    const year = /((?:19|20)\d\d)年?度?$/.exec(before)?.[1];
    const isOther =
      NOT_THE_REPORT.test(before) || (!year && (NAMES_OTHER_DOCUMENT.test(before) || /\d{4}/.test(before)));
    if (isOther || !FULL_TEXT_ENDING.test(title.slice(match.index + match[0].length))) return undefined;
    return `${year ?? Number(publishedOn.slice(0, 4)) - (period === "a4" ? 1 : 0)}${period}`;
  }
  return undefined;
}
