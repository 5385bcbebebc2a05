import { describe, expect, it } from "vitest";
import { cautionsFor } from "../../../src/figures/cautions.ts";
import { columnOf, defaultPeriods, readCells } from "../../../src/figures/cells.ts";
import { parseEntry } from "../../../src/figures/entries.ts";
import { unitName } from "../../../src/figures/formula/units.ts";
import { shownValue } from "../../../src/figures/working.ts";
import { report } from "./reports.ts";

function cellsOf(reports, text, periods, readingOptions) {
  return readCells([{ name: "Acme", reports }], periods.map(columnOf), [parseEntry(text)], readingOptions);
}

/** "1000 USD", or the reason for a gap. */
function read(reports, text, period, basis = "reported", restated = false) {
  const [{ reading, entry }] = cellsOf(reports, text, [period], { basis, restated });
  return reading.kind === "gap"
    ? reading.reason
    : `${shownValue(reading, entry.metric)} ${unitName(reading.unit) ?? ""}`.trim();
}

function cautions(reports, text, periods, basis = "reported", restated = false) {
  const found = cautionsFor(cellsOf(reports, text, periods, { basis, restated }), { basis, restated });
  return Object.keys(found).filter((kind) => found[kind].length > 0);
}

const matching = (expected) => (typeof expected === "string" ? expected : expect.stringMatching(expected));

describe("in one annual report", () => {
  const balance = (value, section) => ({ value, statement: "balance_sheet", section });
  const reports = [
    report("2024a4", {
      "2024a4": {
        revenue: 1000,
        cost_of_revenue: 700,
        net_profit_attributable: -30,
        equity_attributable: -100,
        inventory: 120,
        goodwill: 0,
        basic_eps: { value: 0.5, currency: "HKD" },
        diluted_eps: 0.4,
        Revenue: 1000,
        "Cost of sales": -700,
        "减：营业外支出（注5）": 12,
        "Net income (loss)": [
          { value: -30, statement: "income_statement" },
          { value: -30, statement: "cash_flow" },
        ],
        Prepaids: [balance(40), { value: -5, statement: "cash_flow" }],
        Loans: [balance(10, "Current liabilities"), balance(90, "Non-current liabilities")],
        "Long-term loans": balance(90),
        "Weighted shares": { value: 200, currency: "shares" },
      },
      "2023a4": { revenue: 800, inventory: 80, equity_attributable: -60, net_profit_attributable: -10 },
      "2022a4": { revenue: 640, Prepaids: { value: 3, statement: "cash_flow" } },
    }),
  ];

  it.each([
    ["(revenue - cost_of_revenue) / revenue", "0.3"],
    ["100 * cost_of_revenue / revenue", "70 %"],
    ["gross_margin / 100", "0.3"],
    ["100 - gross_margin", "70 %"],
    ["gross_margin - cost_of_revenue / revenue", /sets % against a plain number/],
    ["gross_margin - 100 * cost_of_revenue / revenue", "-40 %"],
    ["revenue * gross_margin", "30000 USD × 0.01"],
    ["revenue * gross_margin - inventory", /different units/],
    ["revenue * gross_margin / 100 - inventory", "180 USD"],
    ["(revenue + prev(revenue) + prev(revenue, 2)) / 3", "813.33333 USD"],
    ["revenue / 1M", "0.001 USD million"],
    ["revenue / 1e5", "0.01 USD × 1e5"],
    ["revenue / 1万亿", "1e-9 USD trillion"],
    ["revenue / [Weighted shares]", "5 USD/share"],
    ["((revenue / prev(revenue, 2)) ^ (1 / 2) - 1) * 100", "25 %"],
    ["growth(revenue) - prev(growth(revenue))", "0 %"],
    ["inventory_turnover", "7"],
    ["营业收入同比", "25 %"],
    ["存货同比增长率", "50 %"],
    ["inventory_growth", "50 %"],
    ["毛利率同比", /no statement row/],
    ["-revenue", "-1000 USD"],
    ["营业外支出", "12 USD"],
    ["营业外支出/营业收入*100", "1.2 %"],
    ["Net income (loss)", "-30 USD"],
    ["Long-term loans", "90 USD"],
    ["Cost of sales", "700 USD"],
    ["[Cost of sales]", "-700 USD"],
    ["[Inventories]", "120 USD"],
    ["balance_sheet > Prepaids", "40 USD"],
    ["[Current liabilities > Loans] / 2", "5 USD"],
    ["营业外", /no statement row/],
    ["营业外支出 /", /no statement row/],
    ["Prepaids", /\[balance_sheet > Prepaids\].*\[cash_flow > Prepaids\]/],
    ["prev(Prepaids, 2)", /several rows/],
    ["Loans", /\[Current liabilities > Loans\].*\[Non-current liabilities > Loans\]/],
    ["revenue - capex", /needs capex/],
    ["revenue / goodwill", /divisor is zero/],
    ["basic_eps / diluted_eps", /HKD and USD/],
    ["revenue + diluted_eps", /different units/],
    ["revenue / 1e7 + cost_of_revenue", /different units/],
    ["revenue / 1M - cost_of_revenue", /different units/],
    ["net_profit_attributable ^ 0.5", /root of a negative/],
    ["net_profit_attributable_growth", /-10 USD/],
    ["roe", /avg\(equity_attributable\) for 2024a4, is -80 USD/],
    ["prev(revenue, 3)", /2021a4 report is not loaded/],
  ])("%s is %s", (text, expected) => {
    expect(read(reports, text, "2024a4")).toEqual(matching(expected));
  });

  it("gives the third year, even when that year's summary lacks the line", () => {
    const summary = report("2022a4", { "2022a4": { net_profit: 5 } }, { kind: "summary" });
    expect(read(reports, "revenue", "2022a4")).toBe("640 USD");
    expect(read([summary, ...reports], "revenue", "2022a4")).toBe("640 USD");
    expect(read([summary, ...reports], "net_profit", "2022a4")).toBe("5 USD");
    expect(read([summary, ...reports], "capex", "2022a4")).toBe("The 2022a4 summary gives no capex.");
  });

  it("tells a stale analysis from a line that is not printed", () => {
    const [{ reading }] = cellsOf([{ ...reports[0], isStale: true }], "capex", ["2024a4"], { basis: "reported" });
    expect(reading.cause).toBe("stale");
  });
});

describe("over quarters", () => {
  const cash = (opening, closing) => ({
    "Cash at beginning of period": { value: opening, statement: "cash_flow", isBalance: true },
    "Cash at end of period": { value: closing, statement: "cash_flow", isBalance: true },
  });
  const reports = [
    report("2024q3", { "2024q3": { revenue: 700, basic_eps: 0.7, total_assets: 900 } }),
    report("2024a4", { "2024a4": { revenue: 1000, basic_eps: 1, total_assets: 1000 } }),
    report("2025q1", {
      "2025q1": { revenue: 330, capex: 10, total_assets: 1200, ...cash(5, 6) },
      "2024q1": { revenue: 200 },
    }),
    report("2025h2", {
      "2025h2": { revenue: 700, capex: 25, basic_eps: 0.8, total_assets: 1400, ...cash(5, 8) },
      "2025h2 quarter": { revenue: 371, basic_eps: 0.45 },
      "2024h2": { revenue: 450 },
      "2024a4": { total_assets: 1000 },
    }),
  ];

  it.each([
    ["revenue", "2024a4", "quarter", "300 USD"],
    ["revenue", "2025q1", "quarter", "330 USD"],
    ["revenue", "2025h2", "quarter", "371 USD"],
    ["revenue", "2024h2", "quarter", "250 USD"],
    ["capex", "2025h2", "quarter", "15 USD"],
    ["revenue", "2025h2", "ttm", "1250 USD"],
    ["revenue", "2024a4", "ttm", "1000 USD"],
    ["total_assets", "2025h2", "quarter", "1400 USD"],
    ["Cash at end of period", "2025h2", "quarter", "8 USD"],
    ["avg(total_assets)", "2025h2", "reported", "1200 USD"],
    ["avg(total_assets)", "2025h2", "quarter", "1300 USD"],
    ["qoq(revenue)", "2025q1", "reported", "10 %"],
    ["growth(revenue)", "2025h2", "quarter", "48.4 %"],
    ["basic_eps", "2025h2", "quarter", "0.45 USD/share"],
    ["basic_eps", "2024a4", "quarter", /never derived/],
    ["basic_eps", "2025h2", "ttm", /never derived/],
    ["Cash at beginning of period", "2025h2", "quarter", /never derived/],
    ["avg(revenue)", "2025h2", "reported", /avg takes a balance/],
    ["revenue", "2024q3", "ttm", /2023a4 report is not loaded/],
  ])("%s for %s on the basis %s is %s", (text, period, basis, expected) => {
    expect(read(reports, text, period, basis)).toEqual(matching(expected));
  });

  it("takes last year's quarter from this year's comparatives, and a first quarter from an annual report", () => {
    const years = [
      report("2023q3", { "2023q3": { revenue: 700 } }),
      report("2024q1", { "2024q1": { capex: 1 } }),
      report("2024q3", { "2024q3": { revenue: 660 }, "2023q3": { revenue: 600 } }),
      report("2024a4", { "2024a4": { revenue: 900 }, "2023a4": { revenue: 800 }, "2024q1": { revenue: 210 } }),
    ];
    expect(read(years, "growth(revenue)", "2024a4", "quarter")).toBe("20 %");
    expect(read(years, "revenue", "2024q1", "quarter")).toBe("210 USD");
  });

  it("takes a fourth quarter from a superseded release, for the lines whose year the annual report confirms", () => {
    const release = report(
      "2024a4",
      {
        "2024a4": { revenue: 1000, basic_eps: 1.5, net_profit: 90 },
        "2024a4 quarter": { revenue: 280, basic_eps: 0.4, net_profit: 25 },
      },
      { id: "release", kind: "earnings_release", isBest: false },
    );
    const year = [release, report("2024a4", { "2024a4": { revenue: 1000, basic_eps: 1.5, net_profit: 70 } })];
    expect(read(year, "revenue", "2024a4", "quarter")).toBe("280 USD");
    expect(read(year, "basic_eps", "2024a4", "quarter")).toBe("0.4 USD/share");
    expect(read(year, "net_profit", "2024a4", "quarter")).toMatch(/2024q3 report is not loaded/);
    expect(cautions(year, "revenue", ["2024a4"], "quarter")).toEqual(["standIns"]);
  });

  it("invents no quarter for a company that reports half-yearly", () => {
    const halves = [reports[1], report("2025h2", { "2025h2": { revenue: 700 }, "2024h2": { revenue: 450 } })];
    expect(cellsOf(halves, "revenue", ["2025h2"], { basis: "quarter" })[0].reading.cause).toBe("half_yearly");
    expect(read(halves, "revenue", "2025h2", "ttm")).toBe("1250 USD");
    expect(defaultPeriods([{ reports: halves }], "ttm").slice(-3)).toEqual(["2024h2", "2024a4", "2025h2"]);
  });

  it("warns of mixed lengths for flows as reported only, and of a skipped quarter", () => {
    expect(cautions(reports, "revenue", ["2024a4", "2025h2"])).toEqual(["mixedLengths"]);
    expect(cautions(reports, "total_assets", ["2024a4", "2025h2"])).toEqual([]);
    expect(cautions(reports, "revenue", ["2024a4", "2025q1", "2025h2"], "quarter")).toEqual([]);
    expect(cautions(reports, "revenue", ["2024q3", "2025q1", "2025h2"], "quarter")).toEqual(["unchecked", "skipped"]);
  });
});

describe("across a restatement", () => {
  const reports = [
    report("2021a4", { "2021a4": { basic_eps: 8 } }),
    report("2022a4", { "2022a4": { revenue: 800, basic_eps: 10 }, "2021a4": { basic_eps: 8 } }),
    report("2023a4", { "2023a4": { revenue: 900 }, "2022a4": { revenue: 800 } }),
    report("2024q3", { "2024q3": { revenue: 700 } }),
    report("2024a4", {
      "2024a4": { revenue: 900, basic_eps: 1.5 },
      "2023a4": { revenue: 750 },
      "2022a4": { revenue: 700, basic_eps: 1 },
    }),
  ];

  it("gives the first printing or the last, and growth from one report", () => {
    expect(read(reports, "revenue", "2022a4")).toBe("800 USD");
    expect(read(reports, "revenue", "2022a4", "reported", true)).toBe("700 USD");
    expect(read(reports, "revenue_growth", "2024a4")).toBe("20 %");
  });

  it("takes growth as last reported from an earlier report, when the last lacks the year before", () => {
    const around = [
      report("2022a4", { "2022a4": { revenue: 880 }, "2021a4": { revenue: 800 } }),
      report("2024a4", { "2024a4": { revenue: 900 }, "2022a4": { revenue: 700 } }),
    ];
    expect(read(around, "revenue_growth", "2022a4", "reported", true)).toBe("10 %");
    expect(cautions(around, "revenue_growth", ["2022a4"], "reported", true)).toEqual(["notLastPrinting"]);
  });

  it.each([
    ["revenue", ["2022a4"], "reported", false, ["restatedLater"]],
    ["revenue", ["2022a4"], "reported", true, ["restatedHere"]],
    ["revenue_growth", ["2024a4"], "reported", false, []],
    ["revenue", ["2024a4"], "quarter", false, ["restatedBetween"]],
    ["basic_eps", ["2021a4", "2024a4"], "reported", false, ["splits"]],
    ["basic_eps", ["2021a4", "2022a4"], "reported", true, ["restatedHere", "splits"]],
    ["basic_eps", ["2021a4"], "reported", false, []],
  ])("%s for %j (%s, restated %s) is cautioned of %j", (text, periods, basis, restated, expected) => {
    expect(cautions(reports, text, periods, basis, restated)).toEqual(expected);
  });
});

it("warns of growth from an earlier report to a comparative whose own report is not loaded", () => {
  const first = report("2023h2", { "2023h2": { revenue: 250 } });
  const own = report("2024h2", { "2024h2": { revenue: 220 }, "2023h2": { revenue: 210 } });
  const later = report("2025h2", { "2025h2": { revenue: 230 }, "2024h2": { revenue: 220 } });
  expect(cautions([first, later], "revenue_growth", ["2024h2"])).toEqual(["unchecked"]);
  expect(cautions([first, later], "revenue_growth", ["2025h2"])).toEqual([]);
  expect(cautions([first, own, later], "revenue_growth", ["2024h2"])).toEqual([]);
});

it("warns of a quarter from a table that restates the year's other quarters", () => {
  const year = (firstQuarter) => [
    report("2024q1", { "2024q1": { revenue: 100 } }),
    report("2024h2", { "2024h2": { revenue: 300 } }),
    report("2024a4", { "2024q1": { revenue: firstQuarter }, "2024h2 quarter": { revenue: 205 } }),
  ];
  expect(cautions(year(110), "revenue", ["2024h2"], "quarter")).toEqual(["restatedQuarters"]);
  expect(cautions(year(110), "revenue", ["2024h2"], "quarter", true)).toEqual([]);
  expect(cautions(year(100), "revenue", ["2024h2"], "quarter")).toEqual([]);
});

it("dates a fiscal year end by the period shown, not by the report that prints it", () => {
  const subjects = [
    ["2022a4", "2022-12-31"],
    ["2024a4", "2024-06-01"],
  ].map(([reportType, periodEnd]) => ({ reports: [report(reportType, { "2022a4": { revenue: 1 } }, { periodEnd })] }));
  const options = { basis: "reported", restated: false };
  const { yearEnds } = cautionsFor(
    readCells(subjects, [columnOf("2022a4")], [parseEntry("revenue")], options),
    options,
  );
  expect(yearEnds.map(({ period, end }) => `${period} ${end}`)).toEqual(["2022a4 2022-12-31", "2022a4 2022-05"]);
});
