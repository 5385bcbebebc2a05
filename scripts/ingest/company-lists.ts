import type { Company } from "../../src/core/company.ts";
import { parseCompanyList } from "../../src/sources/lists/company-list.ts";
import type { CompanyListSource } from "../../src/sources/source.ts";
import type { LibraryClient } from "../library/client.ts";
import { companyName } from "../library/selection.ts";
import { openList } from "./open-list.ts";
import { count, type Tally } from "./tally.ts";

export async function readCompanyList(path: string, encoding?: string): Promise<Company[]> {
  return parseCompanyList(await openList(path, encoding));
}

/** The companies of every list that can be read. A list that is refused gives none, and the others still count. */
export async function readCompanyLists(lists: CompanyListSource[], tally: Tally): Promise<Company[]> {
  const read: Company[][] = [];
  for (const { name, download } of lists) {
    try {
      const companies = await download();
      read.push(companies);
      tally.output.log(`${name}: ${count(companies.length, "company", "companies")}`);
    } catch (error) {
      tally.fail({ label: name }, error);
    }
  }
  return read.flat();
}

/** A company's records travel together, so that it is written once, and not at all when they add up to no change. */
export function putCompanyLists(client: LibraryClient, companies: Company[]): Promise<number> {
  const records = new Map<string, Company[]>();
  for (const company of companies) {
    const name = companyName(company);
    const known = records.get(name);
    if (known) known.push(company);
    else records.set(name, [company]);
  }
  return client.putCompanies([...records.values()].flat());
}
