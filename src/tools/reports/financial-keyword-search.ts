import { z } from "zod";
import { placeUrl } from "../../core/citation.ts";
import { displayName, type Script } from "../../core/company-names.ts";
import { documentName, documentTitle, MAX_PAGES, parseDocumentName } from "../../core/document.ts";
import { hasChinese } from "../../core/fold.ts";
import { type Fault, quote } from "../../core/refusal.ts";
import { readerUrl } from "../../library/reader-links.ts";
import { isSearchable, keywordsNeeded, MATCH_MODES, readKeyword } from "../../search/keyword.ts";
import { type Fragment, type Scope, searchReports } from "../../search/search.ts";
import { type Arguments, defineTool } from "../define/define-tool.ts";
import { optionalMarket, reportType, reportTypeFaults, stockCode } from "./parameters.ts";

const MAX_FRAGMENTS = 1000;
const MAX_LINKED_FRAGMENTS = 20;

const parameters = {
  keywords: z
    .array(z.string().max(100))
    .min(1)
    .max(5)
    .describe(
      '1 to 5 terms, not sentences; best in Simplified Chinese for CN-A, English for HK and US. Example: ["net profit", "YoY growth"]',
    ),
  stockCode: stockCode.optional().describe("Leave out to search across companies. Example: 000001"),
  reportType: reportType
    .optional()
    .describe(
      "Fiscal year plus a4 (annual), h2 (half-year), q1 or q3. Required without stockCode; else default all. Example: 2024a4",
    ),
  market: optionalMarket,
  matchMode: z.enum(MATCH_MODES).default("ANY").describe("Default ANY; MOST is 70% of the keywords. Example: ALL"),
  size: z.number().int().min(1).default(5).describe("Default 5, at most 1000. Example: 10"),
  pageMin: z.number().int().min(1).optional().describe("First page. Example: 100"),
  pageMax: z.number().int().min(1).optional().describe("Last page. Example: 150"),
};
type Search = Arguments<typeof parameters>;

function check(args: Partial<Search>, faulty: object): Fault[] {
  const faults = reportTypeFaults(args.reportType);
  args.keywords?.forEach((keyword, index) => {
    if (isSearchable(keyword)) return;
    faults.push({
      error: `Parameter 'keywords' has ${quote(keyword)} at index ${index}, which has no letter or digit.`,
      suggestion: 'Leave it out, or use a word or number. Example: ["revenue"]',
    });
  });
  if (!["stockCode", "reportType"].some((name) => name in args || name in faulty)) {
    faults.push({
      error: "Neither 'stockCode' nor 'reportType' is given.",
      suggestion:
        "Give 'stockCode' (from searchCompanyInfo) to search one company, or 'reportType', such as 2024a4, to search across companies.",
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

function explainNoMatch({ keywords, matchMode, pageMin, pageMax }: Search, pagesMatching: number[]): string {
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

export const financialKeywordSearch = defineTool({
  name: "financialKeywordSearch",
  title: "Search reports",
  description:
    "Find the pages of financial reports that match keywords or their equivalents, best first. Find a statement by its name " +
    "with matchMode ALL. Then read the pages with getFinancialReportPages.",
  readOnly: true,
  idempotent: true,
  parameters,
  check,
  async run(args, context) {
    const keywords = args.keywords.map(readKeyword);
    const name = args.reportType && parseDocumentName(args.reportType);
    const filter = name ? { names: [name] } : { withoutSuperseded: true };
    const scope: Scope = { stockCode: args.stockCode, market: args.market, filter };
    const needed = keywordsNeeded(args.matchMode, keywords.length);
    const query = { keywords, needed, pageMin: args.pageMin ?? 1, pageMax: args.pageMax ?? MAX_PAGES };
    const { fragments, pagesMatching } = await searchReports(
      context.env,
      scope,
      query,
      Math.min(args.size, MAX_FRAGMENTS),
    );
    if (fragments.length === 0) return { texts: [explainNoMatch(args, pagesMatching)] };
    const urls = fragments.slice(0, MAX_LINKED_FRAGMENTS).flatMap(({ document, page }) => {
      const link = readerUrl(context, document);
      return link ? placeUrl(link, { page }, args.keywords) : [];
    });
    const script = args.keywords.some(hasChinese) ? "chinese" : "latin";
    return { texts: [showFragments(fragments, script), JSON.stringify({ urls })] };
  },
});
