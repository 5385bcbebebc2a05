import { describe, expect, it } from "vitest";
import { rowMetric } from "../../../../src/core/figure.ts";
import { study, typeset } from "./typeset.ts";

const HEADS = "(In millions, except per share amounts)\n|December 31, 2024|December 31, 2023";
const inMillions = (lines: Record<string, number>, names: string[]) =>
  names.map((name) => lines[name] && lines[name] / 1e6);

const cashFlow = ({ operating = "Other|10|10", investing = "Other|(10)|(10)", financing = "Other|(10)|(10)" }) =>
  study(
    "US 2024a4",
    `Consolidated Statements of Cash Flows\n${HEADS}
    Operating activities\nNet income|$1,000|$900\n${operating}\nNet cash provided by operating activities|1,500|1,400
    Investing activities\n${investing}\nNet cash used in investing activities|(700)|(600)
    Financing activities\n${financing}\nNet cash used in financing activities|(500)|(400)
    Net increase in cash|300|400\nCash at end of year|1,300|1,000
    Supplemental disclosures\nPurchases of property and equipment in accounts payable|77|66`,
  ).lines;

describe("cash flow lines", () => {
  it.each([
    [
      "investing",
      "capex",
      [
        "Capital expenditures",
        "Capital spending",
        "Additions to property, plant and equipment",
        "Purchases of property, equipment and capitalized software",
        "Payments for property and equipment",
        "Expenditures for property, plant and equipment",
        "Acquisition of premises and equipment",
        "Property and equipment additions",
        "Purchases of fixed assets",
        "Cash paid for property, plant, equipment and software",
        "Purchases of land, buildings, and equipment",
        "Additions to plant and equipment",
        "Investments in property and equipment",
        "Purchases of property and equipment, net of proceeds from sales",
      ],
    ],
    [
      "financing",
      "dividends_paid",
      [
        "Cash dividends",
        "Cash dividends paid",
        "Payments of dividends to stockholders",
        "Common stock cash dividends paid",
        "Dividends paid on common stock",
        "Payments for dividends and dividend equivalents",
        "Cash dividends to Fictive shareholders",
        "Cash dividend payments",
        "Shareholder dividends",
        "Dividends and dividend equivalents paid",
        "Cash paid for dividends",
      ],
    ],
    [
      "financing",
      "share_repurchases",
      [
        "Repurchases of Class A common stock",
        "Common stock acquired",
        "Common share repurchases",
        "Treasury stock purchases",
        "Purchases of stock for treasury",
        "Payments for repurchases of common stock",
        "Repurchase and retirement of common stock",
        "Acquisition of treasury stock",
        "Share repurchases",
        "Purchase of Company stock",
        "Payments to repurchase common stock",
        "Common stock repurchased and retired",
        "Cash paid for treasury shares",
        "Repurchases of common stock, including shares withheld for taxes",
        "Repurchases of equity securities",
        "Purchases of Fictive common stock",
      ],
    ],
    [
      "operating",
      "share_based_compensation",
      [
        "Stock-based compensation expense",
        "Share-based compensation",
        "Equity-based compensation",
        "Stock compensation expense",
        "Non-cash share-based compensation",
        "Share-based payment expense",
        "Compensation expense related to share-based awards",
        "Employee stock-based compensation",
        "Stock-based compensation, net of amounts capitalized",
      ],
    ],
    [
      "operating",
      "depreciation_amortization",
      [
        "Depreciation and amortization",
        "Depreciation and depletion (includes impairments)",
        "Depreciation, amortization, and other",
        "Amortization and depreciation",
      ],
    ],
  ])("reads the %s line %s in its usual wordings", (activity, metric, labels) => {
    const amounts = activity === "operating" ? "|123|111" : "|(123)|(111)";
    const unread = labels.filter((label) => cashFlow({ [activity]: label + amounts })[metric] !== 123e6);
    expect(unread).toEqual([]);
  });

  it.each([
    ["investing", "capex", "Proceeds from sales of property and equipment"],
    ["investing", "capex", "Acquisitions of businesses, net of cash acquired"],
    ["financing", "dividends_paid", "Dividends paid to noncontrolling interests"],
    ["financing", "dividends_paid", "Preferred stock dividends"],
    ["financing", "share_repurchases", "Shares repurchased for tax withholdings on vesting of awards"],
    ["financing", "share_repurchases", "Purchase of subsidiary shares from noncontrolling interests"],
    ["operating", "share_based_compensation", "Excess tax benefits from stock-based compensation"],
    ["operating", "depreciation_amortization", "Amortization of debt discount"],
  ])("takes no %s row for %s from %s", (activity, metric, label) => {
    expect(cashFlow({ [activity]: `${label}|(123)|(111)` })[metric]).toBeUndefined();
  });

  it("adds amortization of intangibles to depreciation, and not that of debt", () => {
    const operating = "Depreciation|100|90\nAmortization of intangible assets|20|10\nAmortization of debt discount|3|2";
    expect(cashFlow({ operating }).depreciation_amortization).toBe(120e6);
  });
});

const sheet = ({
  current = "Other|500|400",
  fixed = "Other assets|1,000|900",
  owed = "Accrued expenses|200|100",
  later = "Other liabilities|800|700",
  equity = "Common stock|1,000|1,000",
}) =>
  study(
    "US 2024a4",
    `Consolidated Balance Sheets\n${HEADS}
    Current assets:\nCash and cash equivalents|$1,500|$1,400\n${current}\nTotal current assets|2,000|1,800\n${fixed}\nTotal assets|3,000|2,700
    Current liabilities:\n${owed}\nTotal current liabilities|200|100\n${later}\nTotal liabilities|1,000|800
    Equity:\n${equity}\nTotal equity|2,000|1,900\nTotal liabilities and equity|3,000|2,700`,
  ).lines;

describe("balance sheet lines", () => {
  it.each([
    [
      "current",
      "accounts_receivable",
      [
        "Receivables, net",
        "Trade receivables, net of allowances for credit losses of $4 and $3",
        "Notes and accounts receivable - net",
        "Accounts receivable, less allowance for doubtful accounts",
        "Trade accounts receivable, less allowances of $9",
        "Accounts and notes receivable, net",
        "Customer receivables",
      ],
    ],
    ["current", "inventory", ["Merchandise inventories", "Inventory, net", "Inventories, net of reserves"]],
    [
      "fixed",
      "ppe",
      [
        "Net property and equipment",
        "Property, plant and equipment - net",
        "Property, equipment and capitalized software, net of accumulated depreciation and amortization of $70 and $60",
        "Premises and equipment",
        "Land, buildings, and equipment",
        "Plant and equipment, net",
        "Properties, plant and equipment, net",
        "Property and equipment, at cost, less accumulated depreciation",
      ],
    ],
    ["owed", "accounts_payable", ["Trade accounts payable", "Accounts payable, principally trade", "Trade payables"]],
    [
      "owed",
      "short_term_debt",
      [
        "Short-term borrowings",
        "Current installments of long-term debt",
        "Notes and loans payable",
        "Commercial paper",
        "Notes payable and other borrowings, current",
        "Current maturities of long-term obligations",
        "Long-term debt due within one year",
      ],
    ],
    [
      "later",
      "long_term_debt",
      [
        "Long-term debt, excluding current installments",
        "Senior notes, net",
        "Noncurrent debt",
        "Long-term debt and finance leases",
        "Long-term obligations, less current portion",
      ],
    ],
    [
      "equity",
      "retained_earnings",
      [
        "Earnings reinvested",
        "Reinvested earnings",
        "Retained earnings (accumulated deficit)",
        "Earnings employed in the business",
        "(Accumulated deficit) retained earnings",
      ],
    ],
  ])("reads the %s line %s in its usual wordings", (place, metric, labels) => {
    expect(labels.filter((label) => sheet({ [place]: `${label}|123|111` })[metric] !== 123e6)).toEqual([]);
  });

  it.each([
    ["current", "accounts_receivable", "Income taxes receivable"],
    ["current", "accounts_receivable", "Other receivables"],
    ["owed", "accounts_payable", "Accounts payable and accrued liabilities"],
    ["later", "total_debt", "Operating lease liabilities"],
    ["fixed", "total_debt", "Loans receivable"],
    ["fixed", "goodwill", "Goodwill and other intangible assets"],
  ])("takes no %s row for %s from %s", (place, metric, label) => {
    expect(sheet({ [place]: `${label}|123|111` })[metric]).toBeUndefined();
  });

  it.each([
    "Property and equipment, at cost|1,600|1,400\nLess accumulated depreciation|600|500\nProperty and equipment, net|1,000|900",
    "Property and equipment\nLand|600|500\nEquipment|1,000|900\n|1,600|1,400\nAccumulated depreciation|(600)|(500)\n|1,000|900",
    "Property, plant and equipment|1,600|1,400\nLess: accumulated depreciation|(600)|(500)",
  ])("gives property net of its depreciation from %j", (fixed) => {
    expect(sheet({ fixed }).ppe).toBe(1e9);
  });

  it("finds debt under a row called Long-term liabilities, and adds both terms", () => {
    const lines = sheet({
      owed: "Short-term debt|200|100",
      later: "Long-term liabilities|300|250\nLong-term debt|500|450",
    });
    expect(inMillions(lines, ["short_term_debt", "long_term_debt", "total_debt"])).toEqual([200, 500, 700]);
  });

  it("takes the minorities out of equity, and never a part of it for the owners' whole", () => {
    const equity = "Common stock|1,000|1,000\nRetained earnings|900|850\nNoncontrolling interests|100|50";
    expect(sheet({ equity }).equity_attributable).toBe(1.9e9);
    expect(
      sheet({ equity: "Equity attributable to owners Share capital|500|500\nReserves|1,500|1,400" })
        .equity_attributable,
    ).toBe(2e9);
  });

  it("adds inventories that are printed only by kind", () => {
    const current =
      "Inventories\nCrude oil, products and merchandise|300|250\nMaterials and supplies|150|100\nOther current assets|50|50";
    expect(sheet({ current }).inventory).toBe(450e6);
  });
});

const income = (rows: string) => study("US 2024a4", `Consolidated Statements of Income\n${HEADS}\n${rows}`);
const TAXED = "Income before income taxes|1,000|900\nIncome taxes|200|100\nNet income|800|800";

describe("income statement lines", () => {
  it.each([
    ["Provision for income taxes|200|100\nNet income|800|800", 200],
    ["Income tax (expense) benefit|(200)|(100)\nNet income|800|800", 200],
    ["Income tax (expense) benefit|200|(100)\nNet income|1,200|800", -200],
    ["Provision for (benefit from) income taxes|(200)|100\nNet income|1,200|800", -200],
    ["Income taxes:\nCurrent|250|150\nDeferred|(50)|(50)\nNet income|800|800", 200],
    ["Income taxes|200|100\nEquity in earnings of affiliates, net of tax|30|20\nNet income|830|820", 200],
    ["Income taxes|200|100\nNet income|880|800", undefined],
  ])("signs the tax by the profit that follows in %j", (rows, tax) => {
    const { lines } = income(`Revenues|$5,000|$4,800\nIncome before income taxes|1,000|900\n${rows}`);
    expect(inMillions(lines, ["income_tax", "profit_before_tax"])).toEqual([tax, 1000]);
  });

  it("adds a cost's parts when the expenses add up, and cites each", () => {
    const { lines, figure } =
      income(`Revenues|$5,000|$4,800\nCost of services|2,000|1,900\nWireless cost of equipment|1,500|1,600
      Selling and marketing|300|250\nGeneral and administrative|200|150\nTotal operating expenses|4,000|3,900\n${TAXED}`);
    expect(inMillions(lines, ["cost_of_revenue", "gross_profit", "sga_expense"])).toEqual([3500, 1500, 500]);
    expect(figure("gross_profit")?.inputs?.map(({ value, sign }) => [value, sign])).toEqual([
      [5e9, undefined],
      [2e9, -1],
      [15e8, -1],
    ]);
  });

  it("counts every row above a printed gross profit as its cost", () => {
    const rows =
      "Revenue|$5,000|$4,800\nCost of goods sold|3,000|2,900\nRestructuring charges - cost of goods sold|30|20";
    expect(income(`${rows}\nGross profit|1,970|1,880\n${TAXED}`).own.cost_of_revenue).toBe(3030e6);
  });

  it("signs a loss and its loss a share when neither has brackets", () => {
    const { own } = income(
      "Revenues|$1,000|$800\nLoss before taxes on income|7,000|5,800\nTaxes on income|100|50\nNet loss|7,100|5,850\nBasic and diluted net loss per share|0.71|0.59",
    );
    expect(own).toMatchObject({ net_profit: -71e8, basic_eps: -0.71 });
  });

  it("withholds an amount that an unreadable glyph touches", () => {
    const { reasons } = income(`Revenues|$5,000|$4,800\nOperating income (loss)|\ufffd1,000|900\n${TAXED}`);
    expect(reasons.operating_profit).toContain("cannot be read");
  });

  it("finds a title that shares its line with a name in lower case, under stray text", () => {
    const sketch = `a\nb\nc\niFictive Inc. Consolidated Statements of Income\n${HEADS}\nRevenues|$5,000|$4,800\n${TAXED}`;
    expect(study("US 2024a4", sketch).own.revenue).toBe(5e9);
  });
});

describe("periods and places", () => {
  const sketch = `Consolidated Statements of Income\n(In millions)
    |Three Months Ended June 30,|<|Six Months Ended June 30,|<\n|2024|2023|2024|2023
    Revenues|$2,600|$2,300|$5,000|$4,800\nRestructuring|(15)|—|(25)|(5)
    Income before income taxes|600|500|1,000|900\nIncome taxes|100|50|200|100\nNet income|500|450|800|800`;

  it("gives each column's period, and each figure its cell", () => {
    const { figures, tables } = study("US 2024h2", sketch);
    const lines = typeset(sketch)[0].text.split("\n");
    const printed = figures
      .filter(({ metric }) => metric === "revenue")
      .map(({ period, isQuarter, row = 0, column = 0, length = 0 }) => [
        period,
        isQuarter,
        lines[row].slice(column, column + length),
      ]);
    expect(printed).toEqual([
      ["2024h2", undefined, "$5,000"],
      ["2024h2", true, "$2,600"],
      ["2023h2", true, "$2,300"],
      ["2023h2", undefined, "$4,800"],
    ]);
    expect(tables[0].statements).toEqual(["income_statement"]);
  });

  it("keeps every row under its label, with its printed sign and no figure for a dash", () => {
    const rows = study("US 2024h2", sketch).figures.filter(({ metric }) => metric === rowMetric("restructuring"));
    expect(rows.map(({ value }) => value)).toEqual([-15e6, -25e6, -5e6]);
  });

  it("withholds a period that is split between a predecessor and a successor", () => {
    const { own, reasons } = study(
      "US 2023q3",
      `For the quarterly period ended September 30, 2023\n---\nConsolidated Statements of Operations\n(In thousands)
      |Successor|Predecessor|Predecessor\n|July 22 to|January 1 to|Nine Months Ended\n|September 30, 2023|July 21, 2023|September 30, 2022
      Revenues|$1,000|$3,000|$3,500\nIncome before taxes|100|300|350\nIncome taxes|10|30|35\nNet income|90|270|315`,
    );
    expect([own, reasons.revenue]).toEqual([{}, expect.stringContaining("predecessor")]);
  });
});

describe("a mainland report", () => {
  const KEY_FIGURES = `主要会计数据\n单位：元 币种：人民币\n主要会计数据|2024年|2023年|本期比上年同期增减(%)|2022年
    营业收入|9,000.00|8,000.00|12.50|7,000.00\n归属于上市公司股东的净利润|900.00|800.00|12.50|700.00
    归属于上市公司股东的扣除非经常性损益的净利润|850.00|750.00|13.33|650.00\n---
    分季度主要财务数据\n单位：元 币种：人民币\n|第一季度|第二季度|第三季度|第四季度
    营业收入|1,500.00|2,000.00|2,500.00|3,000.00\n归属于上市公司股东的净利润|150.00|200.00|250.00|300.00`;

  it("gives a summary's key figures and quarters, marked as such", () => {
    const { lines, linesOf, figure, whyNot } = study("CN-A 2024a4", KEY_FIGURES);
    expect(lines).toEqual({ revenue: 9000, net_profit_attributable: 900, net_profit_recurring: 850 });
    expect([linesOf("2022a4").revenue, linesOf("2024q1").revenue, linesOf("2024a4", true).revenue]).toEqual([
      7000, 1500, 3000,
    ]);
    expect([figure("revenue")?.isKeyFigure, whyNot.inventory]).toEqual([
      true,
      expect.stringContaining("only key figures"),
    ]);
  });

  it("takes depreciation from the group's supplement, and no dividends from a row with interest", () => {
    const supplement = (flow: string, depreciation: string) => `现金流量表补充资料\n单位：元\n补充资料|本期金额|上期金额
      净利润|700.00|600.00\n固定资产折旧|${depreciation}|150.00\n无形资产摊销|50.00|40.00\n存货的减少|50.00|10.00\n经营活动产生的现金流量净额|${flow}|811.00`;
    const { lines, whyNot } = study(
      "CN-A 2024a4",
      `合并现金流量表\n单位：元\n项目|2024年度|2023年度\n经营活动产生的现金流量净额|1,000.00|800.00
      购建固定资产、无形资产和其他长期资产支付的现金|300.00|200.00\n投资活动产生的现金流量净额|-300.00|-200.00
      分配股利、利润或偿付利息支付的现金|100.00|90.00\n筹资活动产生的现金流量净额|-100.00|-90.00\n六、期末现金及现金等价物余额|2,600.00|2,000.00
      ---\n财务报表附注\n1、母公司${supplement("950.00", "150.00")}\n---\n本集团的补充资料如下。\n2、合并${supplement("1,000.00", "200.00")}`,
    );
    expect(lines).toMatchObject({ capex: 300, depreciation_amortization: 250 });
    expect(whyNot.dividends_paid).toContain("together with interest");
  });
});
