import { describe, expect, it } from "vitest";
import { study } from "./typeset.ts";

const NET_ASSETS_LAYOUT = `
  Million Fictions Holdings Limited
  Consolidated Statement of Financial Position
  At 31 March 2024
  |Note|2024|2023
  ||HK$'000|HK$'000
  Non-current assets
  Property, plant and equipment|12|5,000|4,000
  Current assets
  Pledged bank deposits|14|500|–
  Bank balances and cash|15|2,500|2,000
  ||3,000|2,000
  Current liabilities
  Trade payables|16|1,000|1,500
  Net current assets||2,000|500
  Total assets less current liabilities||7,000|4,500
  Non-current liabilities
  Bank loans|17|900|400
  Lease liabilities||100|100
  ||1,000|500
  NET ASSETS||6,000|4,000
  Capital and reserves
  Share capital|18|100|100
  Reserves||5,700|3,800
  Equity attributable to owners of the Company||5,800|3,900
  Non-controlling interests||200|100
  ||6,000|4,000`;

describe("a balance sheet that works down to net assets", () => {
  it("gives equity and cash, and the totals that its subtotals prove", () => {
    const { own, figure, periodEnd } = study("HK 2024a4", NET_ASSETS_LAYOUT);
    expect(own).toEqual({ total_assets: 8e6, total_liabilities: 2e6, total_equity: 6e6, cash_and_equivalents: 25e5 });
    expect(figure("total_assets")?.inputs?.map(({ value }) => value)).toEqual([5e6, 3e6]);
    const lostRow = NET_ASSETS_LAYOUT.replace("equipment|12|5,000", "equipment|12|4,500");
    expect(study("HK 2024a4", lostRow).reasons.total_assets).toContain("no total of assets");
    expect(periodEnd).toBe("2024-03-31");
  });

  it("withholds equity that is not the net assets", () => {
    const { reasons } = study("HK 2024a4", NET_ASSETS_LAYOUT.replace("NET ASSETS||6,000", "NET ASSETS||6,600"));
    expect(reasons.total_equity).toContain("do not equal");
  });

  it("assumes no currency, but takes the one that the notes name", () => {
    const bare = NET_ASSETS_LAYOUT.replaceAll("HK$", "$");
    expect(study("HK 2024a4", bare).reasons.total_equity).toContain("currency");
    const notes =
      "\n---\nNotes to the Financial Statements\nThe financial statements are presented in Singapore dollars.";
    expect(study("HK 2024a4", bare + notes).figure("total_equity")?.currency).toBe("SGD");
  });
});

it("reads unnamed totals, perpetual securities and earnings with discontinued operations", () => {
  const report = study(
    "HK 2024h2",
    `Interim Condensed Consolidated
    Income Statement
    For the three and six months ended 30 June 2024
    ||Three months ended 30 June|<|Six months ended 30 June|<
    |Notes|2024|2023|2024|2023
    ||RMB'Million|RMB'Million|RMB'Million|RMB'Million
    Continuing operations
    Revenues
    Games||1,000|900|2,000|1,800
    Advertising||500|400|1,000|800
    |5|1,500|1,300|3,000|2,600
    Cost of revenues|6|(700)|(600)|(1,400)|(1,200)
    Gross profit||800|700|1,600|1,400
    Research and development costs||(100)|(90)|(200)|(180)
    Profit from operations||700|610|1,400|1,220
    Profit before taxation||700|610|1,400|1,220
    Income tax|7(a)|(100)|(110)|(200)|(220)
    Profit for the period from continuing operations||600|500|1,200|1,000
    Loss for the period from a discontinued operation||(50)|–|(100)|–
    Profit for the period||550|500|1,100|1,000
    Attributable to:
    Equity shareholders of the Company
    – from continuing operations||570|480|1,140|960
    – from discontinued operation||(50)|–|(100)|–
    ||520|480|1,040|960
    Holders of perpetual capital securities||10|10|20|20
    Non-controlling interests||20|10|40|20
    ||550|500|1,100|1,000
    Earnings per share|8
    Basic
    – For profit from continuing operations||RMB57.0 cents|RMB48.0 cents|RMB1.14|RMB96.0 cents
    – For profit for the period||RMB52.0 cents|RMB48.0 cents|RMB1.04|RMB96.0 cents
    Diluted
    – For profit for the period||RMB51.0 cents|RMB47.0 cents|RMB1.02|RMB94.0 cents`,
  );
  expect(report.own).toEqual({
    revenue: 3e9,
    cost_of_revenue: 14e8,
    operating_profit: 14e8,
    rd_expense: 2e8,
    net_profit: 11e8,
    net_profit_attributable: 104e7,
    basic_eps: 1.04,
  });
  expect(report.valuesOf("2023h2")).toMatchObject({ revenue: 26e8, net_profit_attributable: 96e7, basic_eps: 0.96 });
  expect(report.figure("revenue")).toMatchObject({ currency: "CNY", label: "Revenues" });
});

it("reads a Chinese-only edition, with a loss a share printed unsigned and in cents", () => {
  const report = study(
    "HK 2025a4",
    `綜合損益及其他全面收益表
    截至二零二五年三月三十一日止年度
    |附註|二零二五年|二零二四年
    ||千港元|千港元
    持續經營業務
    收益|5|9,000|8,000
    銷售成本||(7,000)|(6,500)
    毛利||2,000|1,500
    經營虧損||(1,000)|(1,200)
    除稅前虧損||(1,100)|(1,300)
    所得稅抵免|7|100|–
    年內虧損||(1,000)|(1,300)
    年內全面開支總額||(1,050)|(1,310)
    以下人士應佔年內虧損：
    本公司擁有人||(900)|(1,250)
    非控股權益||(100)|(50)
    以下人士應佔全面開支總額：
    本公司擁有人||(945)|(1,260)
    非控股權益||(105)|(50)
    ||港仙|港仙
    每股虧損|9
    －基本及攤薄||0.45|0.63
    ---
    綜合財務狀況表
    於二零二五年三月三十一日
    |附註|二零二五年|二零二四年
    ||千港元|千港元
    存貨||1,000|1,000
    現金及現金等值項目||4,000|5,000
    資產總值||5,000|6,000
    本公司擁有人應佔權益||2,900|3,845
    非控股權益||100|205
    權益總額||3,000|4,050
    銀行借貸||2,000|1,950
    權益及負債總額||5,000|6,000
    ---
    綜合現金流量表
    |二零二五年|二零二四年
    |千港元|千港元
    經營所得現金|1,300|1,100
    已付所得稅|(100)|(100)
    經營活動所得╱（所用）現金淨額|1,200|1,000
    投資活動所用現金淨額|(2,000)|(100)
    融資活動所用現金淨額|(200)|(100)
    現金及現金等價物（減少）╱增加淨額|(1,000)|800`,
  );
  expect(report.own).toEqual({
    revenue: 9e6,
    cost_of_revenue: 7e6,
    operating_profit: -1e6,
    net_profit: -1e6,
    net_profit_attributable: -9e5,
    basic_eps: -0.0045,
    total_assets: 5e6,
    total_liabilities: 2e6,
    total_equity: 3e6,
    cash_and_equivalents: 4e6,
    operating_cash_flow: 12e5,
  });
  expect(report.periodEnd).toBe("2025-03-31");
  expect(report.pages.comprehensive_income).toEqual(report.pages.income_statement);
});

it.each([
  ["English first", (english: string, chinese: string) => `${english}|${chinese}`],
  ["Chinese first", (english: string, chinese: string) => `${chinese}|${english}`],
])("reads a bilingual statement, %s", (_, both) => {
  const { own, figure } = study(
    "HK 2023a4",
    `CONSOLIDATED STATEMENT OF PROFIT OR LOSS
    綜合損益表
    ||Notes|2023|2022
    ||附註|二零二三年|二零二二年
    |||US$'000|US$'000
    |||千美元|千美元
    ${both("REVENUE", "收入")}|5|4,000|3,000
    ${both("Cost of sales", "銷售成本")}||(3,000)|(2,500)
    ${both("PROFIT/(LOSS) BEFORE TAX", "除稅前溢利╱（虧損）")}|6|1,000|(500)
    ${both("Income tax expense", "所得稅開支")}|10|(200)|–
    ${both("PROFIT/(LOSS) AND TOTAL COMPREHENSIVE", "年內溢利╱（虧損）及")}
    ${both("INCOME/(LOSS) FOR THE YEAR", "全面收益總額")}||800|(500)
    ${both("EARNINGS/(LOSS) PER SHARE ATTRIBUTABLE TO", "母公司普通股持有人")}
    ${both("ORDINARY EQUITY HOLDERS OF THE PARENT", "應佔每股盈利")}|12
    ${both("Basic and diluted", "基本及攤薄")}||HK6.2 cents 6.2港仙|HK(3.9) cents`,
  );
  expect(own).toEqual({
    revenue: 4e6,
    cost_of_revenue: 3e6,
    net_profit: 8e5,
    net_profit_attributable: 8e5,
    basic_eps: 0.062,
  });
  expect([figure("revenue")?.currency, figure("basic_eps")?.currency]).toEqual(["USD", "HKD"]);
});

it("takes a bank's operating income as its revenue, not its operating profit", () => {
  const { own } = study(
    "HK 2023a4",
    `Consolidated Income Statement
    |2023|2022
    |HK$m|HK$m
    Net interest income|3,000|2,500
    Net fee income|1,000|900
    Operating income|4,000|3,400
    Operating expenses|(1,500)|(1,400)
    Profit before taxation|2,500|2,000
    Taxation|(400)|(300)
    Profit for the year|2,100|1,700
    |HK$|HK$
    Earnings per share – basic and diluted|1.05|0.85`,
  );
  expect(own).toEqual({ revenue: 4e9, net_profit: 21e8, net_profit_attributable: 21e8, basic_eps: 1.05 });
});

it("does not take cash generated before tax for operating cash flow", () => {
  const { reasons } = study(
    "HK 2023a4",
    `Consolidated Cash Flow Statement
    |2023|2022
    |HK$ million|HK$ million
    Cash generated from operations|1,300|1,100
    Tax paid|(100)|(100)
    Surplus of the year's trading|1,200|1,000
    Net cash used in investing activities|(2,000)|(100)
    Net cash used in financing activities|(200)|(100)
    Net (decrease)/increase in cash and cash equivalents|(1,000)|800`,
  );
  expect(reasons.operating_cash_flow).toContain("do not add up");
});
