import { z } from "zod";
import { placeUrl } from "../../core/citation.ts";
import { displayName, type Script } from "../../core/company-names.ts";
import { DOCUMENT_ID, documentName, documentTitle, MAX_PAGES, parseDocumentName } from "../../core/document.ts";
import { hasChinese } from "../../core/fold.ts";
import { type Fault, quote } from "../../core/refusal.ts";
import type { DocumentFilter } from "../../library/document-rows.ts";
import { readerUrl } from "../../library/reader-links.ts";
import { isSearchable, keywordsNeeded, MATCH_MODES, readKeyword } from "../../search/keyword.ts";
import { type Fragment, type SearchResult, searchReports } from "../../search/search.ts";
import { type Arguments, defineTool } from "../define/define-tool.ts";
import {
  documentFilterParameters,
  optionalMarket,
  publishedFaults,
  reportType,
  reportTypeFaults,
  stockCode,
} from "./parameters.ts";

const MAX_FRAGMENTS = 1000;
const LARGE_SIZE = 50;
const MAX_LINKED_FRAGMENTS = 20;
const MAX_UNREADABLE_PAGES_NAMED = 10;

const parameters = {
  keywords: z
    .array(z.string().max(100))
    .min(1)
    .max(5)
    .describe('1 to 5 terms, not sentences; best in Chinese for CN-A. Example: ["net profit"]'),
  stockCode: stockCode.optional().describe("Code or name; omit for all. Example: 000001"),
  reportType: reportType
    .optional()
    .describe("Fiscal year + a4 (annual), h2 (half-year), q1 or q3; or a document id. Example: 2024a4"),
  market: optionalMarket,
  matchMode: z.enum(MATCH_MODES).default("ANY").describe("Default ANY; MOST is 70%. Example: ALL"),
  size: z.number().int().min(1).default(5).describe("Default 5. Example: 10"),
  pageMin: z.number().int().min(1).optional().describe("Example: 100"),
  pageMax: z.number().int().min(1).optional().describe("Example: 150"),
  ...documentFilterParameters,
};
type Search = Arguments<typeof parameters>;

function check(args: Partial<Search>, faulty: object): Fault[] {
  const faults = [...reportTypeFaults(args.reportType), ...publishedFaults(args)];
  args.keywords?.forEach((keyword, index) => {
    if (isSearchable(keyword)) return;
    faults.push({
      error: `Parameter 'keywords' has ${quote(keyword)} at index ${index}, which has no letter or digit.`,
      suggestion: 'Leave it out, or use a word or number. Example: ["revenue"]',
    });
  });
  if (!["stockCode", "reportType", "publishedFrom"].some((name) => name in args || name in faulty)) {
    faults.push({
      error: "Neither 'stockCode' nor 'reportType' is given.",
      suggestion:
        "Give 'stockCode' (from searchCompanyInfo) to search one company, or 'reportType' (such as 2024a4) or 'publishedFrom' (such as 2025-01-01) to search across companies.",
    });
  }
  if (args.pageMin && args.pageMax && args.pageMin > args.pageMax) {
    faults.push({
      error: `Parameter 'pageMin' (${args.pageMin}) is above 'pageMax' (${args.pageMax}).`,
      suggestion: `Swap them: pageMin ${args.pageMax}, pageMax ${args.pageMin}.`,
    });
  }
  return faults;
}

function filterOf({ reportType, kinds, publishedFrom, publishedTo }: Search): DocumentFilter {
  const name = reportType && parseDocumentName(reportType);
  const hasKinds = Boolean(kinds?.length);
  if (name && !hasKinds && !publishedFrom && !publishedTo) return { names: [name] };
  const isId = DOCUMENT_ID.test(name ?? "");
  return {
    periodOrId: name,
    // With `kinds`, a period means its documents of those kinds: the earnings release beside the annual report.
    bestOnly: Boolean(name) && !isId && !hasKinds,
    withoutSuperseded: !isId && !kinds?.includes("summary"),
    kinds,
    publishedFrom,
    publishedTo,
  };
}

const showScore = (fragment?: Fragment): string | undefined => fragment?.score.toFixed(1);

function showFragments(fragments: Fragment[], script: Script): string {
  const blocks = fragments.map((fragment, index) =>
    [
      `--- Fragment ${index + 1} (Score: ${showScore(fragment)}) ---`,
      `Report: ${displayName(fragment.company, script)} ${documentTitle(fragment.document)}`,
      `market: ${fragment.company.market}`,
      `stock_code: ${fragment.company.stockCode}`,
      `report_type: ${documentName(fragment.document)}`,
      `Page: ${fragment.page}`,
      `Content: ${fragment.content}`,
    ].join("\n"),
  );
  const range = `${showScore(fragments[0])} - ${showScore(fragments.at(-1))}`;
  return [`Found ${fragments.length} matching fragments (total score range: ${range}):`, ...blocks].join("\n\n");
}

function explainNoDocuments(args: Search): string {
  const given = (["reportType", "kinds", "publishedFrom", "publishedTo"] as const).filter((name) => args[name]?.length);
  const conditions = given.map((name) => `${name} ${args[name]}`).join(", ");
  return `Found 0 matching fragments. No loaded document fits ${conditions}. Widen these, or see what is loaded with listFinancialReports.`;
}

function explainNoMatch(args: Search, { pagesMatching, documentsSearched }: SearchResult): string {
  if (documentsSearched === 0) return explainNoDocuments(args);
  const { keywords, matchMode, pageMin, pageMax } = args;
  const unmatched = keywords.filter((_, index) => pagesMatching[index] === 0);
  const counts = keywords.map((keyword, index) => `${quote(keyword)} ${pagesMatching[index]}`).join(", ");
  const tips = [
    unmatched.length < keywords.length && "matchMode ANY or fewer keywords",
    (pageMin || pageMax) && "no page range",
    unmatched.length > 0 && "shorter or other terms, in Simplified Chinese for CN-A and in English for HK and US",
  ];
  const cause =
    unmatched.length > 0
      ? `These keywords matched nothing: ${unmatched.map(quote).join(", ")}.`
      : `Each keyword matched some page, but no page has enough of them for ${matchMode} (pages matched: ${counts}).`;
  return `Found 0 matching fragments. ${cause} Try ${tips.filter(Boolean).join("; or ")}.`;
}

function unreadableWarning({ partlyUnreadable }: SearchResult): string | undefined {
  const lists = partlyUnreadable.map((document) => {
    const pages = document.unreadablePages ?? [];
    const others = pages.length - MAX_UNREADABLE_PAGES_NAMED;
    const named = pages.slice(0, MAX_UNREADABLE_PAGES_NAMED).join(", ") + (others > 0 ? ` and ${others} more` : "");
    return `${document.stockCode} ${documentName(document)} page ${named}`;
  });
  if (lists.length === 0) return undefined;
  return `Pages whose text could not be read were not searched, such as ${lists.join("; ")}. See the original.`;
}

export const financialKeywordSearch = defineTool({
  name: "financialKeywordSearch",
  title: "Search reports",
  description:
    "Find pages by keywords, or a statement by its name with ALL. Then read them with getFinancialReportPages.",
  readOnly: true,
  idempotent: true,
  parameters,
  check,
  isLarge: ({ size, reportType }) => size > LARGE_SIZE || !reportType,
  async run(args, context) {
    const keywords = args.keywords.map(readKeyword);
    const scope = { stockCode: args.stockCode, market: args.market, filter: filterOf(args) };
    const needed = keywordsNeeded(args.matchMode, keywords.length);
    const query = { keywords, needed, pageMin: args.pageMin ?? 1, pageMax: args.pageMax ?? MAX_PAGES };
    const result = await searchReports(context.env, scope, query, Math.min(args.size, MAX_FRAGMENTS));
    const { fragments, total } = result;
    const urls = fragments.slice(0, MAX_LINKED_FRAGMENTS).flatMap(({ document, page }) => {
      const link = readerUrl(context, document);
      return link ? placeUrl(link, { page }, args.keywords) : [];
    });
    const script = args.keywords.some(hasChinese) ? "chinese" : "latin";
    const found = fragments.length > 0 ? showFragments(fragments, script) : explainNoMatch(args, result);
    return { texts: [found, JSON.stringify({ total, urls, warning: unreadableWarning(result) })] };
  },
});
