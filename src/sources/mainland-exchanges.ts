import { z } from "zod";
import type { Company } from "../core/company.ts";
import { parseCompanyList } from "./lists/company-list.ts";
import type { Origins } from "./origins.ts";
import { listAt, readJson, readListBytes, utf8 } from "./replies.ts";
import { type FetchLimits, Service } from "./service.ts";
import type { CompanyListSource } from "./source.ts";

const PAUSE = 400;
const SHANGHAI_BOARDS = { "main board": "1", "STAR market": "8" };

function shanghai(origin: string, limits: FetchLimits): CompanyListSource[] {
  const service = new Service({ name: "The Shanghai exchange", origins: [origin], pause: PAUSE }, limits);
  return Object.entries(SHANGHAI_BOARDS).map(([board, stockType]) => {
    const query = new URLSearchParams({
      sqlId: "COMMON_SSE_CP_GPJCTPZ_GPLB_GP_L",
      STOCK_TYPE: stockType,
      COMPANY_STATUS: "2,4,5,7,8",
      type: "inParams",
      isPagination: "true",
      "pageHelp.pageSize": "10000",
      "pageHelp.pageNo": "1",
      "pageHelp.beginPage": "1",
      "pageHelp.endPage": "1",
      "pageHelp.cacheSize": "1",
      REG_PROVINCE: "",
      CSRC_CODE: "",
      STOCK_CODE: "",
    });
    const headers = { referer: "https://www.sse.com.cn/" };
    return listAt(`Shanghai's ${board} list`, service, `${origin}/sseQuery/commonQuery.do?${query}`, { headers });
  });
}

function shenzhen(origin: string, limits: FetchLimits): CompanyListSource {
  const service = new Service({ name: "The Shenzhen exchange", origins: [origin], pause: PAUSE }, limits);
  return listAt("Shenzhen's list", service, `${origin}/api/report/ShowReport?SHOWTYPE=xlsx&CATALOGID=1110&TABKEY=tab1`);
}

const beijingSchema = z.tuple([z.object({ totalPages: z.number().max(1000) })], z.unknown());

function beijing(origin: string, limits: FetchLimits): CompanyListSource {
  const name = "Beijing's list";
  const service = new Service({ name: "The Beijing exchange", origins: [origin], pause: PAUSE }, limits);
  async function readPage(reply: Uint8Array): Promise<{ companies: Company[]; totalPages: number }> {
    // The JSON comes wrapped in `null(` and `)`.
    const json = utf8(readListBytes(reply)).replace(/^\s*null\(|\);?\s*$/g, "");
    const [{ totalPages }] = readJson(name, beijingSchema, json);
    return { totalPages, companies: await parseCompanyList({ name, bytes: new TextEncoder().encode(json) }) };
  }
  async function download(): Promise<Company[]> {
    const all: Company[] = [];
    for (let page = 0; ; page++) {
      const form = {
        page: String(page),
        typejb: "T",
        "xxfcbj[]": "2",
        xxzqdm: "",
        sortfield: "xxzqdm",
        sorttype: "asc",
      };
      const { companies, totalPages } = await service.get(`${origin}/nqxxController/nqxxCnzq.do`, readPage, { form });
      all.push(...companies);
      if (page + 1 >= totalPages) return all;
    }
  }
  return { name, download };
}

/** The exchanges' own lists add what cninfo's lacks: listing dates, industries, regions, and legal and English names. */
export function mainlandExchangeLists(origins: Origins, limits: FetchLimits): CompanyListSource[] {
  return [...shanghai(origins.SSE, limits), shenzhen(origins.SZSE, limits), beijing(origins.BSE, limits)];
}
