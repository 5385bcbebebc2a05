import { describe, expect, it } from "vitest";
import { headsOf, periodsOf, print, read, rowsOf } from "./print.ts";

describe("a column's period", () => {
  it("is twelve months for four quarters", () => {
    const sketch =
      "(in millions)\n|For the Trailing Four Quarters Ended|<\n|May 31, 2024|May 31, 2023\nNet income|$510|$420";
    expect(periodsOf(read("US 2024a4", sketch)[0])).toEqual(["2024-05-31/12", "2023-05-31/12"]);
  });

  it("is never the whole year under a quarter that heads the labels", () => {
    const sketch = (quarter: string) =>
      `Consolidated Balance Sheet\n|December 31, 2024|December 31, 2023\nCash|$1,200|$1,100\n---\nSales by region were as follows:\n${quarter}|Sales|Sales\n($ in Millions)|2024|2023\nCoastal|$1,250|$1,210\nInland|1,110|1,260`;
    expect(periodsOf(read("US 2024a4", sketch("Q4")).at(-1))).toEqual(["", ""]);
    expect(periodsOf(read("US 2024a4", sketch("Full Year")).at(-1))).toEqual(["2024-12-31/12", "2023-12-31/12"]);
  });

  it("is not the report's own under the name of another year", () => {
    const sketch = (year: number) =>
      `单位：元\n||${year}年度\n项目|年初余额|本年增加|年末余额\n贷款|3,000.00|1,000.00|4,000.00\n债券|1,000.00|1,500.00|2,500.00`;
    const [opening, , closing] = periodsOf(read("CN-A 2024a4", sketch(2023))[0]);
    expect([opening, closing]).not.toContain("2024-12-31");
    expect(opening).not.toBe("2023-12-31");
    expect(periodsOf(read("CN-A 2024a4", sketch(2024))[0])[0]).toBe("2023-12-31");
  });

  it("has no length at the start of a year", () => {
    const sketch = "单位：元\n项目|2024年末|2024年初\n货币资金|3,000.00|1,000.00\n存货|1,000.00|1,500.00";
    expect(periodsOf(read("CN-A 2024a4", sketch)[0])).toEqual(["2024-12-31", "2023-12-31"]);
  });

  it("is absent for a year to come", () => {
    const sketch =
      "Consolidated Balance Sheet\n(in millions)\n|December 31, 2024|December 31, 2023\nCash|$1,200|$1,100\n---\n" +
      "The following table shows debt maturities as of December 31, 2024 (in millions):\n|2025|After 2025\nNotes|$479|$1,926";
    expect(periodsOf(read("US 2024a4", sketch).at(-1))).toEqual(["", ""]);
  });

  it("follows repeating heads, though one of them has a footnote mark", () => {
    const sketch =
      "(in millions)\n|||2024|||2023\nAt December 31,|Gross|Amortization|Net|Gross (1)|Amortization|Net\n" +
      "Customer lists|$4,335|$(1,646)|$2,689|$4,201|$(1,126)|$3,075";
    const years = periodsOf(read("US 2024a4", sketch)[0]).map((period) => period.slice(0, 4));
    expect(years).toEqual(["2024", "2024", "2024", "2023", "2023", "2023"]);
  });
});

describe("columns", () => {
  it("each take one word of heads that have run together", () => {
    const [page] = print("(in millions)\nClass of stock|x\nBalance|305|$1|1,266|$3\nIssued|8|1|12|1");
    page.text = page.text.replace("\tx", "\tSHARES AMOUNT SHARES AMOUNT");
    page.layout[1].splice(4, 2, 330, 660);
    const [table] = read("US 2024a4", [page]);
    expect(headsOf(table)).toEqual(["SHARES", "AMOUNT", "SHARES", "AMOUNT"]);
    expect(rowsOf(table)[0]).toBe("Balance: 305000000 shares, 1000000 USD, 1266000000 shares, 3000000 USD");
  });

  it("keep a fiscal year whole where their heads have run together", () => {
    const [page] = print("(in millions)\nRevenues|x\nKites|$4,805|$5,552|-13%\nBalloons|1,616|1,828|-12%");
    page.text = page.text.replace("\tx", "\tFISCAL 2024 FISCAL 2023 % CHANGE");
    page.layout[1].splice(4, 2, 250, 620);
    expect(headsOf(read("US 2024a4", [page])[0])).toEqual(["FISCAL 2024", "FISCAL 2023", "% CHANGE"]);
  });

  it("keep an amount whose dollar sign sets it left of the others", () => {
    const [page] = print("(in millions)\n|2024|2023\nKites|$2|$30\nBalloons|4|24\nGliders|8|42");
    page.layout[1].splice(2, 4, 300, 320, 390, 440);
    page.layout[2].splice(4, 2, 290, 330);
    expect(rowsOf(read("US 2024a4", [page])[0]).slice(0, 2)).toEqual([
      "Kites: 2000000 USD, 30000000 USD",
      "Balloons: 4000000 USD, 24000000 USD",
    ]);
  });

  it("of conversion rates are not counts of shares", () => {
    const sketch = "Shares outstanding\n(in millions)\n|Shares|Conversion Rate\nClass B|120|1.5430\nClass C|10|4.0000";
    expect(rowsOf(read("US 2024a4", sketch)[0])[0]).toBe("Class B: 120000000 shares, 1.543 ?");
  });
});

describe("marks among the rows", () => {
  it("do not end the scale when they are dollar signs set above their amounts", () => {
    const sketch =
      "(in millions)\n|2024|2023\nEquity|$9,700|$9,100\nMarch 31|$|$\n^|11,039|11,040\nJune 30|10,428|11,644";
    expect(rowsOf(read("US 2024a4", sketch)[0]).at(-1)).toBe("June 30: 10428000000 USD, 11644000000 USD");
  });

  it("are no negative amounts when they are small footnote numbers", () => {
    const [page] = print("(in millions)\n|2024|2023\nNotes due 2030|$500|$400\n|(2)|(2)\nNotes due 2040|300|200");
    page.layout[3][1] = 5;
    const values = read("US 2024a4", [page]).flatMap(({ rows }) => rows.map(({ cells }) => cells[0]?.value));
    expect(values).toEqual([500e6, 300e6]);
  });
});

describe("a head", () => {
  it("that names a subject over the middle year is said of all three", () => {
    const heads = (words) =>
      headsOf(
        read(
          "US 2024a4",
          `||${words}
          (In millions)|2024|2023|2022
          Kites|$2,782|2,594|2,460
          Balloons|3,249|3,034|2,761`,
        )[0],
      );
    expect(heads("Sales")).toEqual(["Sales 2024", "Sales 2023", "Sales 2022"]);
    expect(heads("Recast")).toEqual(["2024", "Recast 2023", "2022"]);
  });

  it("that is centred in a wide first column is not the stub's", () => {
    const page = {
      text: "单位：元\n项目\t期末余额\t期初余额\n短期债券\t2,117,369,518.75\t1,493,083,819.15\n合计\t2,117,369,518.75\t1,493,083,819.15",
      layout: [
        [125, 11, 650, 766],
        [139, 11, 166, 187, 385, 427, 625, 667],
        [155, 8, 78, 141, 447, 520, 687, 760],
        [169, 8, 169, 190, 447, 520, 687, 760],
      ],
    };
    expect(headsOf(read("CN-A 2024a4", [page])[0])).toEqual(["期末余额", "期初余额"]);
  });

  it("of a day stays a balance though its numbers are printed among flows too", () => {
    const [, overdue] = read(
      "CN-A 2024a4",
      `1、贷款变动
      单位：元
      项目|2024年度|2023年度
      转入|38,571.25|22,378.75
      转出|20,215.50|12,372.25
      ---
      2、逾期贷款
      单位：元
      项目|2024年12月31日|2023年12月31日
      信用贷款|38,571.25|22,378.75
      保证贷款|20,215.50|12,372.25`,
    );
    expect(periodsOf(overdue)).toEqual(["2024-12-31", "2023-12-31"]);
  });
});
