import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { provenanceText } from "../../../src/charts/citation.ts";
import { upgraded } from "../../../src/charts/format-1.ts";
import { isSequence } from "../../../src/charts/sequence.ts";
import { signedRows } from "../../../src/charts/statement-walk.ts";
import { axisUnit } from "../../../src/charts/unit.ts";
import { stepsOf } from "../../../src/charts/waterfall-steps.ts";
import { CITED_DATA } from "../../support/data-sets.ts";

describe("an axis name", () => {
  it.each([
    ["USD million", "USD million", 1e6, "USD"],
    ["Revenue (US$ bn)", "US$ bn", 1e9, "USD"],
    ["Revenue, EUR millions", "EUR millions", 1e6, "EUR"],
    ["Revenue in USD millions", "USD millions", 1e6, "USD"],
    ["Sales $m", "$m", 1e6, "$"],
    ["RMB'000", "RMB'000", 1e3, "CNY"],
    ["(in thousands)", "thousands", 1e3, undefined],
    ["Millions of constant dollars", "Millions of constant dollars", 1e6, "dollars"],
    ["INR crore", "INR crore", 1e7, "INR"],
    ["EPS (USD/share)", "USD/share", 1, "USD"],
    ["营业收入（亿元）", "亿元", 1e8, "元"],
    ["营业收入亿元", "亿元", 1e8, "元"],
    ["单位：人民币百万元", "人民币百万元", 1e6, "CNY"],
    ["产量（万片）", "万片", 1e4, undefined],
    ["RMB 100 million", "RMB 100 million", 1e8, "CNY"],
    ["Revenue (100M CNY)", "100M CNY", 1e8, "CNY"],
    ["10,000 yuan", "10,000 yuan", 1e4, "CNY"],
    ["hundred million yuan", "hundred million yuan", 1e8, "CNY"],
    ["千亿元", "千亿元", 1e11, "元"],
    ["MUSD", "MUSD", 1e6, "USD"],
    ["Users (M)", "M", 1e6, undefined],
    ["Length (m)", "m", 1, undefined],
    ["Rainfall (mm)", "mm", 1, undefined],
    ["Hours", "Hours", 1, undefined],
    ["% on last year", "%", 1, undefined],
    ["Growth %", "%", 1, undefined],
  ])("%s has the unit %s", (name, text, scale, currency) => {
    const { unit } = axisUnit(name);
    expect([unit.text, unit.scale, unit.currency]).toEqual([text, scale, currency]);
  });

  it.each([
    "Revenue",
    "Amount",
    "Revenue (restated)",
    "Sales (2024)",
    "万科",
    "Year",
    "Top 3 million-sellers",
    "M&A",
    "Top 10",
    "FTSE 100",
    "",
  ])("%j is only a name", (name) => expect(axisUnit(name)).toBeUndefined());

  it.each(["USD (millions)", "Revenue (USD) (millions)"])("%s has one unit across its brackets", (name) => {
    expect(axisUnit(name).unit).toMatchObject({ text: "USD millions", scale: 1e6, currency: "USD" });
  });

  it("gives a unit that is part of it, whatever it is", () => {
    const piece = fc.oneof(fc.constantFrom("USD", " million", "(", ")", "亿", "元", "%", "/", ", "), fc.string());
    const holds = (pieces) => {
      const text = axisUnit(pieces.join(""))?.unit.text ?? "%";
      return text === "%" || pieces.join("").includes(text);
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 6 }), holds), { seed: 5, numRuns: 300 });
  });
});

it.each([
  [true, "FY2023|FY2024E|TTM Q3 2024|9M24|2023 (restated)"],
  [true, "2024-03-31|Mar 2024|1Q24|202403"],
  [true, "一月|2024年1-6月|第二季度|周一"],
  [true, "Mon|Tuesday"],
  [true, "Run 1|Run 2|Run 3"],
  [true, "0.5|1|2|5"],
  [false, "贵州茅台(600519)|五粮液(000858)"],
  [false, "S&P 500|FTSE 100|CSI 300"],
  [false, "0700.HK|9988.HK|3690.HK"],
  [false, "000001|600036|600519"],
  [false, "700|9988|3690"],
  [false, "700|941|1299|9988"],
  [true, "128|256|512|1024|2048"],
  [true, "1999|2008|2012|2021"],
  [false, "FY2023|Volume|FY2024"],
])("knows that it is %s that %s is a sequence", (expected, labels) => {
  expect(isSequence({ categories: labels.split("|") })).toBe(expected);
});

describe("a waterfall", () => {
  /** A letter a step: t for a total and c for a change, in upper case when the reader is told how it was read. */
  function readingOf(labels, values, totals) {
    const steps = stepsOf({ categories: labels ? labels.split(",") : [], series: [{ name: "", values }], totals });
    const letters = steps.map(({ isTotal, doubt }) => (doubt ? "CT" : "ct")[Number(isTotal)]);
    return [letters.join(""), steps.at(-1).to];
  }
  const LOSS = [65.7, -59.2, 6.5, -28.4, -21.8, -0.5, -22.4];

  it.each([
    ["Revenue,Cost,Gross profit,Opex,Operating loss,Tax,Net loss", LOSS, "cctctct", -22.4],
    ["A,B,C,D,E,F,G", LOSS, "cctctct", -22.4],
    ["", LOSS, "cctctct", -22.4],
    ["FY2023,Volume,Price,FX,FY2024", [383.3, 12.4, 3.1, -7.7, 391], "cccct", 391],
    ["FY2023,Growth,FY2024", [100, 20, 120], "cct", 120],
    ["Then,Up,Down,Now", [383e9, 12e9, -7e9, 389e9], "ccct", 389e9],
    ["A,B,C,D,E", [100, -40, 60, -20, 40], "cctcT", 40],
    ["Start,Churn,New,End", [100, -50, 50, 100], "ccCt", 100],
    ["Q1,Q2,Q3,Q4", [10, 20, 30, 40], "ccCc", 100],
    ["Q1,Q2,Q3,Total", [10, 20, 30, 60], "ccCt", 60],
    ["Sales,Cost,Other income", [100, -70, 31], "ccC", 61],
    ["Sales,Cost,Margin", [100, -70, 31], "ccT", 31],
    ["A,B,C", [5, 3, 7], "ccc", 15],
    ["A,B,Total", [5, 3, 70], "ccC", 78],
    ["Sales,Cost,Other income", [65.7, -65.6, 3], "ccc", 3.1],
    ["FY2023,Volume,Price,FY2024", [383.3, 12.4, 3.1, 391], "cccT", 391],
    ["Revenue,Cost,Gross profit,Opex,Operating income", [391, 210.4, 180.7, 57.5, 123.2], "ccTcT", 123.2],
    ["Revenue,Cost,Gross profit,Opex,EBIT,Tax,Net income", [1000, -600, 400, null, 150, -30, 120], "cctcTct", 120],
    ["Revenue,Total cost,Gross profit,Total opex,EBIT", [391, -210.4, 180.7, -57.5, 123.2], "cctct", 123.2],
    ["Revenue,Net revenue,Cost,Profit", [500, 500, -320, 180], "cTct", 180],
    ["Opening equity,Dividends,Net income,Buybacks", [900, -40, 150, -60], "cccc", 950],
    ["A,B,C", [1.2, -0.7, 0.4], "ccC", 0.9],
    ["Sales,Cost,Net profit", [50, -50, 0], "cct", 0],
  ])("reads %s as %j", (labels, values, reading, end) => {
    expect(readingOf(labels, values)).toEqual([reading, end]);
  });

  it("takes stated totals and no others, and tells of one that does not add up", () => {
    expect(readingOf("A,B,C,D", [10, 20, 30, 60], ["D"])).toEqual(["ccct", 60]);
    expect(readingOf("A,B,C,D", [10, 20, 35, 5], ["A", "C"])).toEqual(["tcTc", 40]);
  });

  it("ends at the last total of any walk whose figures were rounded one by one", () => {
    const change = fc.integer({ min: 2000, max: 900_000 }).chain((size) => fc.constantFrom(size / 1000, -size / 1300));
    const holds = (changes) => {
      const exact = [2000.37, ...changes];
      const values = [...exact, exact.reduce((a, b) => a + b)].map((value) => Number(value.toFixed(1)));
      return readingOf("", values)[1] === values.at(-1);
    };
    fc.assert(fc.property(fc.array(change, { minLength: 1, maxLength: 8 }), holds), { seed: 5, numRuns: 300 });
  });

  const rowsOf = (text) =>
    text.split(",").map((row) => ({ name: row, values: [Number.parseFloat(row)], isTotal: row.endsWith("=") }));

  it.each([
    ["1309,742,567=,231,118,349=,218=,24,242=,58,184=", [1309, -742, 567, -231, -118, 218, 24, 242, -58, 184]],
    ["900,409,1309=,742,231,973=,336=", [900, 409, 1309, -742, -231, 336]],
    ["184,61,-13,232=,-90,-11,-101=,131=", [184, 61, -13, 232, -90, -11, 131]],
    ["32765,16682,9423,26105=,6660,207,6453,1637,4816=", [32765, -16682, -9423, 6660, -207, 6453, -1637, 4816]],
    ["100,30,30,100=", undefined],
    ["1309,742,567=,58", [1309, -742, 567]],
  ])("takes the signs of a statement's rows %s from its totals, or not at all", (rows, values) => {
    expect(signedRows(rowsOf(rows), "en")?.rows.map((row) => row.values[0])).toEqual(values);
  });
});

describe("a citation", () => {
  it("gives a computed figure's formula, and each input's amount and link", () => {
    const text = provenanceText(CITED_DATA.series[1].provenance[1], CITED_DATA.documents, "zh");
    expect(text).toMatch(
      /^计算：\(Revenue − .*Net sales：1,500,000,000 USD · Example Tea 2024年年度报告，第 7 页 http.*row=3.*900,000,000.*row=4/,
    );
  });

  it("of format 1 brings its data's warnings to the chart, without their advice", () => {
    const series = [{ name: "Sales", values: [null], citations: [{ sources: [] }] }];
    const warnings = ["Some years are skipped (2024a4). Adding to 'reportTypes' fills in: 2024a4."];
    expect(upgraded({ categories: [], series, warnings }).notes).toEqual(["Some years are skipped (2024a4)."]);
  });

  it("of format 1 keeps its words and its link", () => {
    const source = (page, label) => ({
      report: "Acme 2024 Annual Report",
      page,
      label,
      url: `https://example.com/a.pdf#page=${page}`,
    });
    const citations = [
      { sources: [source(7, "Debt"), source(9, "Assets")], note: "Computed: Debt / Assets." },
      { sources: [], note: "Not printed." },
    ];
    const { series, documents } = upgraded({
      categories: [],
      series: [{ name: "Gearing", values: [4, null], citations }],
    });
    expect(series[0].provenance.map((each) => provenanceText(each, documents, "en"))).toEqual([
      "Acme 2024 Annual Report, p. 7 “Debt” https://example.com/a.pdf#page=7; Acme 2024 Annual Report, p. 9 “Assets”; Computed: Debt / Assets.",
      "Not printed.",
    ]);
  });
});
