import { z } from "zod";
import { type Period, splitReportType } from "../core/identifiers.ts";
import { refuse } from "../core/refusal.ts";
import { reportTypeOfTitle } from "./cninfo-titles.ts";
import { mainlandExchangeLists } from "./mainland-exchanges.ts";
import type { Origins } from "./origins.ts";
import { checkShape, listAt, parseJson, readPdf } from "./replies.ts";
import { Service } from "./service.ts";
import { chinaDate, type Filing, firstYear, newestOfEach, once, type Source } from "./source.ts";

const NAME = "cninfo";
const CATEGORIES = "category_ndbg_szsh;category_bndbg_szsh;category_yjdbg_szsh;category_sjdbg_szsh";
/** Past this page cninfo repeats earlier rows. */
const MAX_PAGES = 100;
/** Every mainland issuer's fiscal year is the calendar year, by law. */
const PERIOD_ENDS: Record<Period, string> = { q1: "03-31", h2: "06-30", q3: "09-30", a4: "12-31" };

const announcementSchema = z.object({
  announcementTitle: z.string(),
  announcementTime: z.number(),
  adjunctUrl: z.string(),
});
type Announcement = z.infer<typeof announcementSchema>;
const replySchema = z.object({ announcements: z.array(announcementSchema).nullable(), hasMore: z.boolean().nullish() });

/** Reports of the Shanghai, Shenzhen and Beijing exchanges. */
export function cninfo(origins: Origins): Source {
  const service = new Service({ name: NAME, pause: 400 });
  const stocks = listAt("cninfo's list of stocks", service, `${origins.CNINFO}/new/data/szse_stock.json`);
  const listCompanies = once(stocks.download);

  function query(stockCode: string, orgId: string, page: number): Promise<z.infer<typeof replySchema>> {
    const form = {
      pageNum: String(page),
      pageSize: "30",
      tabName: "fulltext",
      column: "szse",
      plate: /^(920|4|8)/.test(stockCode) ? "bj" : "",
      stock: `${stockCode},${orgId}`,
      category: CATEGORIES,
      seDate: `2000-01-01~${chinaDate(Date.now())}`,
      isHLtitle: "false",
    };
    const headers = { referer: `${origins.CNINFO}/new/index`, "x-requested-with": "XMLHttpRequest" };
    const url = `${origins.CNINFO}/new/hisAnnouncement/query`;
    return service.get(url, (bytes) => checkShape(NAME, replySchema, parseJson(bytes)), { form, headers });
  }

  function toFilings({ announcementTitle, announcementTime, adjunctUrl }: Announcement): Filing[] {
    const publishedOn = chinaDate(announcementTime);
    const reportType = reportTypeOfTitle(announcementTitle, publishedOn);
    if (!reportType || !/\.pdf$/i.test(adjunctUrl)) return [];
    const { year, period } = splitReportType(reportType);
    const url = `${origins.CNINFO_FILES}/${adjunctUrl.replace(/^\//, "")}`;
    const filing = { url, reportType, publishedOn, download: async () => [await service.get(url, readPdf)] };
    // A title without a year leaves the year, and with it the period's end, to the document.
    if (!/\d{4}|[零〇○]/.test(announcementTitle.normalize("NFKC"))) return [{ ...filing, certainty: "likely" }];
    return [{ ...filing, certainty: "stated", periodEnd: `${year}-${PERIOD_ENDS[period]}` }];
  }

  return {
    companyLists: [{ name: stocks.name, download: listCompanies }, ...mainlandExchangeLists(origins)],
    async findIssuer(stockCode, years) {
      const all = await listCompanies();
      const issuerId =
        all.find((company) => company.stockCode === stockCode)?.issuerId ??
        refuse(`cninfo lists no stock ${stockCode}.`, "Check the code. Beijing's codes now start with 920.");
      const companies = all.filter((company) => company.issuerId === issuerId);
      // A B share's reports are filed under its A share.
      const codes = [stockCode, ...companies.map((company) => company.stockCode)];
      const filer = codes.find((code) => /^(6|0|3|920)/.test(code)) ?? stockCode;
      const announcements: Announcement[] = [];
      for (let page = 1; page <= MAX_PAGES; page++) {
        const reply = await query(filer, issuerId.replace("org:", ""), page);
        announcements.push(...(reply.announcements ?? []));
        const oldest = reply.announcements?.at(-1);
        const first = firstYear(announcements.flatMap(toFilings), years);
        if (!reply.hasMore || !oldest || (first && chinaDate(oldest.announcementTime) < String(first))) break;
      }
      // A corrected text may be published on the same day as the one that it corrects.
      const isCorrected = ({ announcementTitle }: Announcement): number =>
        Number(/更[新正]|修[订正]/.test(announcementTitle));
      const filings = announcements.sort((a, b) => isCorrected(b) - isCorrected(a)).flatMap(toFilings);
      return { companies, filings: newestOfEach(filings, ({ reportType }) => reportType) };
    },
  };
}
