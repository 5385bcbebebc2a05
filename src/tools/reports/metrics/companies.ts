import type { Market } from "../../../core/identifiers.ts";
import type { Fault } from "../../../core/refusal.ts";
import type { Env } from "../../../env.ts";
import { type CompanyDocuments, findCompaniesDocuments } from "../../../library/catalog.ts";
import type { DocumentFilter } from "../../../library/document-rows.ts";
import { LookupError } from "../../../library/lookup-error.ts";
import { explainLookup } from "../../explain-lookup.ts";

export interface NamedCompanies {
  found: CompanyDocuments[];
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

/** The companies of a `stockCodes` parameter. One that is not loaded does not fail the others. */
export async function findNamedCompanies(
  env: Env,
  stockCodes: string[],
  market: Market | undefined,
  filter: DocumentFilter,
): Promise<NamedCompanies> {
  const outcomes = await findCompaniesDocuments(
    env,
    stockCodes.map((stockCode) => ({ stockCode, market })),
    filter,
  );
  const named: NamedCompanies = { found: [], unknown: [] };
  for (const [index, outcome] of outcomes.entries()) {
    if (!(outcome instanceof LookupError)) {
      named.found.push(outcome);
      continue;
    }
    named.unknown.push({ stockCode: stockCodes[index] as string, fault: await explainLookup(env, outcome) });
  }
  return named;
}
