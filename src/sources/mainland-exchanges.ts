import { z } from "zod";
import type { Company } from "../core/company.ts";
import { parseCompanyList } from "./lists/company-list.ts";
import type { Origins } from "./origins.ts";
import { checkShape, listAt, parseJson, readListBytes } from "./replies.ts";
import { Service } from "./service.ts";
import type { CompanyListSource } from "./source.ts";

const PAUSE = 400;
const SHANGHAI_BOARDS = { "main board": "1", "STAR market": "8" };

function shanghai(origin: string): CompanyListSource[] {
  const service = new Service({ name: "The Shanghai exchange", pause: PAUSE });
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

function shenzhen(origin: string): CompanyListSource {
  const service = new Service({ name: "The Shenzhen exchange", pause: PAUSE });
  return listAt("Shenzhen's list", service, `${origin}/api/report/ShowReport?SHOWTYPE=xlsx&CATALOGID=1110&TABKEY=tab1`);
}

const beijingSchema = z.tuple([z.object({ totalPages: z.number().max(1000) })], z.unknown());

function beijing(origin: string): CompanyListSource {
  const name = "Beijing's list";
  const service = new Service({ name: "The Beijing exchange", pause: PAUSE });
  async function readPage(reply: Buffer): Promise<{ companies: Company[]; totalPages: number }> {
    const bytes = Buffer.from(String(readListBytes(reply)).replace(/^\s*null\(|\);?\s*$/g, ""));
    const [{ totalPages }] = checkShape(name, beijingSchema, parseJson(bytes));
    return { totalPages, companies: await parseCompanyList({ name, bytes }) };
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

/** The exchanges' own lists add what cninfo's lacks: listing dates, legal names and English names. */
export function mainlandExchangeLists(origins: Origins): CompanyListSource[] {
  return [...shanghai(origins.SSE), shenzhen(origins.SZSE), beijing(origins.BSE)];
}
