import type { Market } from "../../../core/identifiers.ts";
import type { Fault } from "../../../core/refusal.ts";
import type { Env } from "../../../env.ts";
import type { CompanyDocuments } from "../../../library/catalog.ts";
import { findCompaniesFigures } from "../../../library/company-figures.ts";
import type { DocumentFigures } from "../../../library/figures.ts";
import { LookupError } from "../../../library/lookup-error.ts";
import { explainLookup } from "../../explain-lookup.ts";

export interface NamedCompanies {
  found: CompanyDocuments[];
  /** By copy, for each of their documents. */
  figures: Map<number, DocumentFigures>;
  /** Each code or name as it was given, and why it means no loaded company. */
  unknown: { stockCode: string; fault: Fault }[];
}

/** The faults of a call that fails, each with its place in `stockCodes`. */
export function companyFaults(unknown: NamedCompanies["unknown"], given: string[]): Fault[] {
  return unknown.map(({ stockCode, fault: { error, suggestion } }) => ({
    error: `Parameter 'stockCodes' at index ${given.indexOf(stockCode)}: ${error}`,
    suggestion,
  }));
}

/** The companies of a `stockCodes` parameter, with these metrics. One that is not loaded does not fail the others. */
export async function findNamedCompanies(
  env: Env,
  stockCodes: string[],
  market: Market | undefined,
  metrics: string[],
): Promise<NamedCompanies> {
  const requests = stockCodes.map((stockCode) => ({ stockCode, market }));
  const { outcomes, figures } = await findCompaniesFigures(env, requests, metrics);
  const named: NamedCompanies = { found: [], figures, unknown: [] };
  for (const [index, outcome] of outcomes.entries()) {
    if (!(outcome instanceof LookupError)) {
      named.found.push(outcome);
      continue;
    }
    named.unknown.push({ stockCode: stockCodes[index] as string, fault: await explainLookup(env, outcome) });
  }
  return named;
}
