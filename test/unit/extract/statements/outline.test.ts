import { describe, expect, it } from "vitest";
import { LINE_METRICS } from "../../../../src/core/metrics/index.ts";
import { study, typeset } from "./typeset.ts";

const rows = (labels: string[]) =>
  ["(in millions)", "|2023|2022", ...labels.map((label) => `${label}|1,000|1,000`)].join("\n");
const SHEET = rows(["Cash", "Inventories", "Total assets", "Payables", "Total liabilities", "Total equity"]);
const INCOME = rows(["Revenue", "Income before taxes", "Income taxes", "Net income"]);
const FLOWS = rows(["Net income", "Operating activities", "Investing activities", "Financing activities"]);
const EQUITY = rows(["Balance at January 1", "Balance at December 31"]);
const paged = (...pages: string[]) => pages.join("\n---\n");

describe("statements", () => {
  it("are not the contents, a summary, a guarantor's or the parent company's", () => {
    const { pages } = study(
      "US 2023a4",
      paged(
        "Consolidated Balance Sheets|5\nConsolidated Statements of Income|6\nConsolidated Statements of Cash Flows|7",
        `Consolidated Statements of Income\n${INCOME}\nConsolidated Balance Sheets\n${SHEET}`,
        "Report of Independent Registered Public Accounting Firm",
        `Condensed Consolidating Balance Sheets\n${SHEET}`,
        `Fictional Corp. Consolidated Statements of Incom e\n${INCOME}`,
        `CONSOLIDATED BALANCE SHEETS\n${SHEET}`,
        `CONSOLIDATED BALANCE SHEETS (Continued)\n${SHEET}`,
        `Consolidated Statements of Cash Flows\n${FLOWS}`,
        `Consolidated Statements of Convertible Preferred Stock and Stockholders' Equity (Deficit)\n${EQUITY}`,
        `Notes to Consolidated Financial Statements\n${INCOME}`,
        `Statement of financial position of the Company\n${SHEET}`,
      ),
    );
    expect(pages).toEqual({
      income_statement: [5, 5],
      balance_sheet: [6, 7],
      cash_flow: [8, 8],
      changes_in_equity: [9, 9],
    });
  });

  it("need not say that they are consolidated", () => {
    const { pages } = study("US 2023a4", paged(`INCOME STATEMENTS\n${INCOME}`, `BALANCE SHEETS\n${SHEET}`));
    expect(pages).toEqual({ income_statement: [1, 1], balance_sheet: [2, 2] });
  });

  it("are the consolidated ones when the company's own come first", () => {
    const { pages } = study("HK 2023a4", paged(`Balance Sheet\n${SHEET}`, `Consolidated Balance Sheet\n${SHEET}`));
    expect(pages).toEqual({ balance_sheet: [2, 2] });
  });

  it("tell profit or loss from the comprehensive statement that repeats its name", () => {
    const second = `Consolidated Statement of Profit or Loss and\nOther Comprehensive Income\n${rows(["Profit for the year", "Total comprehensive income"])}`;
    const { pages } = study("HK 2023a4", paged(`Consolidated Statement of Profit or Loss\n${INCOME}`, second));
    expect(pages).toEqual({ income_statement: [1, 1], comprehensive_income: [2, 2] });
  });

  it("are found by a filing's tags when the title is not text", () => {
    const facts = ["Assets", "LiabilitiesAndStockholdersEquity"].map((name) => ({
      name: `us-gaap:${name}`,
      value: 1e9,
      line: 4,
    }));
    const pages = typeset(paged(`Consolidated Statements of Income\n${INCOME}`, SHEET));
    const report = study(
      "US 2023a4",
      pages.map((page, at) => (at === 1 ? { ...page, facts } : page)),
    );
    expect(report.pages).toEqual({ income_statement: [1, 1], balance_sheet: [2, 2] });
  });

  it("are missing, with a reason for every metric, when a report has none", () => {
    const { missing, outline } = study("US 2023a4", "For the fiscal year ended June 30, 2023");
    expect(outline).toEqual({ chapters: [], statements: [] });
    expect(missing).toHaveLength(LINE_METRICS.length);
  });
});

describe("chapters", () => {
  const chaptersOf = (...args: Parameters<typeof study>) =>
    study(...args).outline.chapters.map(({ title, page }) => `${page} ${title}`);

  it("are a mainland report's numbered sections, not their mentions", () => {
    const titles = ["第一节 释义", "第二节 公司简介", "第三节 管理层讨论与分析", "第四节 财务报告"];
    const sketch = paged(
      titles.join("\n"),
      `${titles[0]}\n第四节 财务报告”中的说明。`,
      ...titles.slice(1),
      titles[3] as string,
    );
    expect(chaptersOf("CN-A 2023a4", sketch)).toEqual(titles.map((title, at) => `${at + 2} ${title}`));
  });

  it("are a 10-Q's items, which start again in Part II", () => {
    const sketch = paged(
      "Item 1.|Financial Statements|2\nItem 2.|Management's Discussion|3",
      "PART I\nItem 1. Financial Statements",
      "Item 2. Management's Discussion\nItem 1A. Risk Factors\" of our annual report",
      "PART II - OTHER INFORMATION\nITEM 1.|LEGAL PROCEEDINGS\nItem 1A. - Risk Factors",
    );
    expect(chaptersOf("US 2023q1", sketch)).toEqual([
      "2 Item 1. Financial Statements",
      "3 Item 2. Management's Discussion",
      "4 Item 1. LEGAL PROCEEDINGS",
      "4 Item 1A. Risk Factors",
    ]);
  });

  it("come from a contents page, moved to their pages in the file", () => {
    const contents =
      "Contents\n1|Corporate Information\n2|Chairman's Statement\n4|Directors and\nSenior Management\n5|Financial Summary";
    const sketch = paged(
      "Cover",
      contents,
      "Corporate Information",
      "Chairman's Statement",
      "More",
      "A photograph",
      "Financial Summary",
    );
    expect(chaptersOf("HK 2023a4", sketch)).toEqual([
      "3 Corporate Information",
      "4 Chairman's Statement",
      "6 Directors and Senior Management",
      "7 Financial Summary",
    ]);
  });
});
