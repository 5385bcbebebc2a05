import type { DocumentKind } from "../../core/document.ts";
import {
  type CompanyKey,
  parseMarket,
  parseReportType,
  parseStockCode,
  type ReportKey,
} from "../../core/identifiers.ts";
import { isoDay } from "./dates.ts";
import type { Description } from "./identity.ts";
import { describeMainlandTitle } from "./mainland-title.ts";

/** What a file's name suggests. It fills in only what the document does not say. */
export interface NameHints extends Pick<Description, "kind" | "title" | "reportType"> {
  code?: CompanyKey;
  /** Words that may be the company's name or ticker, the longest first. */
  names: string[];
  /** The only year in the name. */
  year?: number;
  date?: string;
  isCorrected: boolean;
}

/** CN-A_000001_2024a4.pdf */
const KEYED_NAME = /^(CN[-_]?A|HK|US)_([^_]+)_(\d{4}(?:a4|h[12]|q[123]))(?![a-z\d])/i;

/** Reads a name in Folio's own form, which counts as the user's word. */
export function keyOfFileName(fileName: string): Partial<ReportKey> {
  const [, marketName = "", code = "", period = ""] = KEYED_NAME.exec(fileName) ?? [];
  const market = parseMarket(marketName);
  const stockCode = market && parseStockCode(code, market);
  return stockCode ? { market, stockCode, reportType: parseReportType(period) } : {};
}

/** 20250318, 2025-03-18 */
const DATE = /(?<!\d)((?:19|20)\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)(?!\d)/;
/** 603259, sh603259 */
const MAINLAND_CODE = /(?<!\d)((?:[036]0\d|68[89]|920|43\d|8[378]\d)\d{3})(?!\d)/;
/** 00328, 0328.HK */
const HONG_KONG_CODE = /(?<!\d)(0\d{4}(?!\d)|\d{1,4}(?=\.HK))/i;
/** 年度报告（更正后）, Annual Report (Revised) */
const CORRECTED =
  /更[正新]后|修[订訂正][版稿后後]|[(（](?:更正|更新|修[订訂])[)）]|(?<![a-z])(?:revised|corrected)(?![a-z])/i;
/** Where a company's name ends in ACME_2023_10K, Acme.8-K or 某某医药：2024年年度报告. */
const END_OF_NAME = /[：:（(]|[-_. ]\d|(?<=\p{sc=Han})\d|[-_. ](?:Q[1-4]|FY|form|annual|earnings|press)/iu;

/** The first that fits gives the kind. No name makes a file a periodic report: its pages must show that. */
const KIND_WORDS: [DocumentKind, RegExp][] = [
  ["other", /transcript|call|slides|presentation/i], // ACME_Q2_earnings_call_transcript
  ["current_report", /(?<!\d)[68]-?K(?![a-z])/i], // ACME_2023_8K
  ["earnings_release", /earnings|results.announcement|[业業][绩績](?:公[告佈布]|快报)/i], // ACME_2023Q4_EARNINGS
  ["announcement", /announcement|press.release|profit.warning|公[告佈]|盈利[預警]/i], // 澄清公告
];

function codeIn(text: string): CompanyKey | undefined {
  const mainland = MAINLAND_CODE.exec(text)?.[1];
  if (mainland) return { market: "CN-A", stockCode: mainland };
  const hongKong = HONG_KONG_CODE.exec(text)?.[1];
  return hongKong ? { market: "HK", stockCode: hongKong.padStart(5, "0") } : undefined;
}

/** 2023Q4 is the year's report, and 2023Q2 the half year's. */
function periodIn(text: string): string | undefined {
  const [, year, quarter] = /(?<!\d)(20\d\d)[-_ ]?Q([1-4])/i.exec(text) ?? [];
  return year && parseReportType(quarter === "4" ? year : `${year}q${quarter}`);
}

export function readFileName(fileName: string): NameHints {
  const stem = fileName.replace(/\.\w{2,5}$/, "");
  const [, year, month, day] = DATE.exec(stem) ?? [];
  const undated = stem.replace(DATE, "_");
  const code = codeIn(undated);
  const words = undated
    .replace(MAINLAND_CODE, "_")
    .replace(HONG_KONG_CODE, "_")
    .replace(/^[-_. ]+|[-_. ]+$/g, "");
  const lead = words.split(END_OF_NAME)[0] ?? "";
  const parts = words.split(/[_：]/).filter(Boolean);
  const mainland = describeMainlandTitle(parts.at(-1) ?? "");
  const [onlyYear, otherYear] = new Set(undated.match(/(?<!\d)(?:19|20)\d\d(?!\d)/g));
  const isTitle = (part = ""): boolean => /\p{sc=Han}{2}|[a-z]{3}[ -][a-z]{2}/iu.test(part);
  return {
    code,
    names: [...new Set([lead.replaceAll("_", " "), lead.split("_")[0] ?? ""])].filter(Boolean),
    kind: mainland.kind === "summary" ? "summary" : KIND_WORDS.find(([, pattern]) => pattern.test(words))?.[0],
    title: isTitle(parts.at(-1)) ? parts.at(-1) : stem,
    reportType: mainland.reportType ?? periodIn(words),
    year: onlyYear && !otherYear ? Number(onlyYear) : undefined,
    date: isoDay(Number(year), Number(month), Number(day)),
    isCorrected: CORRECTED.test(stem),
  };
}
