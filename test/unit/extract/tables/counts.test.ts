import { expect, it } from "vitest";
import { read, rowsOf } from "./print.ts";

it.each(["(000’s)", "(000s)", "(in thousand)", "(thousand)", "(in 000)"])("counts shares %s in thousands", (scale) => {
  const [us] = read(
    "US 2024a4",
    `(amounts in millions, except per share data)
    |2024|2023
    Net income|$5,100|$4,200
    Shares used in calculation ${scale}
    .Diluted|404,500|403,900`,
  );
  expect(rowsOf(us).at(-1)).toContain("Diluted: 404500000 shares, 403900000 shares");
  const [hk] = read(
    "HK 2024a4",
    `|2024|2023
    Profit (HK$'000)|21,000|10,200
    Number of shares ${scale}|700,000|700,000`,
  );
  expect(rowsOf(hk).at(-1)).toContain("700000000 shares, 700000000 shares");
});

it("does not take unsigned decimals among whole dollars for money", () => {
  const [table] = read(
    "US 2024a4",
    `In millions|2024|2023
    Revenues|$16,200|$15,100
    Other income|1.5|2.5
    Kites flown:
    .By day|2,003.6|1,914.2`,
  );
  expect(rowsOf(table).slice(1)).toEqual([
    "Other income: 1500000 USD, 2500000 USD",
    "Kites flown > By day: 2003.6 ?, 1914.2 ?",
  ]);
});

it("does not take a row with a scale of its own and no sign for money", () => {
  const [table] = read(
    "US 2024a4",
    `|2024|2023
    Ticket sales (billions)|$1,500.5|$1,200.5
    Passes in force (millions)|130.5|120.5`,
  );
  expect(rowsOf(table)).toEqual([
    "Ticket sales (billions): 1500500000000 USD, 1200500000000 USD",
    "Passes in force (millions): 130.5 ?, 120.5 ?",
  ]);
});

it("reads an effect of dilution as what stands above it", () => {
  const [table] = read(
    "US 2024a4",
    `(in millions)|2024|2023
    Net income|$459|$225
    Effect of dilutive notes|3|2
    Weighted-average shares, basic|1,475|1,520
    Effect of dilutive securities|10|4`,
  );
  expect(table.rows.map(({ unit }) => unit)).toEqual(["USD", "USD", "shares", "shares"]);
});

it("does not run a table on to a stock code on the next page", () => {
  const tables = read(
    "HK 2024a4",
    `|2024|2023|2022
    |HK$'000|HK$'000|HK$'000
    Revenue|8,200|5,300|7,600
    Total assets|13,500|11,900|9,700
    ---
    Corporate Information
    Directors
    A Fictional Chair
    A Fictional Deputy
    Bankers
    Imaginary Bank
    Stock code|||9901`,
  );
  expect(tables.map(({ rows }) => rows.map(({ label }) => label))).toEqual([["Revenue", "Total assets"]]);
});

it("does not scale shares by an amount that ends their table's title", () => {
  const [table] = read(
    "US 2024a4",
    `We bought back these shares at a cost of $62 million:
    Fiscal Period|Number of Shares|Average Price
    November|2,222,495|$65.88
    December|2,393,284|$56.10`,
  );
  expect(table?.rows.map(({ cells }) => cells[0]?.value)).toEqual([2_222_495, 2_393_284]);
});

it("gives no unit to a row of shares that the scale of money would make too many", () => {
  const rowOf = (shares: string) =>
    rowsOf(
      read(
        "US 2024a4",
        `(in thousands)\n|2024|2023\nNet loss|$(5,000)|$(4,000)\nWeighted average shares|${shares}|${shares}`,
      )[0],
    ).at(-1);
  expect(rowOf("138,848,177")).toBe("Weighted average shares: 138848177 ?, 138848177 ?");
  expect(rowOf("2,250,163")).toBe("Weighted average shares: 2250163000 shares, 2250163000 shares");
});

it("reads a change of any size as a percentage under a head that says so", () => {
  const [table] = read(
    "CN-A 2024h2",
    "单位：万元\n科目|本期数|变动比例（%）\n投资收益|3,669.00|16,295.49\n资产减值损失|-321.00|-2,916.35",
  );
  expect(rowsOf(table)?.[0]).toBe("投资收益: 36690000 CNY, 16295.49 %");
});

it.each([
  ["Return %(1)", "16.3 %"],
  ["Spread (bps)", "16.3 ?"],
])("does not take a column headed %s for money", (head, cell) => {
  const [table] = read("US 2024a4", `(in millions)\n|Net sales|${head}\nKites|$1,200|16.3\nBalloons|300|12.1`);
  expect(rowsOf(table)?.[0]).toBe(`Kites: 1200000000 USD, ${cell}`);
});

it("takes a cell's own sign where the heading names dollars and another currency", () => {
  const [table] = read(
    "US 2024a4",
    "(Dollars and Yen in millions)\n|2024|2023\nNotes due 2030|$499|$498\nNotes due 2040|995|994",
  );
  expect(rowsOf(table)).toEqual(["Notes due 2030: 499000000 USD, 498000000 USD", "Notes due 2040: 995 ?, 994 ?"]);
});

it("does not take a debt for a percentage because its label ends in its rate", () => {
  const [table] = read(
    "US 2024a4",
    "Debt\n(in millions)\n|2024|2023\nNotes at LIBOR plus 0.87%|400|300\nOther notes|$750|$700",
  );
  expect(rowsOf(table)?.[0]).toBe("Notes at LIBOR plus 0.87%: 400000000 USD, 300000000 USD");
});

it("does not give basis points as a percentage", () => {
  const [table] = read(
    "US 2024a4",
    "Taxes\n|2024|2023|% Change\nTax expense|$900|$300|200%\nTax rate|55.3%|13.2%|4,210 bps",
  );
  expect(rowsOf(table)?.[1]).toBe("Tax rate: 55.3 %, 13.2 %, -");
});

it("keeps a row's money apart from its column of amounts per share", () => {
  const [table] = read(
    "US 2024a4",
    "($ million)\n|Net income|EPS\nAs reported|109|0.73\nAdjusted net income and EPS|181|1.23",
  );
  expect(rowsOf(table)?.[1]).toBe("Adjusted net income and EPS: 181000000 USD, 1.23 USD/share");
});

it("does not take a column of decimals beside whole money for money", () => {
  const [table] = read(
    "US 2024a4",
    "Sales\n(in millions)\n|2024|Operational|Currency\nCoastal|$12,516|2.9|0.4\nInland|11,190|(1.1)|(10.4)",
  );
  expect(rowsOf(table)?.[1]).toBe("Inland: 11190000000 USD, -1.1 ?, -10.4 ?");
});

it("does not take a column of stock codes for money", () => {
  const [table] = read("CN-A 2024a4", "单位：万元\n品种|证券|期末账面价值\n股票|688999|1,200.00\n股票|688998|3,400.00");
  expect(rowsOf(table)?.[0]).toBe("股票: 688999 ?, 12000000 CNY");
});

it.each(["Active Buyers (1)", "Paid net membership additions (losses)"])("counts %s", (label) => {
  const [table] = read("US 2024a4", `(in thousands)\n|2024|2023\nRevenues|$17,359|$14,873\n${label}|9,497|5,832`);
  expect(rowsOf(table)?.[1]).toBe(`${label}: 9497 ?, 5832 ?`);
});

it("does not take a small number between rows of percentages for money", () => {
  const sketch =
    "($ million)\n|2024|2023\nNet sales|$2,777|$2,900\nCurrency %|1|5\nComparable Constant|(5)|(4)\nVolume %|(7)|(3)";
  expect(rowsOf(read("US 2024a4", sketch)[0])?.[2]).toBe("Comparable Constant: -5 ?, -4 ?");
});

it("gives no growth rate as an amount per share", () => {
  const sketch = "($ million)\n|Net income|EPS (US cents)\nAs adjusted|$1,090|73.3\n% growth|(11)|(9)";
  expect(rowsOf(read("US 2024a4", sketch)[0])?.[1]).toBe("% growth: -11 %, -");
});

it("does not give whole shares the millions of the statement above them", () => {
  const [, shares] = read(
    "US 2024a4",
    `Consolidated Statement of Changes in Equity
    (Millions)|2024|2023
    Net income|$5,100|$4,200
    Reacquired stock|(1,400)|(2,100)
    Supplemental share information|2024|2023
    Beginning balance|272,187,500|266,283,400
    Reacquired stock|10,865,600|11,834,600`,
  );
  expect([shares?.title, rowsOf(shares)?.[0]]).toEqual([
    "Supplemental share information",
    "Beginning balance: 272187500 ?, 266283400 ?",
  ]);
});

it.each(["(tonnes/million HKD revenue)", "(tonnes per million HK$)", "（吨/百万港元）"])(
  "takes no scale from the rate %s",
  (rate) => {
    const [table] = read(
      "HK 2024a4",
      `Emissions and staff
      ${rate}
      |2024|2023
      Kowloon|1,056|1,055
      Lantau|1,083|1,092`,
    );
    expect(rowsOf(table)?.[0]).toBe("Kowloon: 1056 ?, 1055 ?");
  },
);

it("keeps the currency that a mainland cell prints after its amount", () => {
  const [table] = read(
    "CN-A 2024a4",
    `单位：元 币种：人民币
    债券名称|发行金额|期末余额
    风筝可转债|300,000,000 美元|2,117,369,518.75`,
  );
  expect(rowsOf(table)).toEqual(["风筝可转债: 300000000 USD, 2117369518.75 CNY"]);
});
