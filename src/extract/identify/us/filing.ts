import type { Company } from "../../../core/company.ts";
import type { Period } from "../../../core/identifiers.ts";
import type { Page } from "../../../core/page.ts";
import { closingMonth, ENGLISH_DATE, readDate, readIsoDate } from "../dates.ts";
import { asCode, asPeriod, type Description, type Finding, type Identity } from "../identity.ts";
import { secSignedOn } from "../signed-date.ts";
import { captures, flatten } from "../text.ts";
import type { Cover } from "./cover.ts";
import { annualReportType, quarterlyReportType } from "./fiscal-year.ts";
import { registrantOf } from "./registrant.ts";
import { findTicker } from "./ticker.ts";

const ANNUAL_FORM = /^(10-K(405|SB|T)?|20-F|40-F)$/;
const QUARTERLY_FORM = /^10-Q(SB|T)?$/;
const CURRENT_FORM = /^[68]-K$/;
const TAGGED_PERIODS: Record<string, Period> = { Q1: "q1", Q2: "h2", Q3: "q3" };
/** "For the fiscal year ended December 31, 2024" */
const PERIOD_END = new RegExp(`(?:year|period|quarter) ended:?[ _]*(${ENGLISH_DATE})`, "i");
/** Every cover has this line, but only a transition report fills in its dates. */
const TRANSITION_END = new RegExp(
  `transition period from:?[ _]*${ENGLISH_DATE}[ _]*(?:to|through)[ _]*(${ENGLISH_DATE})`,
  "i",
);
/** "Date of Report (Date of earliest event reported): July 1, 2022". The date may stand above its caption. */
const REPORT_DATE = new RegExp(`date of report.{0,50}?(${ENGLISH_DATE})|(${ENGLISH_DATE}) \\(?date of report`, "i");
/** "Item 5.02 Departure of Directors or Certain Officers; ...". Item 9.01 only lists the exhibits. */
const ITEM_HEADING = /^item[ \t]+(?!9\.01)\d\.\d\d\.?[ \t:–—-]*([^;.\n]{5,100})/gim;
const ITEM_PAGES = 6;
const MAX_ITEMS_IN_TITLE = 3;

export function identifyFiling(pages: Page[], cover: Cover, companies: Company[]): Identity {
  const own = pages.slice(cover.index);
  const text = flatten(own);
  const { name, issuerId } = registrantOf(cover, companies);
  const { ticker, ownTickers } = findTicker({ cover, text, name, issuerId }, companies);
  const isPeriodic = ANNUAL_FORM.test(cover.form) || QUARTERLY_FORM.test(cover.form);
  const description = isPeriodic ? describeReport(pages, cover, text) : describeOtherForm(own, cover);
  return {
    ...description,
    ...asCode(ticker),
    market: "US",
    name,
    issuerId,
    signedOn: secSignedOn(own) ?? description.signedOn,
    listings: ownTickers.map((stockCode) => ({ market: "US", stockCode })),
  };
}

const formName = ({ form, amended }: Cover): string =>
  `${form === "14A" ? "Schedule" : "Form"} ${form}${amended ? "/A" : ""}`;
const coverText = ({ lines }: Cover): string => lines.join(" ").replaceAll("\t", " ");

function describeOtherForm(pages: Page[], cover: Cover): Description {
  if (!CURRENT_FORM.test(cover.form)) return { kind: "other", title: formName(cover) };
  const [, after, before] = REPORT_DATE.exec(coverText(cover)) ?? [];
  const date = after ?? before;
  const items = new Set(pages.slice(0, ITEM_PAGES).flatMap((page) => captures(page.text, ITEM_HEADING)));
  const subject = [...items].slice(0, MAX_ITEMS_IN_TITLE).join("; ").replaceAll("\t", " ");
  const title = [formName(cover), date && ` of ${date}`, subject && `: ${subject}`].filter(Boolean).join("");
  return { kind: "current_report", title, signedOn: readIsoDate(date) };
}

function describeReport(pages: Page[], cover: Cover, text: string): Description {
  const transitionEnd = TRANSITION_END.exec(coverText(cover))?.[1];
  const yearEnd = PERIOD_END.exec(coverText(cover))?.[1];
  const isTransition =
    cover.form.endsWith("T") ||
    cover.tagged("DocumentTransitionReport")[0] === "true" ||
    Boolean(transitionEnd && !yearEnd);
  const printedEnd = isTransition ? (transitionEnd ?? yearEnd) : yearEnd;
  const end = printedEnd ? readDate(printedEnd) : undefined;
  const periodEnd = readIsoDate(printedEnd);
  if (!isTransition) {
    const edition = cover.amended ? "amendment" : "full";
    return { kind: "periodic_report", edition, periodEnd, ...asPeriod(reportType(pages, cover, text, end)) };
  }
  // A transition period is no fiscal year and has no label, so it goes under the year in which it ends.
  const year = end ? closingMonth(end).year : cover.tagged("DocumentFiscalYearFocus")[0];
  const period: Finding = year ? { value: `${year}a4` } : { doubt: "gives no period end on its cover" };
  const title = periodEnd && `Transition Report to ${periodEnd}`;
  return { kind: "periodic_report", edition: "transition", title, periodEnd, ...asPeriod(period) };
}

function reportType(pages: Page[], cover: Cover, text: string, end: Date | undefined): Finding {
  const annual = ANNUAL_FORM.test(cover.form);
  const [year = ""] = cover.tagged("DocumentFiscalYearFocus");
  const period = annual ? "a4" : TAGGED_PERIODS[cover.tagged("DocumentFiscalPeriodFocus")[0] ?? ""];
  if (period && /^(19|20)\d\d$/.test(year)) return { value: `${year}${period}` };
  if (!end) return { doubt: "gives no period end on its cover" };
  return annual ? annualReportType(end, text, pages) : quarterlyReportType(end, text);
}
