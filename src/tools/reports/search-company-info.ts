import { z } from "zod";
import { displayName, scriptOf } from "../../core/company-names.ts";
import { MARKETS } from "../../core/identifiers.ts";
import type { Job } from "../../core/job.ts";
import { ensureCompanyLists } from "../../loading/company-lists.ts";
import { findCompanies } from "../../search/find-companies.ts";
import { defineTool } from "../define/define-tool.ts";

const MAX_COMPANIES = 100;

function listsNote({ status, fault, items }: Job): string {
  if (status === "loading")
    return "The company lists are still being fetched, so this may be incomplete. Call again in a moment.";
  const cause = (fault ?? items.find((item) => item.fault)?.fault)?.error;
  return `The company lists could not be fetched. ${cause} loadFinancialReports works without them, given a code.`;
}

export const searchCompanyInfo = defineTool({
  name: "searchCompanyInfo",
  title: "Find a company",
  description: "Find a listed company's stock code, best match first. Call this first, then financialKeywordSearch.",
  readOnly: true,
  idempotent: true,
  parameters: {
    query: z
      .string()
      .max(200)
      .describe("Chinese or English name, part of one, pinyin initials or code. Example: Ping An Bank"),
    market: z.enum(MARKETS).describe("One market a call. Example: CN-A"),
    size: z.number().int().min(1).default(5).describe("Default 5, at most 100. Example: 10"),
  },
  async run({ query, market, size }, { env }) {
    const listsJob = await ensureCompanyLists(env, market);
    const companies = await findCompanies(env, query, market, Math.min(size, MAX_COMPANIES));
    const found = companies.map((company) => ({
      stockCode: company.stockCode,
      stockName: displayName(company, scriptOf(query)),
      market: company.market,
      listingDate: company.listingDate ?? null,
    }));
    const hint = `No ${market} company matches. Try a shorter part of the name, its other language, its code or another market.`;
    const notes = listsJob ? [listsNote(listsJob)] : found.length === 0 ? [hint] : [];
    return { texts: [JSON.stringify(found), ...notes] };
  },
});
