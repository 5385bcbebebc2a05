import type { Company } from "../../src/reports/company.ts";
import type { LibraryClient } from "../library/client.ts";
import type { CompanyListSource } from "../sources/source.ts";
import { count, type Tally } from "./tally.ts";

/**
 * Merges each list into the library's. A list that is refused loads nothing, and the others still load.
 * A dry run returns the companies that it did not write, so that the reports are identified as they would be.
 */
export async function loadCompanyLists(
  client: LibraryClient,
  lists: CompanyListSource[],
  tally: Tally,
  dryRun = false,
): Promise<Company[]> {
  const unwritten: Company[][] = [];
  for (const { name, download } of lists) {
    try {
      const companies = await download();
      const change = dryRun
        ? "not written"
        : `${(await client.putCompanies(companies)).toLocaleString("en-US")} new or changed`;
      if (dryRun) unwritten.push(companies);
      tally.lists++;
      tally.output.log(`${name}: ${count(companies.length, "company", "companies")}, ${change}`);
    } catch (error) {
      tally.fail({ label: name }, error);
    }
  }
  return unwritten.flat();
}
