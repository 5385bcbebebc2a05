import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { tableSchema } from "../../../../src/core/table.ts";
import { readText } from "../../../../src/extract/read/read-text.ts";
import { parseNumber } from "../../../../src/extract/tables/numbers.ts";
import { headsOf, periodsOf, print, read, rowsOf } from "./print.ts";

const SEEDED = { seed: 11, numRuns: 100 };

describe("the grid", () => {
  const sketch = `
    Note 4 - Segments
    The following table shows net sales by segment (in millions):
    |Three Months Ended June 30,|<|Six Months Ended June 30,|<
    |2024|2023|2024|2023
    Net sales:
    .Kites|$1,200|$1,100|$2,300|$2,150
    .Balloons, gliders and
    ..other toys|310|—|(45)|12
    |1,510|1,100|2,255|2,162
    Kites sold well in the quarter because of steady winds along the coast, and balloons recovered.`;

  it("keeps the title, spanning heads, sections, wrapped labels and an unlabelled total", () => {
    const [table, ...others] = read("US 2024h2", sketch);
    expect(others).toEqual([]);
    expect(table?.title).toBe("Note 4 - Segments: The following table shows net sales by segment (in millions)");
    expect(headsOf(table)?.[2]).toBe("Six Months Ended June 30, 2024");
    expect(periodsOf(table)).toEqual(["2024-06-30/3", "2023-06-30/3", "2024-06-30/6", "2023-06-30/6"]);
    expect(rowsOf(table)).toEqual([
      "Net sales > Kites: 1200000000 USD, 1100000000 USD, 2300000000 USD, 2150000000 USD",
      "Net sales > Balloons, gliders and other toys: 310000000 USD, -, -45000000 USD, 12000000 USD",
      "Net sales > : 1510000000 USD, 1100000000 USD, 2255000000 USD, 2162000000 USD",
    ]);
    expect(table?.rows.map(({ parts }) => parts)).toEqual([undefined, undefined, [0, 1]]);
    expect(tableSchema.parse(table)).toEqual(table);
  });

  it("gives each cell the place of its printed characters", () => {
    const [page] = print(sketch);
    const cell = read("US 2024h2", sketch)[0]?.rows[1]?.cells[2];
    expect(cell && page?.text.split("\n")[cell.row]?.slice(cell.column, cell.column + cell.length)).toBe("(45)");
  });

  it("places a short row by position, and takes no notes column for a column", () => {
    const [table] = read(
      "HK 2024a4",
      `Consolidated Statement of Financial Position
      As at 31 March 2024
      |Notes|2024|2023
      ||RMB’000|RMB’000
      Goodwill|14||4,100
      Inventories|7.61|2,500|
      Cash||900|800`,
    );
    expect(periodsOf(table)).toEqual(["2024-03-31", "2023-03-31"]);
    expect(rowsOf(table)).toEqual([
      "Goodwill: -, 4100000 CNY",
      "Inventories: 2500000 CNY, -",
      "Cash: 900000 CNY, 800000 CNY",
    ]);
  });

  it("follows a table over pages, with or without its heads, and stops at the next title", () => {
    const tables = read(
      "CN-A 2024a4",
      `1、合并资产负债表
      ||单位：元
      项目|期末余额|期初余额
      流动资产：
      .货币资金|1,000.00|900.00
      .结算备付金
      |12
      ---
      示例股份有限公司 2024 年年度报告
      .存货|2,000.50|1,000.00
      ---
      项目|期末余额|期初余额
      流动资产合计|3,000.50|1,900.00
      ---
      2、母公司资产负债表
      ||单位：万元
      项目|期末余额|期初余额
      货币资金|1,500.25|70.00`,
    );
    expect(tables.map(({ page, lastPage, entity }) => [page, lastPage, entity])).toEqual([
      [1, 3, undefined],
      [4, 4, "母公司"],
    ]);
    expect(periodsOf(tables[0])).toEqual(["2024-12-31", "2023-12-31"]);
    expect(tables[0]?.rows.map(({ label, parts }) => [label, parts])).toEqual([
      ["货币资金", undefined],
      ["存货", undefined],
      ["流动资产合计", [0, 1]],
    ]);
    expect(rowsOf(tables[1])).toEqual(["货币资金: 15002500 CNY, 700000 CNY"]);
  });

  it.each([
    ["notes on both pages and its heads repeated", "|5", "|Notes|2024|2023", "|9"],
    ["notes on both pages and no heads on the second", "|5", "", "|9"],
    ["notes on the second page only", "|", "|Notes|2024|2023", "|9"],
  ])("keeps the years apart when a facing page is set a column further right, with %s", (_, first, heads, second) => {
    const pages = print(`|Notes|2024|2023
      Kites${first}|1,200|1,100
      Gliders||2,300|2,100
      Balloons||3,400|3,100
      ---
      ${heads}
      Share capital${second}|4,500|4,100
      Reserves||5,600|5,100
      Loans||6,700|6,100`);
    for (const line of pages[1]?.layout ?? []) line.push(...line.splice(2).map((edge) => edge + 100));
    const rows = read("HK 2024a4", pages).flatMap((table) => table.rows);
    expect(rows.slice(2, 5).map(({ cells }) => cells.map((cell) => cell?.value))).toEqual([
      [3400, 3100],
      [4500, 4100],
      [5600, 5100],
    ]);
  });

  it("joins a class of stock with the lines that count its shares", () => {
    const sketch = `Balance Sheets
      (in millions)
      |2024|2023
      Stockholders' equity:
      .Common stock, $0.01 par value:
      ..Authorized shares - 900
      ..Outstanding shares - 310 and 305|$3|$3
      .Retained earnings|1,200|1,100`;
    expect(rowsOf(read("US 2024a4", sketch)[0])).toEqual([
      "Stockholders' equity > Common stock, $0.01 par value: Authorized shares - 900 Outstanding shares - 310 and 305: 3000000 USD, 3000000 USD",
      "Stockholders' equity > Retained earnings: 1200000000 USD, 1100000000 USD",
    ]);
  });

  it("parts two tables that stand side by side", () => {
    const tables = read(
      "CN-A 2024a4",
      `资产负债表
      单位：元
      资产|期末余额|期初余额|负债|期末余额|期初余额
      货币资金|1,000.00|900.00|短期借款|5,000.00|4,000.00
      存货|2,000.00|1,900.00|应付账款|3,000.00|2,500.00
      |||应交税费|1,250.00|1,100.00`,
    );
    expect(tables.map(rowsOf)).toEqual([
      ["货币资金: 1000 CNY, 900 CNY", "存货: 2000 CNY, 1900 CNY"],
      ["短期借款: 5000 CNY, 4000 CNY", "应付账款: 3000 CNY, 2500 CNY", "应交税费: 1250 CNY, 1100 CNY"],
    ]);
  });

  it("joins an amount that its cell has broken, with its minus sign", () => {
    const [table] = read(
      "CN-A 2024a4",
      `单位：元
      项目|本期发生额|上期发生额
      利息收入|1,000.00|-
      |12,345,678.|-
      ^汇兑损益
      ^|90|7,654,321.00`,
    );
    expect(rowsOf(table)).toEqual(["利息收入: 1000 CNY, -", "汇兑损益: 12345678.9 CNY, -7654321 CNY"]);
  });

  it("does not take a row of dashes at a page's foot for the minus signs of the next page's first row", () => {
    const [table] = read(
      "CN-A 2024a4",
      "单位：元\n项目|本期发生额|上期发生额\n终止经营净利润|-|-\n（二）按所有权归属分类\n---\n少数股东损益|1,200.00|1,100.00",
    );
    expect(table?.rows.map(({ cells }) => cells.map((cell) => cell?.value))).toEqual([
      [undefined, undefined],
      [1200, 1100],
    ]);
  });

  it("does not take a long label's dashes for minus signs where the columns have room for them", () => {
    const others = "甲|1,000.00|900.00\n".repeat(6);
    const [table] = read(
      "CN-A 2024a4",
      `单位：元
      项目|本期发生额|上期发生额
      其中：子公司吸收少数股东投资收到的现金|-|-
      取得借款|1,234,567,890.12|1,134,567,890.12
      ${others}现金净额|-4,234,567,890.12|-4,134,567,890.12`,
    );
    expect(rowsOf(table)?.[1]).toBe("取得借款: 1234567890.12 CNY, 1134567890.12 CNY");
  });

  it("takes such dashes for minus signs where only another table has wider amounts", () => {
    const tables = read(
      "CN-A 2024a4",
      `项目|期末余额|期初余额
      库存股|44,234,567,890.12|44,134,567,890.12
      其他说明：
      2、其他综合收益
      单位：元
      项目|本期发生额|上期发生额
      将重分类进损益的其|-|-
      他综合收益|1,234,567,890.12|1,134,567,890.12`,
    );
    expect(tables[1]?.rows[0]?.cells.map((cell) => cell?.value)).toEqual([-1234567890.12, -1134567890.12]);
  });

  it("keeps a long heading in capitals apart from the row under it", () => {
    const sketch = "|2024|2023\nCash|1,200|1,100\nANALYSIS OF THE BALANCES OF CASH AND DEPOSITS HELD\nDeposits|900|800";
    expect(read("HK 2024a4", sketch)[0]?.rows.at(-1)?.label).toBe("Deposits");
  });

  it("joins an amount that is broken before its first comma, but not a small number above another", () => {
    const valuesOf = (rows: string) =>
      read("CN-A 2024a4", `单位：元\n项目|期末余额\n甲|1,000.00\n${rows}`)[0]?.rows.map(({ cells }) => cells[0]?.value);
    expect(valuesOf("|512\n^乙\n^|,300.00")).toEqual([1000, 512_300]);
    expect(valuesOf("乙|5\n丙|2,300.00")).toEqual([1000, 5, 2300]);
  });

  it("keeps the paragraph under a table out of its last label", () => {
    const pages = print(
      "|2024|2023\nReserves|1,200|1,100\nTotal equity|3,400|3,100\nThese were\napproved by the Board.",
    );
    for (const line of pages[0]?.layout.slice(-2) ?? []) line[0] = (line[0] ?? 0) + 15;
    expect(read("HK 2024a4", pages)[0]?.rows.at(-1)?.label).toBe("Total equity");
  });

  it("takes a numbered heading that ends in 列示 for a title, and not for a unit", () => {
    const [table] = read("CN-A 2024a4", "(2).短期薪酬列示\n||单位：元\n项目|期末余额|期初余额\n工资|1,000.00|900.00");
    expect(table?.title).toBe("(2).短期薪酬列示");
  });

  it("reads heads that are terms of maturity as heads, and gives their columns no length", () => {
    const [table] = read(
      "HK 2024a4",
      "|As at 31 December 2024|<|<\n|Less than|Up to|Over\n|3 months|1 year|5 years\n|HK$’000|HK$’000|HK$’000\nLoans|1,200|2,300|3,400",
    );
    expect(headsOf(table)?.[1]).toBe("As at 31 December 2024 Up to 1 year HK$’000");
    expect(periodsOf(table)).toEqual(Array(3).fill("2024-12-31"));
  });

  it("takes a line of dashes with no label for the signs of the amounts beneath it", () => {
    const [table] = read(
      "CN-A 2024a4",
      "单位：元\n项目|本期发生额|上期发生额\n利息收入|1,000.00|900.00\n|-|-\n^汇兑损益\n|2,345.00|1,234.00",
    );
    expect(rowsOf(table)?.[1]).toBe("汇兑损益: -2345 CNY, -1234 CNY");
  });

  it("keeps each language of a bilingual label together", () => {
    const [table] = read(
      "HK 2024a4",
      `|2024|2023
      |二零二四年|二零二三年
      |HK$’000|HK$’000
      |千港元|千港元
      Revenue 收益|5,000|4,000
      Share of results of 應佔聯營
      .associates 公司業績|120|(30)
      Finance costs|(400)|(300)
      融資成本`,
    );
    expect(table?.rows.map(({ label }) => label)).toEqual([
      "Revenue 收益",
      "Share of results of associates 應佔聯營公司業績",
      "Finance costs 融資成本",
    ]);
  });

  it("reads text whose cells are parted by single tabs, and leaves out a short row's amount", () => {
    const text =
      "Revenue (in thousands)\nYear ended December 31,\t2024\t2023\nKites\t$1,200\t$1,100\nBalloons and all other toys\t3,310\t2,900\nGliders for sale\t1,070\nTotal\t5,580\t4,000";
    const [table] = read("US 2024a4", readText(text));
    expect(periodsOf(table)).toEqual(["2024-12-31/12", "2023-12-31/12"]);
    expect(table?.rows.map(({ cells }) => cells.map((cell) => cell?.value))).toEqual([
      [1_200_000, 1_100_000],
      [3_310_000, 2_900_000],
      [5_580_000, 4_000_000],
    ]);
  });

  it("tells footnote marks from numbers, and keeps the column of a number that cannot be read", () => {
    const [table] = read(
      "US 2024a4",
      "(in thousands)\n|2024 (1)|2023 (2)(3)\nSales|$812 ¹|(700) ⁽²⁾\nCosts|\ufffd1,000|1,500",
    );
    expect(headsOf(table)).toEqual(["2024 (1)", "2023 (2)(3)"]);
    expect(rowsOf(table)).toEqual(["Sales: 812000 USD, -700000 USD", "Costs: -, 1500000 USD"]);
  });

  it("ends a mainland table with its note, though the next note's table has no heads", () => {
    const tables = read(
      "CN-A 2024a4",
      "4、股份支付费用\n单位：元\n类别|本期|上期\n员工|1,200.00|1,100.00\n其他说明：\n无\n5、利润分配情况\n派息|3.00|2.00\n转增|4.00|1.00",
    );
    expect(tables[0]?.rows.map(({ label }) => label)).toEqual(["员工"]);
  });

  it("does not take a margin or a count of deliveries for money", () => {
    const sketch =
      "Sales\n(in millions)\n|2024|2023\nRevenue|$600|$400\nOperating margin|12.5|11.0\nHomes delivered|120|110";
    expect(read("US 2024a4", sketch)[0]?.rows.map(({ unit }) => unit)).toEqual(["USD", undefined, undefined]);
  });

  it.each([
    ["Interest rates", "0.75", 0.75],
    ["Common shares", "16,500,000", 16_500_000],
  ])("does not put a column of %s in the thousands of the money beside it", (head, printed, value) => {
    const sketch = `Debt and equity\n(in thousands)\n|${head}|Amount\nOpening|${printed}|$1,200\nClosing|${printed}|$1,300`;
    expect(read("US 2024a4", sketch)[0]?.rows[0]?.cells.map((cell) => cell?.value)).toEqual([value, 1_200_000]);
  });

  it("splits a huge table into pieces that each fit a database row", () => {
    const rows = Array.from({ length: 700 }, (_, at) => `Kite ${"x".repeat(at % 9)}|1,${100 + at}|2,${100 + at}`);
    const tables = read("US 2024a4", `|2024|2023\n${rows.join("\n")}`);
    expect(tables.map((table) => table.rows.length)).toEqual([300, 300, 100]);
    expect(tables.map(headsOf)).toEqual(Array(3).fill(["2024", "2023"]));
  });

  it("names the subsidiary whose statements follow the company's own", () => {
    const statement = (name: string, title: string) =>
      `${name}\nConsolidated ${title}\n(in thousands)\n|2024|2023\nCash|$1,200|$1,100`;
    const own = ["Balance Sheets", "Statements of Income", "Statements of Cash Flows"].map((title) =>
      statement("Fictive Kites, Inc.", title),
    );
    const tables = read("US 2024a4", [...own, statement("Imaginary String LLC", "Balance Sheets")].join("\n---\n"));
    expect(tables.map(({ entity }) => entity)).toEqual([undefined, undefined, undefined, "Imaginary String LLC"]);
  });
});

describe("totals", () => {
  const termsOf = (rows: string) =>
    read("CN-A 2024a4", `项目|期末余额|期初余额\n${rows}`)[0]?.rows.map(
      ({ parts, netOf }) => parts ?? (netOf && `net of ${netOf}`),
    );

  it.each([
    [
      "a subtotal stands for its parts",
      "甲|1,000|10\n乙|2,500|20\n小计|3,500|30\n丙|4,000|5\n合计|7,500|35",
      [undefined, undefined, [0, 1], undefined, [2, 3]],
    ],
    [
      "one column that does not add up disproves it",
      "甲|1,000|10\n乙|2,500|20\n合计|3,500|40",
      [undefined, undefined, undefined],
    ],
    [
      "an 'of which' row is not added",
      "甲|1,000|10\n其中：丙|400|4\n乙|2,500|20\n合计|3,500|30",
      [undefined, undefined, undefined, [0, 2]],
    ],
    [
      "a total may stand above its parts",
      "总收入|3,500|30\n.甲|1,000|10\n.乙|2,500|20",
      [[1, 2], undefined, undefined],
    ],
    [
      "a difference is not a total of what follows",
      "毛利|3,500|30\n费用|1,000|10\n利润|2,500|20",
      [undefined, undefined, undefined],
    ],
    [
      "a row that is taken away is no part",
      "原值|3,500|30\n减：减值准备|1,000|10\n合计|2,500|20",
      [undefined, undefined, "net of 0,1"],
    ],
    [
      "so is a row indented under it",
      "收益|3,500|30\n减：所得税影响额|1,000|10\n..少数股东影响额|200|5\n合计|2,300|15",
      [undefined, undefined, undefined, "net of 0,1,2"],
    ],
  ])("%s", (_, rows, expected) => expect(termsOf(rows)).toEqual(expected));

  it("adds up a list of a hundred rows", () => {
    const rows = Array.from({ length: 100 }, (_, at) => `甲|${(at % 2) + 7}|5\n`).join("");
    expect(termsOf(`乙|1,000|1,000\n${rows}合计|1,750|1,500`)?.at(-1)).toHaveLength(101);
  });
});

describe("periods", () => {
  it.each([
    ["CN-A 2024h2", "项目|本期发生额|上期发生额|增减（%）", ["2024-06-30/6", "2023-06-30/6", ""]],
    ["CN-A 2024h2", "项目|本报告期末|上年度末|2022 年末", ["2024-06-30", "2023-12-31", "2022-12-31"]],
    ["CN-A 2024q3", "项目|本期金额|上年同期|年初至报告期末金额", ["2024-09-30/3", "2023-09-30/3", "2024-09-30/9"]],
    ["CN-A 2024q3", "项目|本报告期|上年同期|年初至报告期末", ["2024-09-30/3", "2023-09-30/3", "2024-09-30/9"]],
    ["CN-A 2024a4", "|第一季度|第二季度|第四季度", ["2024-03-31/3", "2024-06-30/3", "2024-12-31/3"]],
    ["CN-A 2024a4", "|2024 年|<|\n项目|||同比增减\n|金额|比重|", ["2024-12-31/12", "2024-12-31/12", ""]],
    ["CN-A", "项目|本期发生额|上期发生额|2022年12月31日", ["", "", "2022-12-31"]],
    ["HK 2025h2", "|截至九月三十日止六個月|<|<\n|二零二四年|二零二三年|變動", ["2024-09-30/6", "2023-09-30/6", ""]],
    [
      "US 2024a4",
      "For the fiscal year ended June 30, 2024\n---\nRevenue by product\n|2024|2023|2025",
      ["2024-06-30/12", "2023-06-30/12", ""],
    ],
    [
      "US 2024a4",
      "For the fiscal year ended February 1, 2025\n---\nStatements of Income\n|Fiscal 2024|Fiscal 2023|Change",
      ["2025-02-01/12", "", ""],
    ],
    ["US 2024a4", "Revenue by product\n|2024|2023|2022", ["", "", ""]],
    [
      "HK 2024a4",
      "As at 30 June 2024\n|2024 二零二四年|2023 二零二三年|2022 二零二二年",
      ["2024-06-30", "2023-06-30", "2022-06-30"],
    ],
    [
      "US 2023q3",
      "|Nine Months Ended September 30,|<|<\n|2023|2023|2022\n|Predecessor|Successor|Predecessor\n|January 1 to|July 22 to|January 1 to\n|July 21|September 30|September 30",
      ["", "", "2022-09-30/9"],
    ],
    [
      "US 2023a4",
      "|Year Ended December 31,|<|<\n|Successor|Predecessor|Predecessor\n|2023|2023|2022",
      ["", "", "2022-12-31/12"],
    ],
  ] as const)("%s: %j", (report, heads, expected) => {
    expect(periodsOf(read(report, `${heads}\nSales|1,200|1,100|1,000\nCosts|2,200|2,100|2,000`).at(-1))).toEqual(
      expected,
    );
  });

  it("gives every column the length and the year printed above it, in any order", () => {
    const lengths = { 3: "Three", 6: "Six", 9: "Nine" };
    fc.assert(
      fc.property(
        fc.shuffledSubarray([3, 6, 9] as const, { minLength: 1 }),
        fc.shuffledSubarray([2022, 2023, 2024], { minLength: 2 }),
        (months, years) => {
          const spans = months
            .map((length) => `|${lengths[length]} Months Ended${"|<".repeat(years.length - 1)}`)
            .join("");
          const days = months.map(() => `|September 30,${"|<".repeat(years.length - 1)}`).join("");
          const cells = months.flatMap(() => years);
          const [table] = read(
            "US 2024q3",
            `${spans}\n${days}\n|${cells.join("|")}\nSales|${cells.map(() => "1,234").join("|")}`,
          );
          expect(periodsOf(table)).toEqual(months.flatMap((length) => years.map((year) => `${year}-09-30/${length}`)));
        },
      ),
      { ...SEEDED, numRuns: 40 },
    );
  });
});

describe("units", () => {
  it.each([
    ["FORM 10-K", "(in millions)", "80000000000 USD"],
    ["FORM 20-F", "(in millions)", "80000 ?"],
    ["FORM 20-F", "Figures in million - SA rand", "80000000000 ZAR"],
    ["FORM 40-F", "(millions of dollars)", "80000 ?"],
    ["FORM 40-F\nThese statements are presented in Canadian dollars.", "(millions of dollars)", "80000000000 CAD"],
    ["FORM 20-F", "(¥ in millions)", "80000 ?"],
    ["FORM 20-F", "(₹ in crore)", "800000000000 INR"],
    ["FORM 20-F", "(Units in thousands, dollars in millions)", "80000000000 USD"],
    ["FORM 20-F\nWe are paid in Australian dollars.", "($ in millions)", "80000 ?"],
    ["FORM 10-K", "(in millions of zlotys)", "80000 ?"],
    ["FORM 10-K", "(PLN in thousands)", "80000000 PLN"],
    ["FORM 10-K", "|AED’000|AED’000", "80000000 AED"],
    ["FORM 10-K", "(kr in thousands)", "80000 ?"],
    ["FORM 10-K", "(Jamaican dollars in thousands)", "80000 ?"],
    ["FORM 20-F", "(Pakistani Rupees in thousands)", "80000 ?"],
    ["FORM 20-F", "(E£ in millions)", "80000 ?"],
    ["FORM 20-F", "(in € mio.)", "80000000000 EUR"],
    ["FORM 20-F", "in TEUR", "80000000 EUR"],
    ["FORM 20-F", "CHF m", "80000000000 CHF"],
    ["FORM 10-K", "($ in MM)", "80000000000 USD"],
    ["FORM 10-K", "($ in M)", "80000 ?"],
    ["FORM 10-K", "(in milliards)", "80000 ?"],
    ["FORM 20-F", "(All amounts in thousands)\n|RMB|RMB", "80000000 CNY"],
    ["FORM 10-K", "", "80000 USD"],
    ["FORM 10-K\nOther tables are (in thousands) too.", "", "80000 ?"],
    ["FORM 10-K\nTabular amounts are in thousands unless otherwise noted.", "", "80000000 USD"],
  ])("%j with %j", (cover, unit, expected) => {
    const [table] = read(
      "US 2024a4",
      `${cover}\n---\nStatements of Income\n${unit}\n|2024|2023\nRevenue|80,000|70,000`,
    );
    expect(rowsOf(table)?.[0]).toMatch(`Revenue: ${expected},`);
  });

  it("reads decimal commas where a document uses them throughout", () => {
    const [table] = read(
      "US 2024a4",
      "Income Statement\n(in thousands of euros)\n|2024|2023\nRevenue|812.400|700.300\nProfit|1.012,5|(90.100)\nEarnings per share|0,71|0,65",
    );
    expect(rowsOf(table)).toEqual([
      "Revenue: 812400000 EUR, 700300000 EUR",
      "Profit: 1012500 EUR, -90100000 EUR",
      "Earnings per share: 0.71 EUR/share, 0.65 EUR/share",
    ]);
  });

  it("tells amounts a share, counts of shares and percentages from money", () => {
    const [table] = read(
      "US 2024a4",
      `(net income in millions and shares in thousands)
      |2024|Change
      Net income|$1,200|9%
      Dividends ($0.25 per share)|(300)|4
      Basic shares|600,000|1
      Effect of options|2,500|2
      Diluted shares|602,500|1
      Earnings per share:
      .Basic|$2.00|8
      Net margin|12.5%|
      Revenue per member|8.50|3`,
    );
    expect(rowsOf(table)).toEqual([
      "Net income: 1200000000 USD, 9 %",
      "Dividends ($0.25 per share): -300000000 USD, 4 %",
      "Basic shares: 600000000 shares, 1 %",
      "Effect of options: 2500000 shares, 2 %",
      "Diluted shares: 602500000 shares, 1 %",
      "Earnings per share > Basic: 2 USD/share, 8 %",
      "Net margin: 12.5 %, -",
      "Revenue per member: 8.5 ?, 3 %",
    ]);
  });

  it.each([
    ["|HK cents|HK cents\n||(Restated)\n", "0.048 HKD/share, 0.017 HKD/share"],
    ["|HK$|HK$\n", "4.8 HKD/share, 1.7 HKD/share"],
    ["", "4.8 ?, 1.7 ?"],
  ])("takes a Hong Kong amount a share from %j", (unit, expected) => {
    const [table] = read(
      "HK 2024a4",
      `|2024|2023\n|HK$’000|HK$’000\nProfit|4,800|1,700\n${unit}Earnings per share|4.80|1.70`,
    );
    expect(rowsOf(table)).toEqual(["Profit: 4800000 HKD, 1700000 HKD", `Earnings per share: ${expected}`]);
  });

  it("scales a count of shares by its column's head, and takes no currency from a sentence's subject", () => {
    expect(rowsOf(read("HK 2024a4", "|2024\n|’000\nWeighted average number of shares|6,740")[0])).toEqual([
      "Weighted average number of shares: 6740000 shares",
    ]);
    expect(
      rowsOf(read("US 2024a4", "Our notes in euros were as follows (in millions):\n|2024\nNotes due 2031|$1,200")[0]),
    ).toEqual(["Notes due 2031: 1200000000 USD"]);
  });

  it.each([
    ["Paid subscribers at end of period (1)|5,400|4,900", [undefined]],
    ["Stores opened|41|37", [undefined]],
    ["Owned stores|410|370\nFranchised stores|120|110\nTotal stores|530|480", [undefined, undefined, undefined]],
    ["Kites flown ('000)(1)|5,400|4,900", [undefined]],
    [
      "Flights ('000):(1)\nDay|5,400|4,900\nNight|1,100|1,000\nTotal flights|6,500|5,900\nIndoor|310|290",
      [undefined, undefined, undefined, undefined],
    ],
    ["Online|$410|$370\nPhysical stores|120|110\nTotal|$530|$480", ["USD", "USD", "USD"]],
    ["Due to customers|5,400|4,900", ["USD"]],
  ])("tells counts from money in %j", (rows, units) => {
    const sketch = `Highlights\n(in millions)\n|2024|2023\nRevenue|$9,600|$8,400\n${rows}\nOperating income|$700|$650`;
    expect(read("US 2024a4", sketch)[0]?.rows.map(({ unit }) => unit)).toEqual(["USD", ...units, "USD"]);
  });

  it("does not take a mainland count of stores for yuan", () => {
    const sketch = "1、经营情况\n||单位：万元\n项目|2024年|2023年\n营业收入|9,600.00|8,400.00\n门店总数|410|370";
    expect(read("CN-A 2024a4", sketch)[0]?.rows.map(({ unit }) => unit)).toEqual(["CNY", undefined]);
  });

  it("reads a share's average value as that, even above a thousand dollars", () => {
    const sketch =
      "Awards\n(in millions)\n|Number of Units|Average Price\nGranted|6.5|$1,520\nVested|5.1|940\nForfeited|1.2|860";
    expect(rowsOf(read("US 2024a4", sketch)[0])?.[0]).toBe("Granted: 6500000 shares, 1520 USD/share");
  });

  it("gives a row the unit in its own brackets, and a translated column its own currency", () => {
    expect(
      rowsOf(
        read("CN-A 2024a4", "|2024 年\n营业收入（万元）|1,234.50\n每股收益（元/股）|0.52\n研发人员数量（人）|1,249")[0],
      ),
    ).toEqual(["营业收入（万元）: 12345000 CNY", "每股收益（元/股）: 0.52 CNY/share", "研发人员数量（人）: 1249 ?"]);
    const [table] = read("US 2024a4", "(in thousands)\n|2023|2024|2024\n|RMB|RMB|US$\nRevenue|7,000|7,300|1,000");
    expect(rowsOf(table)).toEqual(["Revenue: 7000000 CNY, 7300000 CNY, 1000000 USD"]);
  });

  it("takes the unit of a table that states none from another that prints its numbers", () => {
    const prose = "Sales of kites rose in every region, as the winds were steady through the whole year.";
    const tables = (sales: string) =>
      read(
        "US 2024a4",
        `Statements of Income\n(in thousands)\n|2024|2023\nSales|$81,234|$70,567\n---\n${prose}\n|2024|2023\nKite sales|${sales}`,
      );
    expect(rowsOf(tables("$81,234|$70,567")[1])).toEqual(["Kite sales: 81234000 USD, 70567000 USD"]);
    expect(rowsOf(tables("$11,234|$10,567")[1])).toEqual(["Kite sales: 11234 ?, 10567 ?"]);
  });
});

describe("any input", () => {
  it("reads back an amount in every printed style", () => {
    const styles = [
      (digits: string) => `(${digits})`,
      (digits: string) => `$(${digits})`,
      (digits: string) => `−${digits}`,
      (digits: string) => `（${digits}）`,
    ];
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 2e13 }),
        fc.constantFrom(...styles),
        fc.boolean(),
        (cents, negate, decimalComma) => {
          const digits = (cents / 100).toLocaleString(decimalComma ? "de-DE" : "en-US", { minimumFractionDigits: 2 });
          expect(Number(parseNumber(digits, decimalComma)?.decimal)).toBe(cents / 100);
          expect(Number(parseNumber(negate(digits), decimalComma)?.decimal)).toBe(-cents / 100);
        },
      ),
      SEEDED,
    );
  });

  it.each(["1,23", "12,34.5", "(1,200", "1.2.3", "007", "2024-12-31", "1-3"])("takes %s for no number", (text) => {
    expect(parseNumber(text)).toBeUndefined();
  });

  it("gives well-formed tables whose cells are printed at their places", () => {
    const cell = fc.constantFrom(
      "",
      "<",
      "Total",
      "合计",
      "2024",
      "June 30,",
      "1,234",
      "(56)",
      "-",
      "7.5%",
      "$9.10",
      "12,345.",
      "67",
      "Notes",
      "(1)",
      "1,000 2,000",
      "单位：元",
    );
    const line = fc.oneof(
      {
        weight: 9,
        arbitrary: fc
          .array(cell, { minLength: 1, maxLength: 5 })
          .map((cells) => `x${cells.join("|")}`.replace(/^x(?=.*[^|<])/, "")),
      },
      { weight: 1, arbitrary: fc.constant("---") },
    );
    fc.assert(
      fc.property(
        fc.array(line, { maxLength: 25, size: "max" }),
        fc.constantFrom("US 2024a4", "CN-A 2024h2", "HK" as const),
        (lines, report) => {
          const pages = print(lines.join("\n"));
          for (const table of read(report, pages)) {
            tableSchema.parse(table);
            for (const { cells } of table.rows) {
              expect(cells).toHaveLength(table.columns.length);
              for (const { page, row, column, length } of cells.flatMap((place) => place ?? [])) {
                expect(pages[page - 1]?.text.split("\n")[row]?.slice(column, column + length)).toMatch(
                  /^[$(]?[\d,.]+[)%]?$/,
                );
              }
            }
          }
        },
      ),
      SEEDED,
    );
  });
});
