import { citedName } from "../../charts/citation.ts";
import type { Language } from "../../charts/model.ts";
import { displayName } from "../../core/company-names.ts";
import type { Original } from "../../core/document.ts";
import { hasChinese } from "../../core/fold.ts";
import type { Page } from "../../core/page.ts";
import type { Env } from "../../env.ts";
import type { FoundDocument } from "../../library/documents.ts";
import { readPages } from "../../library/pages.ts";
import { keywordSpans } from "../../search/highlights.ts";
import type { OriginalPage } from "../../viewer/reader/page-data.ts";
import { findMatches } from "./matches.ts";
import { kindOf, originalOfPage } from "./originals.ts";
import { citedSpans, type ReaderQuery } from "./place.ts";
import { NEIGHBOURS, printedPageNumber } from "./printed-page.ts";
import type { ReaderPage } from "./reader-page.ts";

/** A link that has been checked, and what it asks for. */
export interface Visit extends FoundDocument {
  /** The link's path, under which the document's originals are too. */
  path: string;
  query: ReaderQuery;
  prefersChinese: boolean;
}

/** As on a chart's page, the language is that of the content, unless the visitor has asked for another. */
function languageOf({ query, prefersChinese, document, chapters }: Visit): Language {
  const titles = [...chapters, ...document.statements].map(({ title }) => title).join("") || document.title;
  const isChinese = titles ? hasChinese(titles) && !/[a-z]{5}/.test(titles) : document.market === "CN-A";
  return query.lang ?? (prefersChinese || isChinese ? "zh" : "en");
}

function fileUrl({ path, query }: Visit, form: "original" | "filing", index: number): string {
  return `${path}/${form}/${index + 1}${query.sig ? `?${new URLSearchParams({ sig: query.sig })}` : ""}`;
}

function originalPage(visit: Visit): OriginalPage | undefined {
  const { originals = [] } = visit.document;
  const source = originalOfPage(originals, visit.query.page);
  if (!source) return undefined;
  const original = originals[source.index] as Original;
  const kind = kindOf(original);
  const url = fileUrl(visit, kind === "html" ? "filing" : "original", source.index);
  return kind && { kind, url, size: original.size, page: source.page };
}

/** Reads what one page of the reader shows. */
export async function openPage(env: Env, visit: Visit): Promise<Omit<ReaderPage, "filesUrl">> {
  const { company, document, chapters, query } = visit;
  const first = Math.max(1, query.page - NEIGHBOURS);
  const [pages, matches] = await Promise.all([
    readPages(env, document, first, query.page + NEIGHBOURS - first + 1),
    query.find ? findMatches(env, document, query.find) : undefined,
  ]);
  const { text, layout } = pages[query.page - first] as Page;
  const citesPlace = [query.row, query.column, query.length].some((part) => part !== undefined);
  const keywords = query.find ? [query.find] : query.q;
  const spans = citesPlace ? citedSpans(text, query) : keywordSpans(text, keywords);
  const language = languageOf(visit);
  const companyName = displayName(company, language === "zh" ? "chinese" : "latin");
  return {
    title: citedName({ ...document, company: companyName }, language),
    language,
    pageCount: document.pageCount,
    outline: { chapters, statements: document.statements },
    sourceUrl: document.sourceUrl,
    downloadUrls: (document.originals ?? []).map((_, index) => fileUrl(visit, "original", index)),
    query,
    printedNumber: printedPageNumber(new Map(pages.map((page, at) => [first + at, page.text])), query.page),
    data: { text, layout, spans, original: originalPage(visit) },
    hasPlace: !citesPlace || spans.length > 0,
    matches,
  };
}
