// Words what the library could not find, with a next step that works.
import type { Company } from "../core/company.ts";
import { displayName } from "../core/company-names.ts";
import { DOCUMENT_ID, documentName } from "../core/document.ts";
import { type Market, possibleCompanies } from "../core/identifiers.ts";
import { type Fault, quote } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { findCompanyDocuments } from "../library/catalog.ts";
import { loadedCompanies, loadedPeriods } from "../library/documents.ts";
import type { CompanyRequest, LookupError } from "../library/lookup-error.ts";
import { marketsOnRequest } from "../loading/start-job.ts";

const COMPANIES_SHOWN = 12;

export const describeCompany = (company: Company): string =>
  `${displayName(company)} (${company.market} ${company.stockCode})`;

const inMarket = (market?: Market): string => (market ? `${market} ` : "");

export const canLoad = (env: Env, market: Market): boolean => marketsOnRequest(env).includes(market);

/** The sentence that ends every advice about something that is not loaded. */
export function howToLoad(env: Env, market?: Market): string {
  const offered = marketsOnRequest(env);
  if (offered.length === 0 || (market && !offered.includes(market))) return "The server's operator loads reports.";
  return `Call loadFinancialReports to load a company${market ? "" : ` of ${offered.join(" or ")}`}, with 'years' for earlier reports.`;
}

async function companyNotLoaded(env: Env, { stockCode, market }: CompanyRequest, listed: Company[]): Promise<Fault> {
  const loaded = await loadedCompanies(env, market, COMPANIES_SHOWN + 1);
  const names = loaded.slice(0, COMPANIES_SHOWN).map(describeCompany).join(", ");
  const whatIsLoaded =
    loaded.length === 0
      ? `No ${inMarket(market)}reports are loaded yet.`
      : `Companies with reports: ${names}${loaded.length > COMPANIES_SHOWN ? " and more" : ""}.`;
  const unknown =
    possibleCompanies(stockCode, market).length > 0
      ? `No company with the stock code ${quote(stockCode)} is loaded.`
      : `${quote(stockCode)} is not a code of ${market ? `market ${market}` : "any market"}, nor the name of a loaded company.`;
  return {
    error:
      listed.length > 0 ? `No report of ${listed.slice(0, 3).map(describeCompany).join(" or ")} is loaded.` : unknown,
    suggestion: `${whatIsLoaded} Check the code with searchCompanyInfo. ${howToLoad(env, market ?? listed[0]?.market)}`,
  };
}

function severalCompanies({ stockCode }: CompanyRequest, candidates: Company[]): Fault {
  const shown = candidates.slice(0, COMPANIES_SHOWN);
  const markets = [...new Set(candidates.map(({ market }) => market))];
  const marketTellsApart = markets.length === candidates.length;
  return {
    error: `The stock code ${quote(stockCode)} could be ${shown.map(describeCompany).join(" or ")}.`,
    suggestion: marketTellsApart
      ? `Set 'market' to ${markets.join(" or ")}.`
      : `Give the code of the one you mean, such as ${candidates[0]?.stockCode}.`,
  };
}

async function documentNotLoaded(env: Env, company: Company, name: string): Promise<Fault> {
  const { documents } = await findCompanyDocuments(env, company, { bestOnly: true });
  const periods = documents.map(documentName).join(", ");
  const isId = DOCUMENT_ID.test(name);
  const listThem = "Call listFinancialReports for the ids of its documents.";
  return {
    error: `The ${isId ? "document" : "report"} ${name} of ${describeCompany(company)} is not loaded.`,
    suggestion: isId || !periods ? listThem : `Use one that is: ${periods}. ${howToLoad(env, company.market)}`,
  };
}

async function periodNotLoaded(env: Env, name: string, market?: Market): Promise<Fault> {
  const periods = await loadedPeriods(env, market);
  if (periods.includes(name)) {
    return {
      error: `Only companies that this call leaves out, by a filter or as fictional samples, have a report of type ${name}.`,
      suggestion: `Use another period; listFinancialReports shows a company's. ${howToLoad(env, market)}`,
    };
  }
  return {
    error: `No ${inMarket(market)}report of type ${name} is loaded.`,
    suggestion:
      periods.length > 0
        ? `Use one that is: ${periods.join(", ")}. ${howToLoad(env, market)}`
        : `No ${inMarket(market)}reports are loaded yet. ${howToLoad(env, market)}`,
  };
}

export async function explainLookup(env: Env, { details }: LookupError): Promise<Fault> {
  switch (details.problem) {
    case "company not loaded":
      return companyNotLoaded(env, details.request, details.listed);
    case "several companies":
      return severalCompanies(details.request, details.candidates);
    case "document not loaded":
      return documentNotLoaded(env, details.company, details.name);
    case "period not loaded":
      return periodNotLoaded(env, details.name, details.market);
  }
}
