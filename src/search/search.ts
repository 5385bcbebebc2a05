import type { Company } from "../core/company.ts";
import type { StoredDocument } from "../core/document.ts";
import type { Env } from "../env.ts";
import { describeCopies } from "../library/documents.ts";
import { CopyChanged, retryIfCopyChanged } from "../library/lookup-error.ts";
import { type PageText, readPageTexts } from "../library/pages.ts";
import { type MarketScope, rankAcrossCompanies } from "./across-companies.ts";
import { cutFragment, fragmentBudget } from "./fragment.ts";
import { readCompanyIndexes } from "./index/read-index.ts";
import { termsNeeded } from "./keyword.ts";
import { type Query, type Ranking, rankPages } from "./rank.ts";

/** Without `stockCode`, every company is searched. */
export type Scope = MarketScope & { stockCode?: string };

export interface Fragment {
  company: Company;
  document: StoredDocument;
  page: number;
  score: number;
  content: string;
}

export interface SearchResult {
  fragments: Fragment[];
  /** For each keyword, how many pages of the scope match it. */
  pagesMatching: number[];
}

type NamedDocument = Pick<Fragment, "company" | "document">;

/** Bounds how much page text is in memory at once. */
const PAGES_PER_READ = 250;

async function rank(env: Env, scope: Scope, query: Query, size: number): Promise<Ranking<NamedDocument>> {
  const { stockCode, market, filter } = scope;
  if (stockCode !== undefined) {
    const { company, indexes } = await readCompanyIndexes(
      env,
      { stockCode, market },
      filter,
      termsNeeded(query.keywords),
    );
    const newestFirst = indexes
      .reverse()
      .map(({ report, index }) => ({ report: { company, document: report }, index }));
    return rankPages(newestFirst, query);
  }
  const ranking = await rankAcrossCompanies(env, scope, query, size);
  const described = await describeCopies(env, [...new Set(ranking.hits.map(({ report }) => report.copy))]);
  const hits = ranking.hits.map((hit) => {
    const report = described.get(hit.report.copy);
    if (!report) throw new CopyChanged();
    return { ...hit, report };
  });
  return { ...ranking, hits };
}

/** The best `size` pages of a company's reports, or of every company's report of one type, each cut to a fragment. */
export function searchReports(env: Env, scope: Scope, query: Query, size: number): Promise<SearchResult> {
  return retryIfCopyChanged(async () => {
    const { hits, pagesMatching, rarities } = await rank(env, scope, query, size);
    const shown = hits.slice(0, size);
    const fragments: Fragment[] = [];
    for (let from = 0; from < shown.length; from += PAGES_PER_READ) {
      const batch = shown.slice(from, from + PAGES_PER_READ);
      const texts = await readPageTexts(
        env,
        batch.map(({ report, page }) => ({ document: report.document, page })),
      );
      batch.forEach(({ report, page, score, evidence }, at) => {
        const mentions = evidence?.keywords.map((keyword) =>
          keyword.mentions.map((mention) => ({ ...mention, position: mention.position - evidence.start })),
        );
        const sought = { keywords: query.keywords, rarities, mentions };
        const content = cutFragment(texts[at] as PageText, sought, fragmentBudget(size, from + at));
        fragments.push({ ...report, page, score, content });
      });
    }
    return { fragments, pagesMatching };
  });
}
