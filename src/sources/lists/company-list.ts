import { type Company, companySchema } from "../../core/company.ts";
import { Refusal, refuse } from "../../core/refusal.ts";
import { COMPANY_LAYOUTS } from "./company-layouts.ts";
import { dateReader } from "./dates.ts";
import type { ListFile } from "./sheets.ts";
import { mapRows, readRows } from "./table.ts";

/** The NYSE's suffixes, and Nasdaq's fifth letter, for warrants, rights, units and when-issued trading. */
const NOT_A_SHARE = /-(WT[A-Z]?|WS|RI|RW|WI|UN)$|^[A-Z]{4}[WRU]$/;

/** The SEC's list does not say what a ticker is, so its shape decides, and only beside a plain ticker of the issuer. */
function withoutWarrants(companies: Company[]): Company[] {
  const withShares = new Set(companies.filter(({ stockCode }) => !NOT_A_SHARE.test(stockCode)).map((c) => c.issuerId));
  return companies.filter(
    ({ stockCode, issuerId }) => !(issuerId && withShares.has(issuerId) && NOT_A_SHARE.test(stockCode)),
  );
}

/** The companies of an exchange's list or of our own CSV. One bad row refuses the list, and all are named. */
export async function parseCompanyList(file: ListFile): Promise<Company[]> {
  const rows =
    (await readRows(file, COMPANY_LAYOUTS)) ??
    refuse(
      `${file.name} has no header of a company list.`,
      "Give an exchange's own file, or a CSV with the header market,stockCode,stockName,listingDate.",
    );
  const readDate = dateReader(rows.flatMap(({ values }) => values.listed ?? []));
  const { items, faults } = mapRows(rows, ({ layout, values }) => {
    const company = layout.company(values);
    if (!company) return [];
    if (values.listed) company.listingDate = readDate(values.listed);
    if (!companySchema.safeParse(company).success) refuse("A name is too long.", "Keep names to 300 characters.");
    return [company];
  });
  if (faults.length > 0) throw new Refusal(faults);
  if (items.length === 0) refuse(`${file.name} lists no shares.`, "Download the exchange's list of equities.");
  return withoutWarrants(items);
}
