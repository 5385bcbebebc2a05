import { z } from "zod";
import { DOCUMENT_KINDS, type DocumentKind } from "../../core/document.ts";
import {
  type CompanyKey,
  MARKETS,
  type Market,
  parseMarket,
  parseReportType,
  parseStockCode,
  possibleCompanies,
} from "../../core/identifiers.ts";
import { quote, refuse } from "../../core/refusal.ts";

/** The headings of the columns that our own lists share. */
export const COMPANY_COLUMNS = {
  market: ["market", "市场", "市場"],
  code: ["stockCode", "code", "ticker", "symbol", "股票代码", "证券代码", "代码", "股份代號"],
  name: ["stockName", "name", "company", "companyName", "股票简称", "证券简称", "股票名称", "简称", "名称"],
};

const CODE_EXAMPLES: Record<Market, string> = { "CN-A": "000001", HK: "00700", US: "AAPL" };

export function readMarket(text: string | undefined): Market {
  const market = parseMarket((text ?? "").replace(/\p{Pd}/gu, "-"));
  const cause = text ? `${quote(text)} is not a market.` : "The market is missing.";
  return market ?? refuse(cause, `Use one of ${MARKETS.join(", ")}.`);
}

export function readCode(text: string | undefined, market: Market): string {
  // A spreadsheet that took the code for a number may have given it decimals. "1.000" could be a thousand.
  const code = parseStockCode((text ?? "").replace(/^(\d+)[.,]00?$/, "$1"), market);
  const cause = text ? `${quote(text)} is not a ${market} stock code.` : "The stock code is missing.";
  return code ?? refuse(cause, `Write it as the exchange does, such as ${CODE_EXAMPLES[market]}.`);
}

export function readReportType(text: string): string {
  return (
    parseReportType(text) ??
    refuse(`${quote(text)} is not a report type.`, "Use the fiscal year with a4, h2, q1 or q3, such as 2024a4.")
  );
}

/** Reads `earnings_release`, and the same with a space, a hyphen or capitals. */
export function readKind(text: string): DocumentKind {
  const name = text
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  const kind = DOCUMENT_KINDS.find((each) => each === name);
  return kind ?? refuse(`${quote(text)} is not a kind of document.`, `Use one of ${DOCUMENT_KINDS.join(", ")}.`);
}

export function readSourceUrl(text: string): string {
  const url = z.url({ protocol: /^https?$/ }).max(2000);
  return url.safeParse(text).data ?? refuse(`${quote(text)} is not a web address.`, "Start it with https://.");
}

/** Reads `US:AAPL`, `HK:700` and the CIK `US:34088`, and a code that only one market can have, such as `0700.HK` or `600519`. */
export function readCompanyKey(text: string): CompanyKey {
  const [prefix, code, ...rest] = text.normalize("NFKC").split(":");
  if (code !== undefined && rest.length === 0) {
    const market = readMarket(prefix);
    const isCik = market === "US" && /^\d+$/.test(code);
    return { market, stockCode: readCode(isCik ? `CIK${code}` : code, market) };
  }
  const [only, other] = possibleCompanies(text);
  if (only && !other) return only;
  const cause = other ? `${quote(text)} could be in more than one market.` : `${quote(text)} is not a stock code.`;
  return refuse(cause, "Write MARKET:CODE, such as US:AAPL, CN-A:000001 or HK:00700.");
}
