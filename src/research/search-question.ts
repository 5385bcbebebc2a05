import type { Company } from "../core/company.ts";
import { MAX_PAGES } from "../core/document.ts";
import type { Period } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { findCompanyDocuments } from "../library/catalog.ts";
import type { DocumentFilter } from "../library/document-rows.ts";
import { loadedPeriods } from "../library/documents.ts";
import { readKeyword } from "../search/keyword.ts";
import { type Fragment, searchReports } from "../search/search.ts";
import { companiesIn } from "./companies-in.ts";
import { keywordsOf, wordsOf } from "./words.ts";

const MAX_RESULTS = 10;
const MAX_COMPANIES = 4;
const MAX_YEARS = 3;
/** "2024", "FY2024", "2024年". */
const YEAR = /(?:\bFY ?|(?<![\d.,$]))((?:19|20)\d\d)(?![\d%]|[.,]\d)年?/gi;
const INTERIM_NAMES: [Period, RegExp][] = [
  ["q1", /(?<![a-z])(?:Q1|1Q)(?![a-z])|\bfirst[- ]quarter\b|第?一季[度报]/i],
  [
    "h2",
    /(?<![a-z])(?:Q2|2Q|H1|1H)(?![a-z])|\bsecond[- ]quarter\b|\bfirst[- ]half\b|\bhalf[- ]year\b|\binterim\b|第?二季度|上?半年[度报]?|中[期报]/i,
  ],
  ["q3", /(?<![a-z])(?:Q3|3Q)(?![a-z])|\bthird[- ]quarter\b|[第前]?三季[度报]/i],
];
/** A question that names only a company is about what it does. */
const OVERVIEW = ["business overview", "revenue"];

/** The report types that a question names, latest first, and the question without those words. */
function periodsIn(question: string): { periods: string[]; rest: string } {
  const [period = "a4", name = /^$/] = INTERIM_NAMES.find(([, pattern]) => pattern.test(question)) ?? [];
  const withoutPeriod = question.replace(name, " ");
  const years = [...new Set(Array.from(withoutPeriod.matchAll(YEAR), ([, year]) => year))].sort().reverse();
  return {
    periods: years.slice(0, MAX_YEARS).map((year) => `${year}${period}`),
    rest: withoutPeriod.replace(YEAR, " "),
  };
}

/** The named periods that are loaded. With none, every document is searched, since later ones print comparatives. */
async function companyFilter(env: Env, company: Company, periods: string[]): Promise<DocumentFilter> {
  const { documents } = await findCompanyDocuments(env, company, { names: periods });
  return documents.length > 0 ? { names: documents.map(({ id }) => id) } : { withoutSuperseded: true };
}

async function libraryFilter(env: Env, periods: string[]): Promise<DocumentFilter> {
  const loaded = await loadedPeriods(env);
  const named = periods.find((period) => loaded.includes(period));
  return named ? { names: [named] } : { withoutSuperseded: true };
}

/** The pages that best answer a plain question, and the keywords that it was searched by. Companies take turns. */
export async function searchQuestion(
  env: Env,
  question: string,
): Promise<{ keywords: string[]; fragments: Fragment[] }> {
  const { periods, rest } = periodsIn(question);
  const words = wordsOf(rest);
  const mentions = await companiesIn(env, words);
  const companies = [...new Set(mentions.map(({ company }) => company))].slice(0, MAX_COMPANIES);
  const naming = new Set(mentions.flatMap((mention) => mention.words));
  const topics = keywordsOf(words.filter((word) => !naming.has(word)));
  const keywords = topics.length === 0 && companies.length > 0 ? OVERVIEW : topics;
  if (keywords.length === 0) return { keywords, fragments: [] };

  const query = { keywords: keywords.map(readKeyword), needed: 1, pageMin: 1, pageMax: MAX_PAGES };
  const scopes =
    companies.length > 0
      ? companies.map(async (company) => ({
          market: company.market,
          stockCode: company.stockCode,
          filter: await companyFilter(env, company, periods),
        }))
      : [libraryFilter(env, periods).then((filter) => ({ filter }))];
  const results = await Promise.all(
    scopes.map(async (scope) => (await searchReports(env, await scope, query, MAX_RESULTS)).fragments),
  );
  const inTurns = Array.from({ length: MAX_RESULTS }, (_, turn) =>
    results.flatMap((fragments) => fragments[turn] ?? []),
  );
  return { keywords, fragments: inTurns.flat().slice(0, MAX_RESULTS) };
}
