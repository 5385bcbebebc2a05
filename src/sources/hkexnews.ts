import { DomUtils, parseDocument } from "htmlparser2";
import { z } from "zod";
import type { Company } from "../core/company.ts";
import type { DocumentKind } from "../core/document.ts";
import { refuse } from "../core/refusal.ts";
import {
  annualPeriod,
  interimPeriod,
  isFullReport,
  kindOfNotice,
  type Notice,
  quarterlyPeriod,
} from "./hkexnews-titles.ts";
import { hongKongIssuerId, mainCounter } from "./lists/company-layouts.ts";
import { companyNames } from "./lists/names.ts";
import type { Origins } from "./origins.ts";
import { listAt, readJson, readPdf, utf8 } from "./replies.ts";
import { BadReply, type FetchLimits, Service } from "./service.ts";
import {
  chinaDate,
  type Filing,
  type FilingQuery,
  firstDay,
  newestOfEach,
  once,
  type Part,
  type PeriodicFiling,
  type Source,
  selectFilings,
} from "./source.ts";

const NAME = "HKEXnews";
const TERMS =
  "Hong Kong documents come from HKEXnews. HKEX's Terms of Use, section 5, are reported to forbid scripted access " +
  "without its permission. Read them before you go on: https://www.hkex.com.hk/Global/Exchange/Terms-of-Use";
const MAX_ROWS = 6400;
const FIRST_DAY = "1999-04-01";
/** HKEXnews's headline categories. -2 stands for any. */
const ANY = "-2";
/** The categories that must be searched for each kind, beyond those of the periodic reports. */
const FURTHER_SEARCH: Record<DocumentKind, "none" | "announcements" | "all"> = {
  periodic_report: "none",
  summary: "all",
  earnings_release: "announcements",
  current_report: "none",
  announcement: "announcements",
  other: "all",
};
const ANNOUNCEMENTS = "10000";
const FINANCIAL_STATEMENTS = "40000";
const RESULTS_GROUP = "3";
/** The category of each periodic report, and of the results announcement that comes before it. */
const REPORT_CATEGORIES = [
  { report: "40100", results: "13300", periodOf: annualPeriod },
  { report: "40200", results: "13400", periodOf: interimPeriod },
  { report: "40300", results: "13600", periodOf: quarterlyPeriod },
];

const stocksSchema = z.array(z.object({ i: z.coerce.number(), c: z.string(), n: z.string() }));
type Stock = z.infer<typeof stocksSchema>[number];
const replySchema = z.object({ result: z.string().nullable(), hasNextRow: z.boolean().nullish() });
const rowsSchema = z
  .array(
    z.object({
      TITLE: z.string(),
      /** The categories, after a mark such as "(Cancelled and Reissued)" on a filing that was withdrawn. */
      LONG_TEXT: z.string().default(""),
      DATE_TIME: z.string().regex(/^\d\d\/\d\d\/\d{4}/),
      FILE_LINK: z.string().startsWith("/"),
    }),
  )
  .nullable();

interface Row extends Notice {
  url: string;
  categories: string;
}

interface ListedStock {
  stockId: number;
  isDelisted: boolean;
  company: Company;
}

interface Search {
  t1code: string;
  t2Gcode?: string;
  t2code?: string;
  from?: string;
  to?: string;
}

const withoutMarkup = (html: string): string => DomUtils.textContent(parseDocument(html));
const isCancelled = ({ title, categories }: Row): boolean => /\(Cancelled/i.test(`${categories} ${title}`);

/** The section files that a multi-file report's index page links to. */
function sectionUrls(indexUrl: string, html: Uint8Array): string[] {
  const anchors = DomUtils.getElementsByTagName("a", parseDocument(utf8(html)));
  const folder = new URL(".", indexUrl).href;
  const urls = anchors.flatMap(({ attribs: { href = "" } }) => {
    try {
      return /\.pdf$/i.test(href) ? new URL(href, indexUrl).href : [];
    } catch {
      return [];
    }
  });
  const sections = [...new Set(urls.filter((url) => url.startsWith(folder)))];
  if (sections.length === 0) throw new BadReply("sent an HTML error page in place of a report's index");
  return sections;
}

/** Hong Kong's documents, in English. */
export function hkexnews(origins: Origins, limits: FetchLimits): Source {
  const service = new Service({ name: NAME, origins: [origins.HKEXNEWS], pause: 500 }, limits);
  const stockList = (file: string): (() => Promise<Stock[]>) =>
    once(() =>
      service.get(`${origins.HKEXNEWS}/ncms/script/eds/${file}.json`, (bytes) =>
        readJson(NAME, stocksSchema, utf8(bytes)),
      ),
    );
  const active = { english: stockList("activestock_sehk_e"), chinese: stockList("activestock_sehk_c") };
  const delisted = { english: stockList("inactivestock_sehk_e"), chinese: stockList("inactivestock_sehk_c") };

  /** Codes are given out again, so a listed company wins, and a code that several delisted ones had is refused. */
  async function findStock(stockCode: string): Promise<ListedStock> {
    for (const lists of [active, delisted]) {
      const [stock, other] = (await lists.english()).filter(({ c }) => c === stockCode);
      if (!stock) continue;
      if (other && lists === delisted) {
        refuse(`${stockCode} has been the code of both ${stock.n} and ${other.n}.`, "Load their reports as files.");
      }
      const chinese = (await lists.chinese()).find(({ i }) => i === stock.i);
      const names = companyNames({ short: [stock.n, chinese?.n] });
      const company: Company = { market: "HK", stockCode, names, issuerId: hongKongIssuerId(stockCode) };
      return { stockId: stock.i, isDelisted: lists === delisted, company };
    }
    return refuse(`HKEXnews lists no stock ${stockCode}.`, "Check the code.");
  }

  async function search({ stockId, isDelisted }: ListedStock, wanted: Search): Promise<Row[]> {
    const { t1code, t2Gcode = ANY, t2code = ANY, from = FIRST_DAY, to = chinaDate(Date.now()) } = wanted;
    // There is no offset: a longer range brings the earlier rows again.
    for (let rowRange = 100; rowRange <= MAX_ROWS; rowRange *= 4) {
      const query = new URLSearchParams({
        ...{ sortDir: "0", sortByOptions: "DateTime", market: "SEHK", documentType: "-1", searchType: "1", lang: "E" },
        // A delisted issuer is found only in category 1.
        ...{ stockId: String(stockId), category: isDelisted ? "1" : "0", t1code, t2Gcode, t2code, title: "" },
        ...{ fromDate: from.replaceAll("-", ""), toDate: to.replaceAll("-", ""), rowRange: String(rowRange) },
      });
      const { hasNextRow, rows } = await service.get(
        `${origins.HKEXNEWS}/search/titleSearchServlet.do?${query}`,
        (bytes) => {
          const reply = readJson(NAME, replySchema, utf8(bytes));
          return { ...reply, rows: readJson(NAME, rowsSchema, reply.result || "null") ?? [] };
        },
      );
      if (hasNextRow) continue;
      const listed = rows.map((row) => ({
        title: withoutMarkup(row.TITLE).replace(/\s+/g, " ").trim(),
        categories: withoutMarkup(row.LONG_TEXT),
        publishedOn: row.DATE_TIME.slice(0, 10).split("/").reverse().join("-"),
        url: `${origins.HKEXNEWS}${row.FILE_LINK}`,
      }));
      return listed.filter((row) => !isCancelled(row));
    }
    return refuse("HKEXnews lists more documents than one search can return.", "Ask for a shorter span.");
  }

  async function download(url: string): Promise<Part[]> {
    const urls = /\.html?$/i.test(url) ? await service.get(url, (html) => sectionUrls(url, html)) : [url];
    const parts: Part[] = [];
    for (const section of urls) parts.push(await service.get(section, readPdf));
    return parts;
  }

  const toFiling = ({ url, title, publishedOn, categories }: Row): Filing => ({
    ...{ url, title, publishedOn, kind: kindOfNotice(title, categories) },
    download: () => download(url),
  });

  async function findFilings(stock: ListedStock, query: FilingQuery): Promise<Filing[]> {
    const { kinds = [], publishedTo: to } = query;
    const texts: PeriodicFiling[] = [];
    for (const category of REPORT_CATEGORIES) {
      const listed = await search(stock, { t1code: FINANCIAL_STATEMENTS, t2code: category.report, to });
      const rows = listed.filter(({ title }) => isFullReport(title));
      if (rows.length === 0) continue;
      const results = await search(stock, { t1code: ANNOUNCEMENTS, t2Gcode: RESULTS_GROUP, t2code: category.results });
      for (const row of rows) {
        const period = category.periodOf(row, results);
        if (period) texts.push({ ...toFiling(row), kind: "periodic_report", ...period });
      }
    }
    const reports = newestOfEach(texts, ({ reportType }) => reportType);
    const needsAll = kinds.some((kind) => FURTHER_SEARCH[kind] === "all");
    const needsAnnouncements = kinds.some((kind) => FURTHER_SEARCH[kind] === "announcements");
    const span = { t1code: needsAll ? ANY : ANNOUNCEMENTS, from: firstDay(reports, query), to };
    const rows = needsAll || needsAnnouncements ? await search(stock, span) : [];
    const reportUrls = new Set(texts.map(({ url }) => url));
    const others = rows.filter(({ url }) => !reportUrls.has(url) && /\.(pdf|html?)$/i.test(url)).map(toFiling);
    return selectFilings(reports, others, query);
  }

  const exchange = new Service({ name: "HKEX", origins: [origins.HKEX], pause: 500 }, limits);
  const securities = (language: string, file: string): string =>
    `${origins.HKEX}/${language}/services/trading/securities/securitieslists/${file}.xlsx`;
  return {
    terms: TERMS,
    documentOrigin: origins.HKEXNEWS,
    companyLists: [
      listAt("HKEX's list of securities", exchange, securities("eng", "ListOfSecurities")),
      listAt("HKEX's Chinese list of securities", exchange, securities("chi", "ListOfSecurities_c")),
    ],
    async findIssuer(stockCode, query) {
      const stock = await findStock(mainCounter(stockCode));
      const { company } = stock;
      const companies = company.stockCode === stockCode ? [company] : [company, (await findStock(stockCode)).company];
      return { companies, filings: await findFilings(stock, query) };
    },
  };
}
