import type { DocumentKind } from "../../core/document.ts";
import { fold } from "../../core/fold.ts";
import type { Page } from "../../core/page.ts";
import { hongKongPeriod } from "./hk-period.ts";
import type { Description } from "./identity.ts";
import { flatten, frontPages, joinLines } from "./text.ts";

// These patterns read folded text: lower case, and Simplified for Traditional.

/** The exchange's disclaimer, with which every announcement opens. */
const DISCLAIMER = /contents? of this (?:joint )?announcement|本(?:联合)?公[告布佈].{0,3}内容/;
/** Above the title: the place of incorporation, the web site, the stock code and the company's name. */
const LETTERHEAD =
  /incorporated in|成立[之的]|注册成立|website|网址|www\.|stock codes?|代号|编号|(?:limited|ltd\.?|inc\.|有限公司)\*?$/;
/** The lines of the disclaimer, and of the notice that an announcement is no offer. */
const LEGAL_NOTICE =
  /exchanges and clearing|responsibility for|accuracy or|disclaim|howsoever|in reliance|of this announcement|this announcement (?:is|appears) for|invitation or offer|交易及结算|完整性|任何(?:损失|责任)|仅供参考|邀请或要约/;
/** A line of the text under the title, or the heading of its first table. */
const BODY_LINE = /[「“"。]|[a-z]\.$|^(?:this announcement|the board|reference is)|(?:highlights?|摘要|概要)$|\t.*\d/;
const MAX_TITLE_LINES = 6;
/** Points. The lines of one title are measured a little differently. */
const SIZE_TOLERANCE = 2;
const HEAD_LINES = 25;

/** "Annual Results Announcement", "Interim Results for the Six Months Ended ...", 全年業績公告 */
const RESULTS =
  /(?:annual|final|interim|quarter(?:ly)?|year|audited|financial) results|results (?:announcement )?for the|业绩/;
/** Titles that speak of results without giving them: "Delay in Publication of Annual Results", 業績預告. */
const ABOUT_RESULTS =
  /supplement|clarif|delay|postpone|board meeting|warning|alert|estimate|poll|briefing|overseas regulatory|补充|澄清|延迟|推迟|董事会会议|预[告警增减]|说明会|海外监管|expected|预[期计]/;
/** "Results of a Listed Subsidiary", 附屬公司之中期業績: they are another company's. */
const OF_ANOTHER_COMPANY =
  /\b(?:subsidiary|associated? company|an associate|joint venture)\b|(?<!及其?)(?:附属|联营|合营|子)公司/;
/** "Annual Report 2024", 2024年報, 中期報告 */
const REPORT = /(?:annual|interim|quarterly|half[- ]year(?:ly)?) report|年 ?报|(?:年度|中期|季度)(?:业绩)?报告/;
const SUMMARY = /summary (?:financial|interim) report|财务摘要报告|中期摘要报告/;
/** An annual report's cover may name these too, since it may contain them. */
const SIDE_REPORT = /(?:governance|sustainability|esg|responsibility) report|(?:管治|发展|责任)报告/;
const OTHER_DOCUMENTS = [
  /this circular|[本此]通函|此乃要件/,
  /this prospectus|global offering|本招股|全球发售/,
  /monthly return|disclosure return|月报表|披露报表/,
  /proxy form|form of proxy|代表委任表格/,
  /notification letter|notice of publication|request form|通知信函|发布通知|申请表格/, // sent out with a report
];
const REPORT_CHAPTER = /report of the directors|directors['’] report|management discussion|董事會報告|管理層討論/i;
const BALANCE_SHEET = /statement of financial position|balance sheet|财务状况报?表|资产负债表/g;
const COVER_CHARACTERS = 400;
/** A document of this length is a report only if it has statements, and a shorter one only if its cover says so. */
const LONG_DOCUMENT_PAGES = 12;
const COVER_PAGES = 2;

/** Whether the first page is that of an announcement on the Hong Kong exchange. */
export function hasDisclaimer(pages: Page[]): boolean {
  const head = fold(flatten(frontPages(pages, 1))).slice(0, 2 * COVER_CHARACTERS);
  return DISCLAIMER.test(head) && /hong kong|香 ?港/.test(head);
}

/** The lines between the letterhead and the text, until the type gets smaller. */
function printedTitle(page: Page | undefined): string | undefined {
  const lines = (page?.text ?? "").split("\n").slice(0, HEAD_LINES);
  const folded = lines.map(fold);
  const codeLine = folded.findIndex((line) => /stock codes?|股[份票]代[号码]|股份编号/.test(line) && line.length < 100);
  const start = folded.findIndex(
    (line, at) => at > codeLine && !LETTERHEAD.test(line) && !LEGAL_NOTICE.test(line) && !/[。.]$/.test(line),
  );
  const sizeOf = (at: number): number => page?.layout[at]?.[1] ?? 0;
  const title: string[] = [];
  for (let at = start; at >= 0 && at < Math.min(lines.length, start + MAX_TITLE_LINES); at++) {
    const line = lines[at] ?? "";
    const isSmaller = sizeOf(at) < sizeOf(start) - SIZE_TOLERANCE;
    // The first heading of the text often repeats a part of the title.
    const repeats = joinLines(title).includes(joinLines([line]));
    if (isSmaller || repeats || BODY_LINE.test(folded[at] ?? "")) break;
    title.push(line);
  }
  return joinLines(title) || undefined;
}

function kindOf(pages: Page[], text: string, title: string): DocumentKind | undefined {
  const firstPage = fold(flatten(frontPages(pages, 1)));
  const cover = firstPage.slice(0, COVER_CHARACTERS);
  const isResults = RESULTS.test(title) && !ABOUT_RESULTS.test(title) && !OF_ANOTHER_COMPANY.test(title);
  if (hasDisclaimer(pages) || /announcement|公[告布佈]/.test(title))
    return isResults ? "earnings_release" : "announcement";
  if (SUMMARY.test(cover)) return "summary";
  const isContents = /^(?:table of )?contents\b|^目 ?录/m.test(fold(frontPages(pages, 1)[0]?.text ?? ""));
  const isSideReport = SIDE_REPORT.test(cover) && !REPORT.test(firstPage);
  if (!isContents && (isSideReport || OTHER_DOCUMENTS.some((words) => words.test(cover)))) return "other";
  const isLong = pages.length >= LONG_DOCUMENT_PAGES;
  // A title stands on a short line, on the cover or as a running head. In a sentence, a report is only being mentioned.
  const isTitle = (line: string): boolean => line.length < 80 && REPORT.test(line) && !/[,。;]/.test(line);
  const isTitled = (isLong ? pages : frontPages(pages, COVER_PAGES)).some((page) =>
    fold(page.text)
      .split(/[\n\t]/)
      .some(isTitle),
  );
  const hasStatements = isLong && (fold(text).match(BALANCE_SHEET)?.length ?? 0) > 1;
  // A title that is part of a picture leaves the statements and the auditor's or board's report to go by.
  const hasReportChapters = REPORT_CHAPTER.test(text) && !isResults;
  if (isLong ? hasStatements && (isTitled || hasReportChapters) : isTitled) return "periodic_report";
  return isResults ? "earnings_release" : undefined;
}

/** What a Hong Kong document is. `text` is all of it on one line. */
export function describeHongKong(pages: Page[], text: string): Description {
  const title = printedTitle(frontPages(pages, 1)[0]);
  const kind = kindOf(pages, text, fold(title ?? ""));
  if (kind === "periodic_report") return { kind, edition: "full", ...hongKongPeriod(pages, text) };
  if (kind !== "earnings_release" && kind !== "summary") return { kind, title };
  const { reportType, periodEnd } = hongKongPeriod(pages, text, title);
  return { kind, title, reportType, periodEnd };
}
