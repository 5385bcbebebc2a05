import { z } from "zod";
import type { DocumentKind } from "../core/document.ts";
import { type Period, splitReportType } from "../core/identifiers.ts";
import { refuse } from "../core/refusal.ts";
import { isCorrectedTitle, kindOfTitle, plainTitle, reportTypeOfTitle } from "./cninfo-titles.ts";
import { mainlandExchangeLists } from "./mainland-exchanges.ts";
import type { Origins } from "./origins.ts";
import { listAt, readJson, readPdf, utf8 } from "./replies.ts";
import { type FetchLimits, Service } from "./service.ts";
import {
  chinaDate,
  type Filing,
  type FilingQuery,
  firstDay,
  firstYear,
  newestOfEach,
  once,
  type PeriodicFiling,
  type Source,
  selectFilings,
} from "./source.ts";

const NAME = "cninfo";
const TERMS =
  "Mainland documents come from cninfo (https://www.cninfo.com.cn), and company lists from it and the exchanges. " +
  "Each site's legal notice applies. Shanghai's (https://www.sse.com.cn/home/legal/) and Shenzhen's " +
  "(https://www.szse.cn/application/laws/) are reported to allow non-commercial use only.";
const PERIODIC_CATEGORIES = "category_ndbg_szsh;category_bndbg_szsh;category_yjdbg_szsh;category_sjdbg_szsh";
const ALL_CATEGORIES = "";
/** Summaries are listed among the periodic reports, and the mainland has no current reports. */
const NEEDS_ALL_CATEGORIES: Record<DocumentKind, boolean> = {
  periodic_report: false,
  summary: false,
  earnings_release: true,
  current_report: false,
  announcement: true,
  other: true,
};
/** Past this page cninfo repeats earlier rows. */
const MAX_PAGES = 100;
/** Every mainland issuer's fiscal year is the calendar year, by law. */
const PERIOD_ENDS: Record<Period, string> = { q1: "03-31", h2: "06-30", q3: "09-30", a4: "12-31" };
/** 920185, and the older 835185 or 430047. */
const BEIJING_CODE = /^(920|4|8)/;
/** 600519, 000001, 300750 or 920185, but neither a B share (900901, 200002) nor an old Beijing code. */
const FILING_CODE = /^(6|0|3|920)/;

const announcementSchema = z.object({
  announcementTitle: z.string(),
  announcementTime: z.number(),
  adjunctUrl: z.string(),
});
const replySchema = z.object({ announcements: z.array(announcementSchema).nullable(), hasMore: z.boolean().nullish() });

interface Filer {
  stockCode: string;
  orgId: string;
}

type Listed = Filing & { title: string };

/** The filing as a periodic report, or nothing when its title is not that of a report's full text. */
function asReport(filing: Listed): PeriodicFiling[] {
  const reportType = reportTypeOfTitle(filing.title, filing.publishedOn);
  if (!reportType) return [];
  const { year, period } = splitReportType(reportType);
  const edition = isCorrectedTitle(filing.title) ? "corrected" : undefined;
  const report: PeriodicFiling = { ...filing, kind: "periodic_report", reportType, edition };
  // A title without a year leaves the year, and with it the period's end, to the document.
  if (!/\d{4}|[零〇○]/.test(filing.title.normalize("NFKC"))) return [{ ...report, certainty: "likely" }];
  return [{ ...report, certainty: "stated", periodEnd: `${year}-${PERIOD_ENDS[period]}` }];
}

/** Documents of the Shanghai, Shenzhen and Beijing exchanges. */
export function cninfo(origins: Origins, limits: FetchLimits): Source {
  const service = new Service({ name: NAME, origins: [origins.CNINFO, origins.CNINFO_FILES], pause: 400 }, limits);
  const stocks = listAt("cninfo's list of stocks", service, `${origins.CNINFO}/new/data/szse_stock.json`);
  const listCompanies = once(stocks.download);

  function toFilings({
    announcementTitle,
    announcementTime,
    adjunctUrl,
  }: z.infer<typeof announcementSchema>): Listed[] {
    const title = plainTitle(announcementTitle);
    const kind = kindOfTitle(title);
    if (!kind || !/\.pdf$/i.test(adjunctUrl)) return [];
    const url = `${origins.CNINFO_FILES}/${adjunctUrl.replace(/^\//, "")}`;
    const publishedOn = chinaDate(announcementTime);
    return [{ url, kind, title, publishedOn, download: async () => [await service.get(url, readPdf)] }];
  }

  /** Pages through one search, newest first, until it ends or `hasEnough` says so. */
  async function search(
    { stockCode, orgId }: Filer,
    { category, from, to = chinaDate(Date.now()) }: { category: string; from: string; to?: string },
    hasEnough: (found: Listed[], oldestDay: string) => boolean = () => false,
  ): Promise<Listed[]> {
    const headers = { referer: `${origins.CNINFO}/new/index`, "x-requested-with": "XMLHttpRequest" };
    const found: Listed[] = [];
    for (let page = 1; page <= MAX_PAGES; page++) {
      const form = {
        pageNum: String(page),
        pageSize: "30",
        tabName: "fulltext",
        column: "szse",
        plate: BEIJING_CODE.test(stockCode) ? "bj" : "",
        stock: `${stockCode},${orgId}`,
        category,
        seDate: `${from}~${to}`,
        isHLtitle: "false",
      };
      const url = `${origins.CNINFO}/new/hisAnnouncement/query`;
      const reply = await service.get(url, (bytes) => readJson(NAME, replySchema, utf8(bytes)), { form, headers });
      found.push(...(reply.announcements ?? []).flatMap(toFilings));
      const oldest = reply.announcements?.at(-1);
      if (!reply.hasMore || !oldest || hasEnough(found, chinaDate(oldest.announcementTime))) return found;
    }
    return refuse(`cninfo lists more documents of ${stockCode} than one search can return.`, "Ask for a shorter span.");
  }

  async function findFilings(filer: Filer, query: FilingQuery): Promise<Filing[]> {
    const { publishedFrom, publishedTo: to, kinds = [] } = query;
    const isPastFirstYear = (found: Listed[], oldestDay: string): boolean =>
      !publishedFrom && Number(oldestDay.slice(0, 4)) < (firstYear(found.flatMap(asReport), query) ?? 0);
    const from = publishedFrom ?? "2000-01-01";
    const periodic = await search(filer, { category: PERIODIC_CATEGORIES, from, to }, isPastFirstYear);
    // A corrected text may be published on the same day as the one that it corrects.
    const correctedFirst = periodic.flatMap(asReport).sort((a, b) => Number(!a.edition) - Number(!b.edition));
    const reports = newestOfEach(correctedFirst, ({ reportType }) => reportType);
    const needsAll = kinds.some((kind) => NEEDS_ALL_CATEGORIES[kind]);
    const listed = needsAll
      ? await search(filer, { category: ALL_CATEGORIES, from: firstDay(reports, query), to })
      : periodic;
    const others = listed.filter((filing) => asReport(filing).length === 0);
    return selectFilings(reports, others, query);
  }

  return {
    terms: TERMS,
    documentOrigin: origins.CNINFO_FILES,
    companyLists: [{ name: stocks.name, download: listCompanies }, ...mainlandExchangeLists(origins, limits)],
    async findIssuer(stockCode, query) {
      const all = await listCompanies();
      const issuerId =
        all.find((company) => company.stockCode === stockCode)?.issuerId ??
        refuse(`cninfo lists no stock ${stockCode}.`, "Check the code. Beijing's codes now start with 920.");
      const companies = all.filter((company) => company.issuerId === issuerId);
      // A B share's documents are filed under its A share.
      const codes = [stockCode, ...companies.map((company) => company.stockCode)];
      const filingCode = codes.find((code) => FILING_CODE.test(code)) ?? stockCode;
      const filings = await findFilings({ stockCode: filingCode, orgId: issuerId.replace("org:", "") }, query);
      return { companies, filings };
    },
  };
}
