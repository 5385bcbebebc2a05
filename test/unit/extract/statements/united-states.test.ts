import { describe, expect, it } from "vitest";
import { study, typeset } from "./typeset.ts";

const QUARTERLY_INCOME = `
  CONDENSED CONSOLIDATED STATEMENTS OF OPERATIONS
  (Shares in thousands; dollars in millions, except per share data)
  |Three Months Ended June 30,|<|Six Months Ended June 30,|<|Twelve Months Ended June 30,|<
  |2023|2024|2023|2024|2023|2024
  Net sales|$900|$1,000|$1,800|$2,000|$3,600|$4,000
  Membership fees|90|100|180|200|360|400
  Total revenues|990|1,100|1,980|2,200|3,960|4,400
  Cost of sales (exclusive of depreciation)|500|600|1,000|1,200|2,000|2,400
  Income (loss) from operations|490|500|980|1,000|1,960|2,000
  Income before income taxes|490|500|980|1,000|1,960|2,000
  Provision for income taxes|90|100|180|200|360|400
  Consolidated net income|400|400|800|800|1,600|1,600
  Less: Net income attributable to redeemable
  noncontrolling interests|(5)|(10)|(10)|(20)|(20)|(40)
  Net income attributable to noncontrolling interests|—|(1)|—|(2)|—|(4)
  Net Income Attributable to
  Fictional Stores, Inc.|$395|$389|$790|$778|$1,580|$1,556
  Weighted-average shares used in computing net income
  per share:
  Basic|100,000|100,000|100,000|100,000|100,000|100,000
  Net income per share:
  Basic|$3.95|$3.89|$7.90|$7.78|$15.80|$15.56
  Diluted|$3.90|$3.85|$7.80|$7.70|$15.60|$15.40`;

describe("a quarterly income statement", () => {
  it("gives the year to date from among six columns, the current year last", () => {
    const { own, valuesOf } = study("US 2024h2", QUARTERLY_INCOME);
    expect(own).toEqual({
      revenue: 22e8,
      cost_of_revenue: 12e8,
      operating_profit: 1e9,
      net_profit: 8e8,
      net_profit_attributable: 778e6,
      basic_eps: 7.78,
    });
    expect(valuesOf("2023h2")).toMatchObject({ revenue: 198e7, net_profit_attributable: 79e7, basic_eps: 7.9 });
  });

  it("gives nothing for a period that it has no column for", () => {
    expect(study("US 2024q3", QUARTERLY_INCOME).reasons.revenue).toContain("no column for the 9 months");
  });

  it("prefers a filing's tags, for the whole entity and the right period", () => {
    const pages = typeset(QUARTERLY_INCOME.replace("Income (loss) from operations", "Trading result"));
    const fact = { name: "us-gaap:OperatingIncomeLoss", unit: "USD", line: 8, end: "2024-06-30" };
    const facts = [
      { ...fact, value: 5e8, start: "2024-04-01" },
      { ...fact, value: 1, start: "2024-01-01", dimensions: ["srt:SegmentsAxis=x:RetailMember"] },
      { ...fact, value: 1e9, start: "2024-01-01" },
      { ...fact, value: 98e7, start: "2023-01-01", end: "2023-06-30" },
      {
        ...fact,
        name: "us-gaap:RevenueFromContractWithCustomerExcludingAssessedTax",
        value: 2e9,
        start: "2024-01-01",
        line: 4,
      },
    ];
    const report = study(
      "US 2024h2",
      pages.map((page) => ({ ...page, facts })),
    );
    expect(report.figure("operating_profit")).toMatchObject({
      value: 1e9,
      page: 1,
      label: "Trading result",
      currency: "USD",
    });
    expect(report.valuesOf("2023h2").operating_profit).toBe(98e7);
    expect(report.own.revenue).toBe(22e8);
  });
});

const balanceSheet = (claims: string) => `
  Consolidated Balance Sheets
  (in thousands)
  |July 29, 2023|January 28, 2023|July 30, 2022
  Cash and cash equivalents|$1,000|$1,100|$1,200
  Receivables, net of allowances of $1,020 and $1,310|4,000|3,900|3,800
  Total assets|$5,000|$5,000|$5,000
  Accounts payable|2,000|2,100|2,200
  ${claims}
  Total liabilities and equity|$5,000|$5,000|$5,000`;

describe("a balance sheet", () => {
  it("works out liabilities that are not printed, citing both rows", () => {
    const report = study(
      "US 2024h2",
      balanceSheet("Stockholders' equity:\nTotal stockholders' equity|3,000|2,900|2,800"),
    );
    expect(report.figure("total_liabilities")).toMatchObject({
      value: 2e6,
      inputs: [
        { label: "Total assets", page: 1, value: 5e6 },
        { label: "Total stockholders' equity", page: 1, value: 3e6 },
      ],
    });
    expect(report.valuesOf("2023a4")).toMatchObject({ total_equity: 29e5, cash_and_equivalents: 11e5 });
  });

  const mezzanine = "Redeemable noncontrolling interests|500|500|500\nEquity:\nTotal equity|2,500|2,400|2,300";

  it("does not work them out across mezzanine equity", () => {
    expect(study("US 2024h2", balanceSheet(mezzanine)).reasons.total_liabilities).toContain("stands between");
  });

  it("balances with mezzanine equity", () => {
    const { own } = study("US 2024h2", balanceSheet(`Total liabilities|2,000|2,100|2,200\n${mezzanine}`));
    expect(own).toMatchObject({ total_liabilities: 2e6, total_equity: 25e5 });
  });

  it("adds minority interests that no printed total includes", () => {
    const claims =
      "Total liabilities|2,000|2,100|2,200\nTotal stockholders' equity|2,900|2,800|2,700\nNoncontrolling interests|100|100|100";
    expect(study("US 2024h2", balanceSheet(claims)).figure("total_equity")).toMatchObject({
      value: 3e6,
      inputs: [{}, {}],
    });
  });
});

it("leaves out a foreign issuer's convenience translation and its per-ADS rows", () => {
  const report = study(
    "US 2023a4",
    `CONSOLIDATED STATEMENTS OF COMPREHENSIVE (LOSS)/INCOME
    (All amounts in thousands, except for share and per share data)
    |For the years ended December 31,|<|<|<
    |2021|2022|2023|<
    |RMB|RMB|RMB|US$
    Net revenues|5,000|6,000|7,000|1,000
    Cost of revenues (including related party amounts of RMB1,100,
    RMB1,200 and RMB1,300)|(3,000)|(3,500)|(4,200)|(600)
    (Loss)/income before income tax|(1,000)|1,200|1,400|200
    Income tax expenses|—|(200)|(350)|(50)
    Net (loss)/income|(1,000)|1,000|1,050|150
    Accretion of preferred shares|(70)|(70)|(70)|(10)
    Net (loss)/income attributable to ordinary shareholders|(1,070)|930|980|140
    Net (loss)/income per ADS
    Basic|(4.28)|3.72|3.92|0.56
    Net (loss)/income per ordinary share
    Basic|(1.07)|0.93|0.98|0.14`,
  );
  expect(report.own).toEqual({
    revenue: 7e6,
    cost_of_revenue: 42e5,
    net_profit: 105e4,
    net_profit_attributable: 105e4,
    basic_eps: 0.98,
  });
  expect(report.figure("revenue")?.currency).toBe("CNY");
  expect(report.valuesOf("2022a4").revenue).toBe(6e6);
});

const annual = (rows: string) =>
  `Statements of Consolidated Income\n(Millions)\n|January 1, 2023|January 2, 2022\n${rows}`;
const TAXED = "Income before taxes|1,000|900\nIncome taxes|200|100\nNet income|800|800";

it.each([
  [
    "a bank",
    "Total interest income|9,000|8,000\nTotal revenues|9,900|8,800\nInterest expense|4,900|4,000\nTotal net revenues|5,000|4,800",
    5e9,
  ],
  ["an insurer", "Revenues\nPremiums|4,000|3,900\nNet investment income|1,000|900\nTotal revenues|5,000|4,800", 5e9],
  ["a REIT", "Revenues:\nRental|4,000|3,900\nOther|1,000|900\n|5,000|4,800\nExpenses:\nProperty|4,000|3,900", 5e9],
  ["a utility", "Operating Revenues\nElectric|4,000|3,900\nGas|1,000|900\nTotal|5,000|4,800", 5e9],
  ["two businesses without a total", "Net sales and revenues|4,000|3,900\nRevenues|1,000|900", undefined],
])("finds the revenue of %s", (_, rows, revenue) => {
  const { own } = study("US 2022a4", annual(`${rows}\n${TAXED}`));
  expect([own.revenue, own.net_profit]).toEqual([revenue, 8e8]);
});

it.each([
  [
    "without the word",
    "Earnings per common share|2.00|1.90\nEarnings per common share - assuming dilution|1.98|1.88",
    2,
  ],
  [
    "after its parts",
    "Basic earnings per share:\nContinuing operations|2.10|1.90\nDiscontinued operations|(.10)|—\nNet income|2.00|1.90",
    2,
  ],
  [
    "under a subheading",
    "Per share data\nBasic:\nNet income|2.00|1.90\nDiluted:\nNet income|1.98|1.88\nDividends|0.50|0.40",
    2,
  ],
  [
    "for two classes",
    "Basic earnings per share, Class A|2.00|1.90\nBasic earnings per share, Class B|1.80|1.70",
    undefined,
  ],
  [
    "for continuing operations only",
    "Basic earnings per share:\nContinuing operations|2.10|1.90\nDiscontinued operations|(.10)|—",
    undefined,
  ],
])("reads basic earnings per share %s", (_, rows, eps) => {
  expect(study("US 2022a4", annual(`Revenues|5,000|4,800\n${TAXED}\n${rows}`)).own.basic_eps).toBe(eps);
});

it("gives no cost of revenue from parts that the profit does not follow from", () => {
  const { reasons } = study(
    "US 2022a4",
    annual(`Revenues|5,000|4,800\nCost of products|2,000|2,900\nCost of services|1,000|1,000\n${TAXED}`),
  );
  expect(reasons.cost_of_revenue).toContain("without a total");
});

it("withholds a net profit that does not follow from profit before tax", () => {
  const { reasons } = study(
    "US 2022a4",
    annual(`Revenues|5,000|4,800\n${TAXED.replace("Net income|800", "Net income|880")}`),
  );
  expect(reasons.net_profit).toContain("does not follow");
});

it("signs a loss that is printed without brackets, in whole dollars", () => {
  const { own } = study(
    "US 2022a4",
    `Consolidated Statements of Operations
    |2022|2021
    Research and development|$4,000,000|$3,000,000
    Operating loss|5,000,000|4,000,000
    Net loss|$4,900,000|$3,950,000
    Basic and diluted net loss per share|$0.49|$0.40`,
  );
  expect(own).toEqual({
    rd_expense: 4e6,
    operating_profit: -5e6,
    net_profit: -49e5,
    net_profit_attributable: -49e5,
    basic_eps: -0.49,
  });
});

it("finds the year to date on the second of two pages, beside columns of percentages", () => {
  const page = (period: string, sales: string) => `
    CONSOLIDATED STATEMENTS OF EARNINGS
    (Dollars in Millions)
    |${period}|<|<|<
    |July 2, 2023|Percent to Sales|July 3, 2022|Percent to Sales
    Sales to customers|$${sales}|100.0%|$4,000|100.0%
    Cost of products sold|3,000|60.0|2,400|60.0
    Earnings before taxes|2,000|40.0|1,600|40.0
    Provision for taxes|500|10.0|400|10.0
    NET EARNINGS|1,500|30.0|1,200|30.0`;
  const report = study(
    "US 2023h2",
    `${page("Fiscal Second Quarter Ended", "2,500")}\n---${page("Fiscal Six Months Ended", "5,000")}`,
  );
  expect(report.figure("revenue")).toMatchObject({ value: 5e9, page: 2 });
  expect(report.valuesOf("2022h2").net_profit).toBe(12e8);
});

it("reads cash from operations when financing comes before investing", () => {
  const { own } = study(
    "US 2023a4",
    `CONSOLIDATED CASH FLOWS STATEMENTS
    (In millions)
    Year Ended June 30,|2023|2022
    Net cash from operations|1,200|1,000
    Net cash used in financing|(200)|(100)
    Net cash used in investing|(2,000)|(100)
    Effect of foreign exchange rates on cash|(10)|5
    Net change in cash and cash equivalents|(1,010)|805`,
  );
  expect(own).toEqual({ operating_cash_flow: 12e8 });
});

describe("an income statement with no earnings per share", () => {
  const INCOME = `
    Consolidated Statement of Incom e
    (In millions)
    |Year Ended December 31,|<
    |2024|2023
    Net sales|$1,000|$900
    Cost of sales|600|550
    Income before income taxes|400|350
    Provision for income taxes|100|90
    Net income|$300|$260`;
  const followedBy = (title: string, rows: string) =>
    study("US 2024a4", `${INCOME}\n${title}\n(In millions)\n|Year Ended December 31,|<\n|2024|2023\n${rows}`);

  it("ends with its profit, and takes no rows from the next table", () => {
    const { own, tables } = followedBy("Kite Segment", "Net sales|$410|$380\nResearch and development|45|40");
    expect(own).toMatchObject({ revenue: 1e9, net_profit: 3e8 });
    expect(own.rd_expense).toBeUndefined();
    expect(tables.map(({ statements }) => statements)).toEqual([["income_statement"], undefined]);
  });

  it("keeps a table of earnings per share that follows it", () => {
    expect(followedBy("Earnings per common share", "Earnings per share - basic|$3.00|$2.60").own.basic_eps).toBe(3);
  });

  it("has its title whole, though a word of it is printed with a gap", () => {
    const { outline, tables } = study("US 2024a4", INCOME);
    expect([outline.statements[0]?.title, tables[0]?.title]).toEqual(Array(2).fill("Consolidated Statement of Income"));
  });
});
