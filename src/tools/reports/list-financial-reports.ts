import { displayName } from "../../core/company-names.ts";
import { parseReportType, reportTypeTitle } from "../../core/identifiers.ts";
import { findCompanyReports, requireReport } from "../../library/catalog.ts";
import { defineTool } from "../define/define-tool.ts";
import { optionalMarket, reportType, reportTypeFaults, stockCode } from "./parameters.ts";

export const listFinancialReports = defineTool({
  name: "listFinancialReports",
  title: "List a company's reports",
  description: "List a company's loaded reports, with the page where each consolidated statement starts.",
  readOnly: true,
  idempotent: true,
  parameters: {
    stockCode: stockCode.describe("From searchCompanyInfo. Example: 000001"),
    market: optionalMarket,
    reportType: reportType.optional().describe("Adds that report's chapters and their pages. Example: 2024a4"),
  },
  check: (args) => reportTypeFaults(args.reportType),
  async run({ stockCode, market, reportType }, { env }) {
    const found = await findCompanyReports(env, { stockCode, market });
    const detailed = reportType ? requireReport(found, parseReportType(reportType) as string) : undefined;
    const stockName = displayName(found.company);
    const reports = found.reports.map((report) => ({
      reportType: report.reportType,
      title: `${stockName} ${reportTypeTitle(report.reportType)}`,
      periodEnd: report.header.periodEnd ?? report.analysis.periodEnd ?? null,
      publishedOn: report.header.publishedOn,
      edition: report.header.edition === "full" ? undefined : report.header.edition,
      pageCount: report.pageCount,
      sourceUrl: report.header.sourceUrl ?? null,
      statements: Object.fromEntries(report.analysis.outline.statements.map(({ kind, page }) => [kind, page])),
      chapters: report === detailed ? report.analysis.outline.chapters : undefined,
    }));
    return {
      texts: [JSON.stringify({ stockCode: found.company.stockCode, stockName, market: found.company.market, reports })],
    };
  },
});
