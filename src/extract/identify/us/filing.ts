import type { Company } from "../../../core/company.ts";
import type { Period } from "../../../core/identifiers.ts";
import type { Page } from "../../../core/page.ts";
import { ENGLISH_DATE, readDate } from "../dates.ts";
import { type Finding, type Identity, toIdentity } from "../identity.ts";
import { flatten } from "../text.ts";
import { type Cover, registrantOf } from "./cover.ts";
import { annualReportType, quarterlyReportType } from "./fiscal-year.ts";
import { findTicker } from "./ticker.ts";

const ANNUAL_FORM = /^(10-K(405|SB)?|20-F|40-F)$/;
const QUARTERLY_FORM = /^10-Q(SB)?$/;
const TAGGED_PERIODS: Record<string, Period> = { Q1: "q1", Q2: "h2", Q3: "q3" };
const PERIOD_END = new RegExp(`(?:year|period|quarter) ended:?[ _]*(${ENGLISH_DATE})`, "i");

export function identifyFiling(pages: Page[], cover: Cover, companies: Company[]): Identity {
  const text = flatten(pages.slice(cover.index));
  const name = registrantOf(cover);
  const { ticker, own } = findTicker({ cover, text, name }, companies);
  const periodic = ANNUAL_FORM.test(cover.form) || QUARTERLY_FORM.test(cover.form);
  const edition = cover.amended ? "amendment" : periodic || cover.form === "10-KT" ? "full" : "partial";
  return toIdentity(
    { market: "US", name, edition, listings: own.map((stockCode) => ({ market: "US", stockCode })) },
    ticker,
    periodic
      ? reportType(pages, cover, text)
      : { doubt: `is a Form ${cover.form}, not a regular annual or quarterly report` },
  );
}

function reportType(pages: Page[], cover: Cover, text: string): Finding {
  const annual = ANNUAL_FORM.test(cover.form);
  const [year = ""] = cover.tagged("DocumentFiscalYearFocus");
  const period = annual ? "a4" : TAGGED_PERIODS[cover.tagged("DocumentFiscalPeriodFocus")[0] ?? ""];
  if (period && /^(19|20)\d\d$/.test(year)) return { value: `${year}${period}` };
  const printed = PERIOD_END.exec(cover.lines.join(" ").replaceAll("\t", " "))?.[1];
  const end = printed && readDate(printed);
  if (!end) return { doubt: "gives no period end on its cover" };
  return annual ? annualReportType(end, text, pages) : quarterlyReportType(end, text);
}
