import type { Tool } from "../define/define-tool.ts";
import { compareReports } from "./compare-reports.ts";
import { financialKeywordSearch } from "./financial-keyword-search.ts";
import { getFinancialMetrics } from "./get-financial-metrics.ts";
import { getFinancialReportPages } from "./get-financial-report-pages.ts";
import { getFinancialTable } from "./get-financial-table.ts";
import { listFinancialReports } from "./list-financial-reports.ts";
import { loadFinancialReports } from "./load-financial-reports.ts";
import { screenCompanies } from "./screen-companies.ts";
import { searchCompanyInfo } from "./search-company-info.ts";

export const reportTools: Tool[] = [
  searchCompanyInfo,
  financialKeywordSearch,
  getFinancialReportPages,
  listFinancialReports,
  getFinancialMetrics,
  screenCompanies,
  getFinancialTable,
  compareReports,
  loadFinancialReports,
];
