import { expect, it } from "vitest";
import { parseTitle } from "../../../../src/extract/outline/title-wording.ts";
import { readText } from "../../../../src/extract/read/read-text.ts";
import { readStatedUnit } from "../../../../src/extract/tables/scales.ts";
import { study } from "./typeset.ts";

it.each([
  ["Consolidated Statements of Financial Condition", "balance_sheet", "consolidated"],
  ["Consolidated Financial Position at December 31", "balance_sheet", "consolidated"],
  ["Unaudited Interim Condensed Consolidated Balance Sheet (Continued)", "balance_sheet", "consolidated"],
  ["Group income statement", "income_statement", "consolidated"],
  ["Consolidated Profit and Loss Account", "income_statement", "consolidated"],
  ["STATEMENT OF EARNINGS (LOSS)", "income_statement", "unstated"],
  ["Consolidated Statements of Operations and Comprehensive (Loss) Income", "income_statement", "consolidated"],
  ["Consolidated Statements of Changes in Shareowners' Equity", "changes_in_equity", "consolidated"],
  ["Company Balance Sheet", "balance_sheet", "other"],
  ["Condensed Statements of Cash Flows (Parent Company Only)", "cash_flow", "other"],
  ["簡明綜合中期收益表", "income_statement", "consolidated"],
  ["綜合全面收入報表", "comprehensive_income", "consolidated"],
  ["合併現金流動表（續）", "cash_flow", "consolidated"],
  ["合并综合收益表", "comprehensive_income", "consolidated"],
  ["截至2024年6月30日止6个月期间合并及公司利润表", "income_statement", "consolidated"],
  ["（一）合并资产负债表和资产负债表", "balance_sheet", "consolidated"],
  ["银行现金流量表", "cash_flow", "other"],
  ["Consolidated Statements of (Loss) Income", "income_statement", "consolidated"],
  ["Consolidated Statements of Net Income and Comprehensive Income", "income_statement", "consolidated"],
  [
    "Consolidated Statement of Profit or Loss and Other Comprehensive Income/(Loss)",
    "income_statement",
    "consolidated",
  ],
  ["Consolidated Statements of Income/(Loss)", "income_statement", "consolidated"],
  ["Consolidated Statements of Earnings (Losses)", "income_statement", "consolidated"],
  ["Consolidated Income Statement and Statement of Comprehensive Income", "income_statement", "consolidated"],
  ["Consolidated Statements of Operations and Accumulated Deficit", "income_statement", "consolidated"],
  ["Consolidated Statement of Profit or Loss – Unaudited", "income_statement", "consolidated"],
  ["Consolidated Profit or Loss Statement", "income_statement", "consolidated"],
  ["Consolidated Statement of Profit & Loss", "income_statement", "consolidated"],
  ["Consolidated Statements of Income 52 Weeks Ended", "income_statement", "consolidated"],
  ["Consolidated Statements of Operation", "income_statement", "consolidated"],
  ["綜合損益及其他全面收入表", "income_statement", "consolidated"],
  ["綜合損益表及其他全面收益表", "income_statement", "consolidated"],
  ["合併損益及其他綜合收益表", "income_statement", "consolidated"],
  ["合併經營狀況及綜合收益表", "income_statement", "consolidated"],
  ["綜合溢利或虧損及其他全面收益表", "income_statement", "consolidated"],
  ["綜合收入報表", "income_statement", "consolidated"],
  ["綜合損益計算表", "income_statement", "consolidated"],
  ["綜合損益及其他全面損益表", "income_statement", "consolidated"],
  ["2024年1-6月合并利润表", "income_statement", "consolidated"],
  ["合并利润表及母公司利润表", "income_statement", "consolidated"],
  ["截至二零二四年六月三十日止六個月之簡明綜合損益表", "income_statement", "consolidated"],
  ["未經審核之簡明綜合損益表", "income_statement", "consolidated"],
  ["合并利润表和合并综合收益表", "income_statement", "consolidated"],
  ["Consolidated Comprehensive Statements of Earnings", "comprehensive_income", "consolidated"],
  ["綜合全面收益（虧損）表", "comprehensive_income", "consolidated"],
  ["合併綜合虧損表", "comprehensive_income", "consolidated"],
  ["合併綜合損益表", "income_statement", "consolidated"],
  ["綜合全面收益及開支表", "comprehensive_income", "consolidated"],
  ["Condensed Consolidated Interim Statement of Financial Positions", "balance_sheet", "consolidated"],
  ["Consolidated Balance Sheets - Assets", "balance_sheet", "consolidated"],
  ["4.1 合并资产负债表", "balance_sheet", "consolidated"],
  ["2024年12月31日合并及公司资产负债表", "balance_sheet", "consolidated"],
  ["资产负债表-合并", "balance_sheet", "consolidated"],
  ["合并资产负债表（续一）", "balance_sheet", "consolidated"],
  ["合并资产负债表-续", "balance_sheet", "consolidated"],
  ["Consolidated Statement of Cashflows", "cash_flow", "consolidated"],
  ["Consolidated Statements of Changes in Cash Flows", "cash_flow", "consolidated"],
  ["綜合現金流量報表", "cash_flow", "consolidated"],
  ["合并现金流量表（年初至报告期末）", "cash_flow", "consolidated"],
])("reads the title %s", (title, kind, scope) => {
  expect(parseTitle(title)).toEqual({ kind, scope });
});

it.each([
  "Consolidated Statements of Operations Data",
  "See the Consolidated Balance Sheets",
  "资产负债表日后事项",
  "现金流量表补充资料",
])("takes %s for no title", (text) => expect(parseTitle(text)).toBeUndefined());

it.each([
  ["单位：元 币种：人民币", 0],
  ["金额单位：人民币万元", 4],
  ["單位：港幣百萬元", 6],
  ["人民幣千元", 3],
  ["RMB’000", 3],
  ["US$m\tUS$m", 6],
  ["HK$ million", 6],
  ["HK$\tHK$", 0],
  ["(000's omitted)", 3],
  ["($000)", 3],
  ["(In millions, except number of shares, which are reflected in thousands)", 6],
  ["(Dollars and shares in thousands)", 3],
  ["For the year ended 31 December 2000", undefined],
])("reads the unit of %s", (heading, exponent) => {
  expect(readStatedUnit(heading).exponent).toBe(exponent);
});

const income = (rows: string, title = "Consolidated Income Statement") =>
  study("HK 2023a4", `${title}\n|2023|2022\n|RMB'000|RMB'000\n${rows}`);
const TAXED = "Profit before tax|1,000|900\nIncome tax|(200)|(100)\nProfit for the year|800|800";

it("reads a title set over three lines", () => {
  const title = "CONSOLIDATED STATEMENT OF\nPROFIT OR LOSS AND OTHER\nCOMPREHENSIVE INCOME";
  expect(income(`Revenue|5,000|4,000\n${TAXED}`, title).own.revenue).toBe(5e6);
});

it.each([
  ["Sales|6,000|5,000\nExcise taxes|1,000|1,000\nNet sales|5,000|4,000", 5e6],
  ["Turnover|9,000|8,000\nRevenue|5,000|4,000", 5e6],
  ["Revenue|5,000|4,000\nOther revenue|100|100", 5e6],
  ["Net sales|5,000|4,000\nFranchise fees|100|100\n|5,100|4,100", 5_100_000],
])("finds revenue in %j", (rows, revenue) => {
  expect(income(`${rows}\n${TAXED}`).own.revenue).toBe(revenue);
});

it("knows the cost of revenue by its place and amount", () => {
  const rows = "Revenue|5,000|4,000\nContract expenditure|(3,000)|(2,500)\nGross profit|2,000|1,500";
  expect(income(`${rows}\n${TAXED}`).own.cost_of_revenue).toBe(3e6);
});

it.each([
  "Earnings per share attributable to\nowners of the Company|RMB cents|RMB cents\n– Basic|12.5|11.0",
  "Earnings per share (expressed in\nRMB cents per share)\nBasic and diluted|12.5|11.0",
  "Basic earnings per share|12.5|11.0\n|cents|cents",
  "Earnings per share\nBasic (RMB)|0.125|0.110",
  "---\n|2023|2022\nEarnings per share|RMB cents|RMB cents\nBasic|12.5|11.0\nDiluted|12.4|10.9",
])("reads 12.5 cents a share from %j", (rows) => {
  expect(income(`Revenue|5,000|4,000\n${TAXED}\n${rows}`).own.basic_eps).toBe(0.125);
});

it.each([
  ["HK$0.125", "HKD"],
  ["HK12.5 cents", "HKD"],
  ["12.5 HK cents", "HKD"],
  ["HK¢12.5", "HKD"],
  ["12.5¢", "CNY"],
  ["US12.5 cents", "USD"],
  ["12.5 Singapore cents", "SGD"],
  ["RMB12.5 fen", "CNY"],
  ["RMB0.125 yuan", "CNY"],
  ["RMB0.125 (a)", "CNY"],
  ["港幣0.125元", "HKD"],
  ["0.125港元", "HKD"],
  ["港幣12.5仙", "HKD"],
  ["人民幣12.5仙", "CNY"],
  ["12.5新加坡仙", "SGD"],
])("reads earnings a share of %s", (amount, currency) => {
  const { figure } = income(`Revenue|5,000|4,000\n${TAXED}\nBasic earnings per share|${amount}|${amount}`);
  expect(figure("basic_eps")).toMatchObject({ value: 0.125, currency });
});

it.each([
  "(HK12.5 cents)",
  "HK(12.5) cents",
  "(12.5) HK cents",
  "HK$(0.125)",
  "(HK$0.125)",
  "(12.5)港仙",
  "（12.5港仙）",
])("reads a loss a share of %s", (amount) => {
  const loss = "Loss before tax|(1,000)|(900)\nIncome tax|200|100\nLoss for the year|(800)|(800)";
  expect(income(`Revenue|5,000|4,000\n${loss}\nBasic loss per share|${amount}|${amount}`).own.basic_eps).toBe(-0.125);
});

it("places no short row in a table whose cells are not aligned", () => {
  const rows = [
    "合并利润表",
    "单位：元",
    "项目\t2024年度\t2023年度",
    "一、营业收入\t9,000.00\t8,000.00",
    "研发费用\t1,000.00",
  ];
  rows.push(
    "三、利润总额（亏损总额以负号填列）\t1,400.00\t1,400.00",
    "减：所得税\t100.00\t90.00",
    "四、净利润（净亏损以负号填列）\t1,300.00\t1,310.00",
  );
  const { own, valuesOf } = study("CN-A 2024a4", readText(rows.join("\n")));
  expect([own.revenue, own.rd_expense, valuesOf("2023a4").rd_expense]).toEqual([9000, undefined, undefined]);
});
