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
