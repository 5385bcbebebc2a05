import { DomUtils, parseDocument } from "htmlparser2";
import { z } from "zod";
import type { Company } from "../core/company.ts";
import { refuse } from "../core/refusal.ts";
import { annualPeriod, interimPeriod, isFullReport, type Notice, quarterlyPeriod } from "./hkexnews-titles.ts";
import { hongKongIssuerId, mainCounter } from "./lists/company-layouts.ts";
import { companyNames } from "./lists/names.ts";
import type { Origins } from "./origins.ts";
import { checkShape, listAt, parseJson, readPdf } from "./replies.ts";
import { BadReply, Service } from "./service.ts";
import { chinaDate, type Filing, newestOfEach, once, type Part, type Source } from "./source.ts";

const NAME = "HKEXnews";
const MAX_ROWS = 6400;
const KINDS = [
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
      DATE_TIME: z.string().regex(/^\d\d\/\d\d\/\d{4}/),
      FILE_LINK: z.string().startsWith("/"),
    }),
  )
  .nullable();

interface Row extends Notice {
  url: string;
}

/** The section files that a multi-file report's index page links to. */
function sectionUrls(indexUrl: string, html: Buffer): string[] {
  const anchors = DomUtils.getElementsByTagName("a", parseDocument(html.toString()));
  const folder = new URL(".", indexUrl).href;
  const urls = anchors.flatMap(({ attribs: { href = "" } }) =>
    /\.pdf$/i.test(href) && URL.canParse(href, indexUrl) ? new URL(href, indexUrl).href : [],
  );
  const sections = [...new Set(urls.filter((url) => url.startsWith(folder)))];
  if (sections.length === 0) throw new BadReply("sent an HTML error page in place of a report's index");
  return sections;
}

/** Hong Kong's annual, interim and quarterly reports, in English. */
export function hkexnews(origins: Origins): Source {
  const service = new Service({ name: NAME, pause: 500 });
  const stockList = (file: string): (() => Promise<Stock[]>) =>
    once(() =>
      service.get(`${origins.HKEXNEWS}/ncms/script/eds/${file}.json`, (bytes) =>
        checkShape(NAME, stocksSchema, parseJson(bytes)),
      ),
    );
  const active = { english: stockList("activestock_sehk_e"), chinese: stockList("activestock_sehk_c") };
  const delisted = { english: stockList("inactivestock_sehk_e"), chinese: stockList("inactivestock_sehk_c") };

  /** Codes are given out again, so a listed company wins, and a code that several delisted ones had is refused. */
  async function findStock(stockCode: string): Promise<{ stockId: number; company: Company }> {
    for (const lists of [active, delisted]) {
      const [stock, other] = (await lists.english()).filter(({ c }) => c === stockCode);
      if (!stock) continue;
      if (other && lists === delisted) {
        refuse(`${stockCode} has been the code of both ${stock.n} and ${other.n}.`, "Load their reports as files.");
      }
      const chinese = (await lists.chinese()).find(({ i }) => i === stock.i);
      const names = companyNames({ short: [stock.n, chinese?.n] });
      return { stockId: stock.i, company: { market: "HK", stockCode, names, issuerId: hongKongIssuerId(stockCode) } };
    }
    return refuse(`HKEXnews lists no stock ${stockCode}.`, "Check the code.");
  }

  async function search(stockId: number, t2code: string): Promise<Row[]> {
    const category = t2code.startsWith("4") ? { t1code: "40000", t2Gcode: "-2" } : { t1code: "10000", t2Gcode: "3" };
    const toDate = chinaDate(Date.now()).replaceAll("-", "");
    // There is no offset: a longer range brings the earlier rows again.
    for (let rowRange = 100; ; rowRange *= 4) {
      const query = new URLSearchParams({
        ...{ sortDir: "0", sortByOptions: "DateTime", category: "0", market: "SEHK", documentType: "-1" },
        ...{ stockId: String(stockId), fromDate: "19990401", toDate, searchType: "1", ...category, t2code },
        ...{ title: "", rowRange: String(rowRange), lang: "E" },
      });
      const { hasNextRow, rows } = await service.get(
        `${origins.HKEXNEWS}/search/titleSearchServlet.do?${query}`,
        (bytes) => {
          const reply = checkShape(NAME, replySchema, parseJson(bytes));
          return { ...reply, rows: checkShape(NAME, rowsSchema, parseJson(Buffer.from(reply.result || "null"))) ?? [] };
        },
      );
      if (hasNextRow && rowRange < MAX_ROWS) continue;
      return rows.map((row) => ({
        title: DomUtils.textContent(parseDocument(row.TITLE)),
        publishedOn: row.DATE_TIME.slice(0, 10).split("/").reverse().join("-"),
        url: `${origins.HKEXNEWS}${row.FILE_LINK}`,
      }));
    }
  }

  async function download(url: string): Promise<Part[]> {
    const urls = /\.html?$/i.test(url) ? await service.get(url, (html) => sectionUrls(url, html)) : [url];
    const parts: Part[] = [];
    for (const section of urls) parts.push(await service.get(section, readPdf));
    return parts;
  }

  const exchange = new Service({ name: "HKEX", pause: 500 });
  const securities = (language: string, file: string): string =>
    `${origins.HKEX}/${language}/services/trading/securities/securitieslists/${file}.xlsx`;
  return {
    companyLists: [
      listAt("HKEX's list of securities", exchange, securities("eng", "ListOfSecurities")),
      listAt("HKEX's Chinese list of securities", exchange, securities("chi", "ListOfSecurities_c")),
    ],
    async findIssuer(stockCode) {
      const { stockId, company } = await findStock(mainCounter(stockCode));
      const companies = company.stockCode === stockCode ? [company] : [company, (await findStock(stockCode)).company];
      const filings: Filing[] = [];
      for (const kind of KINDS) {
        const reports = (await search(stockId, kind.report)).filter(({ title }) => isFullReport(title));
        const results = reports.length > 0 ? await search(stockId, kind.results) : [];
        for (const report of reports) {
          const { url, publishedOn } = report;
          const period = kind.periodOf(report, results);
          if (period) filings.push({ url, publishedOn, ...period, download: () => download(url) });
        }
      }
      return { companies, filings: newestOfEach(filings, ({ reportType }) => reportType) };
    },
  };
}
