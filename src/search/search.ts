import type { Company } from "../core/company.ts";
import type { Market } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import type { CatalogEntry } from "../library/catalog.ts";
import { companyId, readCompanies } from "../library/companies.ts";
import { type PageText, readPageTexts } from "../library/pages.ts";
import { readCompanyIndexes } from "../library/report-index.ts";
import { retryIfReportChanged, type ScopeRequest } from "../library/scoped-read.ts";
import { rankAcrossCompanies } from "./across-companies.ts";
import { cutFragment, fragmentBudget } from "./fragment.ts";
import { termsNeeded } from "./keyword.ts";
import { type Query, type Ranking, rankPages } from "./rank.ts";

export type Scope = ScopeRequest | { stockCode?: undefined; reportType: string; market?: Market };

export interface Fragment {
  company: Company;
  reportType: string;
  page: number;
  score: number;
  content: string;
}

export interface SearchResult {
  fragments: Fragment[];
  /** For each keyword, how many pages of the scope match it. */
  pagesMatching: number[];
}

type NamedReport = CatalogEntry & { company: Company };

/** Bounds how much page text is in memory at once. */
const PAGES_PER_READ = 250;

async function rank(env: Env, scope: Scope, query: Query, size: number): Promise<Ranking<NamedReport>> {
  if (scope.stockCode !== undefined) {
    const { company, indexes } = await readCompanyIndexes(env, scope, termsNeeded(query.keywords));
    const newestFirst = indexes.reverse().map(({ report, index }) => ({ report: { ...report, company }, index }));
    return rankPages(newestFirst, query);
  }
  const ranking = await rankAcrossCompanies(env, scope, query, size);
  const companies = await readCompanies(env, [...new Set(ranking.hits.map(({ report }) => report))]);
  const hits = ranking.hits.map((hit) => {
    const company = companies.get(companyId(hit.report))?.company as Company;
    return { ...hit, report: { ...hit.report, company } };
  });
  return { ...ranking, hits };
}

/** The best `size` pages of a company's reports, or of every company's report of one type, each cut to a fragment. */
export function searchReports(env: Env, scope: Scope, query: Query, size: number): Promise<SearchResult> {
  return retryIfReportChanged(async () => {
    const { hits, pagesMatching, rarities } = await rank(env, scope, query, size);
    const shown = hits.slice(0, size);
    const fragments: Fragment[] = [];
    for (let from = 0; from < shown.length; from += PAGES_PER_READ) {
      const batch = shown.slice(from, from + PAGES_PER_READ);
      const texts = await readPageTexts(env, batch);
      batch.forEach(({ report, page, score, evidence }, at) => {
        const mentions = evidence?.keywords.map((keyword) =>
          keyword.mentions.map((mention) => ({ ...mention, position: mention.position - evidence.start })),
        );
        const sought = { keywords: query.keywords, rarities, mentions };
        const content = cutFragment(texts[at] as PageText, sought, fragmentBudget(size, from + at));
        fragments.push({ company: report.company, reportType: report.reportType, page, score, content });
      });
    }
    return { fragments, pagesMatching };
  });
}
