import {
  type CompanyKey,
  parseMarket,
  parseReportType,
  possibleCompanies,
  type ReportKey,
} from "../../src/core/identifiers.ts";
import { quote, refuse } from "../../src/core/refusal.ts";

export function companyName({ market, stockCode }: CompanyKey): string {
  return `${market}:${stockCode}`;
}

export function reportName(key: ReportKey): string {
  return `${companyName(key)} ${key.reportType}`;
}

/** A filter for a market (`HK`), a company (`HK:700`) or a code in any market (`700`). */
export function parseSelector(text: string): (key: CompanyKey) => boolean {
  const [first = "", code] = text.split(":");
  const market = parseMarket(first);
  if (market && code === undefined) return (key) => key.market === market;
  const names = (market ? possibleCompanies(code ?? "", market) : possibleCompanies(text)).map(companyName);
  if (names.length === 0) refuse(`${quote(text)} is not a market or a company.`, "Write it as US:AAPL or HK:00700.");
  return (key) => names.includes(companyName(key));
}

/** The loaded reports of one company: those of the given types, or all. Anything not loaded is refused. */
export function selectReports<Key extends ReportKey>(loaded: Key[], company: string, types: string[]): Key[] {
  if (parseMarket(company)) refuse(`${quote(company)} is a market.`, "Name one company, as in US:AAPL.");
  const reports = loaded.filter(parseSelector(company));
  const [name, other] = new Set(reports.map(companyName));
  if (!name) refuse(`No report of ${quote(company)} is loaded.`, "Run `folio list` to see what is.");
  if (other) refuse(`${quote(company)} could be ${name} or ${other}.`, "Give the one you mean, with its market.");
  if (types.length === 0) return reports;

  const chosen = types.map(
    (type) =>
      reports.find(({ reportType }) => reportType === parseReportType(type)) ??
      refuse(`${name} has no report ${quote(type)}.`, `It has: ${reports.map((one) => one.reportType).join(", ")}.`),
  );
  return [...new Set(chosen)];
}
