export const MARKETS = ["CN-A", "HK", "US"] as const;
export type Market = (typeof MARKETS)[number];

export interface CompanyKey {
  market: Market;
  stockCode: string;
}

export interface ReportKey extends CompanyKey {
  reportType: string;
}

export const PERIODS = ["q1", "h2", "q3", "a4"] as const;
export type Period = (typeof PERIODS)[number];

const clean = (text: string): string => text.normalize("NFKC").trim().toUpperCase();

const MARKET_NAMES: Record<Market, RegExp> = {
  "CN-A": /^(CN[-_ ]?A|CN|A股|SH|SZ|BJ|SSE|SZSE|BSE)$/,
  HK: /^(HK|HKEX|SEHK|港股)$/,
  US: /^(US|USA|NYSE|NASDAQ|美股)$/,
};

export function parseMarket(text: string): Market | undefined {
  return MARKETS.find((market) => MARKET_NAMES[market].test(clean(text)));
}

const CODE_READERS: Record<Market, (code: string) => string | undefined> = {
  "CN-A": (code) => /^(?:(?:SH|SZ|BJ)[.:]?)?(\d{1,6})(?:\.(?:SH|SS|SZ|BJ))?$/.exec(code)?.[1]?.padStart(6, "0"),
  HK: (code) => /^(?:HK[.:]?)?(\d{1,5})(?:\.HK)?$/.exec(code)?.[1]?.padStart(5, "0"),
  // A company whose ticker has passed to another goes by its number at the SEC, such as CIK34088.
  US: (code) =>
    /^CIK[ :]?0*([1-9]\d{0,9})$/.exec(code)?.[1]?.replace(/^/, "CIK") ??
    /^\$?([A-Z]{1,7}\d?(?:[-./][A-Z]{1,4})??)(?:\.US)?$/.exec(code)?.[1]?.replace(/[./]/, "-"),
};

/** The market's own spelling of a code: `0700.HK` is 00700, `sh600519` is 600519, `brk.b` is BRK-B. */
export function parseStockCode(text: string, market: Market): string | undefined {
  return CODE_READERS[market](clean(text));
}

/** Every company that a code can mean. Without a market, `700` is both CN-A 000700 and HK 00700. */
export function possibleCompanies(text: string, market?: Market): CompanyKey[] {
  return (market ? [market] : MARKETS).flatMap((candidate) => {
    const stockCode = parseStockCode(text, candidate);
    return stockCode ? [{ market: candidate, stockCode }] : [];
  });
}

// "h2" is the half-year report, so the first half's usual names all mean it.
const PERIOD_NAMES: Record<Period, RegExp> = {
  a4: /^(|A4|A|FY|ANNUAL(REPORT)?|10K|20F|40F|年?(年报|年報)|年?(年度|度)(报告|報告)?|年)$/,
  h2: /^(H2|H1|1H|Q2|2Q|INTERIM(REPORT)?|HALFYEAR|年?(半年度?|中期?)(报|報|报告|報告)?)$/,
  q1: /^(Q1|1Q|年?第?一季度?(报|报告)?)$/,
  q3: /^(Q3|3Q|年?第?三季度?(报|报告)?)$/,
};

/** "2024Q4", "Q4 2024", "4Q2024" or "2024年第四季度". */
const FOURTH_QUARTER = /^(Q4|4Q|年?第?四季度?)$/;

/** The year and the words for its period, which stand either before it or after it. */
function splitPeriodText(text: string): { year: string; name: string; isBefore: boolean } | undefined {
  const match = /^(?:FY)?(\D*?|\D+\d|\d[HQ])(?:FY)?((?:19|20)\d\d)(.*)$/.exec(clean(text).replace(/[\s_-]/g, ""));
  const [, before = "", year, after = ""] = match ?? [];
  return year && !(before && after) ? { year, name: before || after, isBefore: before !== "" } : undefined;
}

/** The annual report type whose period a fourth quarter ends: 2024a4 for `2024Q4`. */
export function parseFourthQuarter(text: string): string | undefined {
  const { year, name = "" } = splitPeriodText(text) ?? {};
  return FOURTH_QUARTER.test(name) ? `${year}a4` : undefined;
}

/** Reads `2024A4`, `2024`, `FY2024` and `2024年报` as 2024a4, and `2025q2` or `1H2025` as 2025h2. */
export function parseReportType(text: string): string | undefined {
  const parts = splitPeriodText(text);
  // "H2 2025" written that way round is the second half of the year, which no report covers.
  if (!parts || (parts.isBefore && parts.name === "H2")) return undefined;
  const { year, name } = parts;
  const period = PERIODS.find((candidate) => PERIOD_NAMES[candidate].test(name));
  return period && `${year}${period}`;
}

export function splitReportType(reportType: string): { year: number; period: Period } {
  return { year: Number(reportType.slice(0, 4)), period: reportType.slice(4) as Period };
}

/** Oldest first. */
export function compareReportTypes(a: string, b: string): number {
  return Number(a.slice(0, 4)) - Number(b.slice(0, 4)) || Number(a[5]) - Number(b[5]);
}

const PERIOD_TITLES: Record<Period, string> = {
  q1: "First Quarter Report",
  h2: "Half-Year Report",
  q3: "Third Quarter Report",
  a4: "Annual Report",
};

/** "2024 Annual Report" for 2024a4. */
export function reportTypeTitle(reportType: string): string {
  const { year, period } = splitReportType(reportType);
  return `${year} ${PERIOD_TITLES[period]}`;
}
