/** Asks the search index which pages may hold a table, so that only their tables are read. */
import type { StoredDocument } from "../../core/document.ts";
import type { Table } from "../../core/table.ts";
import type { Env } from "../../env.ts";
import type { CompanyDocuments } from "../../library/catalog.ts";
import type { DocumentFilter } from "../../library/document-rows.ts";
import type { CompanyRequest } from "../../library/lookup-error.ts";
import { type IndexedReport, readCompanyIndexes, readIndexes } from "../../search/index/read-index.ts";
import { isSearchable, type Keyword, readKeyword, termsNeeded } from "../../search/keyword.ts";
import { rankPages } from "../../search/rank.ts";
import { titleParts } from "./match-words.ts";

/** Prose about a subject often outranks its table, so the net is wide. */
const PAGES_FOR_WORDS = 40;
const PAGES_FOR_TABLE = 12;
const MAX_KEYWORDS = 10;
const MAX_KEYWORD_CHARACTERS = 60;

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

function keywordsOf(texts: string[]): Keyword[] {
  return [...new Set(texts)].filter(isSearchable).slice(0, MAX_KEYWORDS).map(readKeyword);
}

function bestPages(report: IndexedReport<StoredDocument>, keywords: Keyword[], count: number): number[] {
  const { hits } = rankPages([report], { keywords, needed: 1, pageMin: 1, pageMax: report.report.pageCount });
  return hits.slice(0, count).map(({ page }) => page);
}

/** The company's documents and, for each, the pages that best match the words, together or one by one. */
export async function pagesWithWords(
  env: Env,
  request: CompanyRequest,
  filter: DocumentFilter,
  words: string,
): Promise<CompanyDocuments & { pages: number[][] }> {
  const single = [...segmenter.segment(words)].map(({ segment }) => segment).filter((word) => word.length > 1);
  const keywords = keywordsOf([words, ...single]);
  const { company, indexes } = await readCompanyIndexes(env, request, filter, termsNeeded(keywords));
  const pages = indexes.map((report) => bestPages(report, keywords, PAGES_FOR_WORDS));
  return { company, documents: indexes.map(({ report }) => report), pages };
}

/** A table's title and first labels, without the years and footnote marks that another report would not share. */
function keywordsOfTable({ title, rows }: Table): Keyword[] {
  const lines = [...titleParts(title), ...rows.flatMap(({ section = "", label }) => [section, label])];
  const bare = lines.map((line) => line.replace(/[(（][^()（）]*[)）]|\d+/g, " ").trim());
  return keywordsOf(bare.filter((line) => line.length <= MAX_KEYWORD_CHARACTERS));
}

/** For each document, the pages that are most like any of the tables. */
export async function pagesLike(env: Env, documents: StoredDocument[], tables: Table[]): Promise<number[][]> {
  const keywordLists = tables.map(keywordsOfTable);
  const indexes = await readIndexes(env, documents, termsNeeded(keywordLists.flat()));
  return indexes.map((report) => [
    ...new Set(keywordLists.flatMap((keywords) => bestPages(report, keywords, PAGES_FOR_TABLE))),
  ]);
}
