import type { Company } from "../../core/company.ts";
import { type Market, parseStockCode } from "../../core/identifiers.ts";
import { companyNames, registrantName, tradingName } from "./names.ts";
import type { Layout, Row } from "./table.ts";
import { COMPANY_COLUMNS, readCode, readMarket } from "./values.ts";

export interface CompanyLayout extends Layout {
  /** The row's company, or undefined for a security that is not a share. The `listed` column is read for it. */
  company(values: Row["values"]): Company | undefined;
}

/** The lists write one industry as `J 金融业` or `金融业`, and one region as `广西壮族自治区` or `广西`. */
function classification({ industry, region }: Row["values"]): Pick<Company, "industry" | "region"> {
  return {
    ...(industry && { industry: industry.replace(/^[A-Z] +(?=\p{sc=Han})/u, "") }),
    ...(region && { region: region.replace(/(?<=..)(省|市|(壮族|回族|维吾尔)?自治区)$/, "") }),
  };
}

function exchangeCompany(market: Market, values: Row["values"], issuerId?: string): Company {
  const { code, short, shortEnglish, legal, legalEnglish, initials } = values;
  const names = companyNames({
    short: [tradingName(short), shortEnglish],
    legal: [legal, legalEnglish],
    initials: [initials],
  });
  return { market, stockCode: readCode(code, market), names, ...(issuerId && { issuerId }), ...classification(values) };
}

const mainland = (values: Row["values"]): Company => exchangeCompany("CN-A", values);

const SEC_LAYOUT: CompanyLayout = {
  columns: { cik: ["cik", "cik_str"], code: ["ticker"], name: ["name", "title"] },
  required: ["cik", "code", "name"],
  company: ({ cik, code = "", name }) =>
    parseStockCode(code, "US")
      ? exchangeCompany("US", { code, legal: registrantName(name) }, cik && `cik:${Number(cik)}`)
      : undefined,
};

const CNINFO_LAYOUT: CompanyLayout = {
  columns: { code: ["code"], orgId: ["orgId"], short: ["zwjc"], initials: ["pinyin"], category: ["category"] },
  required: ["code", "orgId", "short"],
  company: (values) =>
    values.category === "港股"
      ? exchangeCompany("HK", values)
      : exchangeCompany("CN-A", values, values.orgId && `org:${values.orgId}`),
};

const SHANGHAI_LAYOUT: CompanyLayout = {
  columns: {
    code: ["A_STOCK_CODE"],
    short: ["COMPANY_ABBR"],
    trading: ["SEC_NAME_CN"],
    shortEnglish: ["COMPANY_ABBR_EN"],
    legal: ["FULL_NAME"],
    legalEnglish: ["FULL_NAME_IN_ENGLISH"],
    listed: ["LIST_DATE"],
    industry: ["CSRC_CODE_DESC"],
    region: ["AREA_NAME_DESC"],
  },
  required: ["code"],
  company: (values) => (values.code ? mainland({ ...values, short: values.short ?? values.trading }) : undefined),
};

const SHENZHEN_LAYOUT: CompanyLayout = {
  columns: {
    code: ["A股代码"],
    short: ["A股简称"],
    legal: ["公司全称"],
    legalEnglish: ["英文名称"],
    listed: ["A股上市日期"],
    industry: ["所属行业"],
    region: ["省份"],
  },
  required: ["code", "short"],
  company: mainland,
};

const BEIJING_LAYOUT: CompanyLayout = {
  columns: { code: ["xxzqdm"], short: ["xxzqjc"], listed: ["fxssrq"], industry: ["xxhyzl"], region: ["xxssdq"] },
  required: ["code", "short"],
  company: mainland,
};

const TUSHARE_LAYOUT: CompanyLayout = {
  columns: {
    code: ["ts_code"],
    short: ["name"],
    legal: ["fullname"],
    legalEnglish: ["enname"],
    initials: ["cnspell"],
    listed: ["list_date"],
    industry: ["industry"],
    region: ["area"],
  },
  required: ["code", "short"],
  company: (values) => exchangeCompany(/\.HK$/i.test(values.code ?? "") ? "HK" : "CN-A", values),
};

/** A renminbi counter, 80700, is the share 00700 traded in another currency. */
export const mainCounter = (stockCode: string): string => stockCode.replace(/^8(?!7)/, "0");
export const hongKongIssuerId = (stockCode: string): string => `hkex:${mainCounter(stockCode)}`;

const HKEX_LAYOUT: CompanyLayout = {
  columns: {
    code: ["Stock Code", "股份代號"],
    short: ["Name of Securities", "股份名稱"],
    category: ["Category", "分類"],
  },
  required: ["code", "short", "category"],
  company(values) {
    const isShare = /^(Equity|Real Estate Investment Trusts|股本|房地產投資信託基金)$/i.test(values.category ?? "");
    // Rights to new shares are listed as equity too.
    if (!isShare || /( RTS|股權)$/.test(values.short ?? "")) return undefined;
    return exchangeCompany("HK", values, hongKongIssuerId(readCode(values.code, "HK")));
  },
};

const OWN_LAYOUT: CompanyLayout = {
  columns: {
    ...COMPANY_COLUMNS,
    listed: ["listingDate", "listDate", "listed", "ipoDate", "上市日期", "上市时间"],
    former: ["formerName", "曾用名"],
    industry: ["industry", "行业"],
    region: ["region", "地区"],
  },
  required: ["market", "code", "name"],
  company(values) {
    const market = readMarket(values.market);
    const names = companyNames({ given: [values.name], former: [values.former] });
    return { market, stockCode: readCode(values.code, market), names, ...classification(values) };
  },
};

/** The first that fits is taken, so the most particular come first. */
export const COMPANY_LAYOUTS = [
  SEC_LAYOUT,
  CNINFO_LAYOUT,
  SHANGHAI_LAYOUT,
  SHENZHEN_LAYOUT,
  BEIJING_LAYOUT,
  TUSHARE_LAYOUT,
  HKEX_LAYOUT,
  OWN_LAYOUT,
];
