import { z } from "zod";
import { parseReportType } from "../../core/identifiers.ts";
import { refuse } from "../../core/refusal.ts";
import { readPageRun } from "../../library/pages.ts";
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
    stockCode: stockCode.describe("From searchCompanyInfo. Example: 000001"),
    reportType: reportType.describe("Fiscal year plus a4, h2, q1 or q3. Example: 2024a4"),
    startPage: z.number().int().min(1).describe("From 1, by position in the file. Example: 122"),
    pageCount: z.number().int().min(1).default(MAX_PAGES_PER_CALL).describe("Default and maximum 5. Example: 2"),
    market: optionalMarket,
  },
  check: (args) => reportTypeFaults(args.reportType),
  async run({ stockCode, market, startPage, ...args }, { env }) {
    const request = { stockCode, market, reportType: parseReportType(args.reportType) as string };
    const { company, report, texts } = await readPageRun(
      env,
      request,
      startPage,
      Math.min(args.pageCount, MAX_PAGES_PER_CALL),
    );
    if (texts.length === 0) {
      refuse(
        `Parameter 'startPage' is ${startPage}, but ${company.stockCode} ${report.reportType} has ${report.pageCount} pages.`,
        `Use a startPage from 1 to ${report.pageCount}.`,
      );
    }
    const source = `[stock_code]: ${company.stockCode}\n[report_type]: ${report.reportType}\n[market]: ${company.market}`;
    const blocks = texts.map((text, index) => `--- Page ${startPage + index} ---\n${text}\n${source}`);
    const opening = `Found ${texts.length} documents. Showing ${texts.length} pages starting from ${startPage}:`;
    return { texts: [[opening, ...blocks].join("\n\n")] };
  },
});
