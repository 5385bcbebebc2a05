import { z } from "zod";
import { placeUrl } from "../../core/citation.ts";
import { documentName, parseDocumentName } from "../../core/document.ts";
import { refuse } from "../../core/refusal.ts";
import { readPageRun } from "../../library/pages.ts";
import { readerUrl } from "../../library/reader-links.ts";
import { defineTool } from "../define/define-tool.ts";
import { optionalMarket, reportType, reportTypeFaults, stockCode } from "./parameters.ts";

const MAX_PAGES_PER_CALL = 5;

export const getFinancialReportPages = defineTool({
  name: "getFinancialReportPages",
  title: "Read report pages",
  description: "Read whole pages of a report, one table row a line. The first 3 to 5 pages hold the contents.",
  readOnly: true,
  idempotent: true,
  parameters: {
    stockCode: stockCode.describe("Code or name. Example: 000001"),
    reportType: reportType.describe("Fiscal year plus a4, h2, q1 or q3; or a document id. Example: 2024a4"),
    startPage: z.number().int().min(1).describe("From 1, by position in the file. Example: 122"),
    pageCount: z.number().int().min(1).default(MAX_PAGES_PER_CALL).describe("Default and maximum 5. Example: 2"),
    market: optionalMarket,
  },
  check: (args) => reportTypeFaults(args.reportType),
  async run({ stockCode, market, startPage, ...args }, context) {
    const { company, document, texts } = await readPageRun(
      context.env,
      { stockCode, market },
      parseDocumentName(args.reportType) as string,
      startPage,
      Math.min(args.pageCount, MAX_PAGES_PER_CALL),
    );
    const name = documentName(document);
    if (texts.length === 0) {
      refuse(
        `Parameter 'startPage' is ${startPage}, but ${company.stockCode} ${name} has ${document.pageCount} pages.`,
        `Use a startPage from 1 to ${document.pageCount}.`,
      );
    }
    const pages = texts.map((_, index) => startPage + index);
    const source = `[stock_code]: ${company.stockCode}\n[report_type]: ${name}\n[market]: ${company.market}`;
    const blocks = texts.map((text, index) => `--- Page ${pages[index]} ---\n${text}\n${source}`);
    const opening = `Found ${texts.length} documents. Showing ${texts.length} pages starting from ${startPage}:`;

    const link = readerUrl(context, document);
    const urls = link ? pages.map((page) => placeUrl(link, { page })) : [];
    const unreadable = pages.filter((page) => document.unreadablePages?.includes(page));
    const warning =
      unreadable.length > 0
        ? `The text of page ${unreadable.join(", ")} could not be read: see the original.`
        : undefined;
    return { texts: [[opening, ...blocks].join("\n\n"), JSON.stringify({ urls, warning })] };
  },
});
