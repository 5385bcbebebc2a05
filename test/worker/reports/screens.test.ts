import { beforeAll, expect, it } from "vitest";
import { rowMetric } from "../../../src/core/figure.ts";
import { isLineMetric } from "../../../src/core/metrics/index.ts";
import { libraryClient, loadReport } from "../../support/library.ts";
import { call, failure, send } from "../../support/worker.ts";

function load(key, columns, { currency = "CNY", missing = [], text = "Statements" } = {}) {
  const figures = Object.entries(columns).flatMap(([period, values]) =>
    Object.entries(values).map(([label, value]) => {
      const metric = isLineMetric(label) ? label : rowMetric(label);
      return { metric, period, value, currency, page: 1, label };
    }),
  );
  return loadReport(key, [text], { analysis: { figures, missing } });
}

const company = (stockCode, name, industry, region) => ({
  market: "CN-A",
  stockCode,
  names: [{ name, kind: "given" }],
  industry,
  region,
});

beforeAll(async () => {
  await libraryClient().putCompanies([
    company("990001", "甲药业", "医药制造业", "上海"),
    company("990002", "乙药业", "医药制造业", "浙江"),
    company("990003", "丙银行", "货币金融服务", "上海"),
    company("990004", "丁港口"),
    company("990005", "戊矿业", "采矿业"),
    company("990006", "己未载入", "医药制造业"),
  ]);
  await load("CN-A 990001 2024q3", { "2024q3": { revenue: 500 } });
  await load(
    "CN-A 990001 2024a4",
    { "2024a4": { revenue: 900, cost_of_revenue: 300, 短期借款: 50, 货币资金: 20 }, "2023a4": { revenue: 600 } },
    { text: "关税上调" },
  );
  await load("CN-A 990002 2024a4", { "2024a4": { revenue: 200, cost_of_revenue: 150, 短期借款: 5, 货币资金: 20 } });
  const missing = [{ metric: "cost_of_revenue", reason: "A bank has no such line." }];
  await load("CN-A 990003 2024a4", { "2024a4": { revenue: 4000 } }, { missing });
  await load("CN-A 990004 2025a4", { "2025a4": { revenue: 450 }, "2024a4": { revenue: 400, cost_of_revenue: 200 } });
  await load("CN-A 990005 2020a4", { "2020a4": { revenue: 1 } });
  await load("HK 99003 2024a4", { "2024a4": { revenue: 70, net_profit: 7, basic_eps: 0.7 } }, { currency: "HKD" });
  await load("HK 99002 2024a4", { "2024a4": { revenue: 60, net_profit: 12 } });
  const printed = (metric, value, more) => ({
    metric,
    period: "2021a4",
    value,
    currency: "HKD",
    page: 1,
    label: metric,
    ...more,
  });
  const row = (label, value, more) => printed(rowMetric(label), value, { label, ...more });
  await loadReport("HK 99002 2021a4", ["Statements"], {
    analysis: {
      figures: [printed("dividends_paid", 8), row("Dividends paid", -8), row("Basic", 0.5, { isPerShare: true })],
    },
  });
  await loadReport("HK 99003 2021a4", ["Statements"], {
    analysis: {
      figures: [printed("dividends_paid", 5), printed("revenue", 9), row("Basic", 4000, { currency: "shares" })],
    },
  });
  // This is the code of the Hong Kong sample, which a screen leaves out unless it is named.
  await load("HK 99001 2024a4", { "2024a4": { revenue: 10, net_profit: 9 } });
  await load("HK 99001 2012a4", { "2012a4": { revenue: 4 } });
});

const argsOf = (metrics, more) => ({ market: "CN-A", reportType: "2024a4", metrics, ...more });
const screen = async (metrics, more) => JSON.parse((await call("screenCompanies", argsOf(metrics, more)))[0]);
const codesOf = ({ companies }) => companies.map(({ stockCode }) => stockCode);

it("ranks every loaded company, and sums up all that match", async () => {
  const result = await screen(["revenue", "gross_margin"], { size: 2 });
  expect(result).toMatchObject({
    screened: 5,
    matched: 4,
    companies: [
      { stockCode: "990003", stockName: "丙银行", currency: "CNY", values: [4000, null] },
      { stockCode: "990001", values: [900, 66.67] },
    ],
    summary: [
      { metric: "revenue", count: 4, sum: 5500, mean: 1375, median: 650 },
      { metric: "gross_margin", count: 3, median: 50 },
    ],
    undecidedCount: 1,
    undecided: [{ stockCode: "990005", reason: expect.stringContaining("2024a4 report is not loaded") }],
    missing: [{ stockCode: "990003", metric: "gross_margin", reason: expect.stringContaining("A bank") }],
  });
});

it.each([
  [["revenue"], { order: "asc" }, ["990002", "990004", "990001", "990003"], 1],
  [["revenue"], { where: ["gross_margin >= 50"] }, ["990001", "990004"], 2],
  [["revenue"], { where: ["gross_margin >= 50", "revenue < 1K"] }, ["990001", "990004"], 1],
  [["短期借款"], { where: ["短期借款 > 货币资金"] }, ["990001"], 3],
  [["left = revenue - cost_of_revenue"], { where: ["left < 200"] }, ["990002"], 2],
  [["growth(revenue)"], {}, ["990001"], 4],
  [["revenue"], { industry: "医药" }, ["990001", "990002"], 0],
  [["revenue"], { industry: "医药", region: "上海市" }, ["990001"], 0],
  [["revenue"], { stockCodes: ["乙药业", "990004", "990006"] }, ["990004", "990002"], 1],
  [["revenue"], { basis: "quarter", where: ["revenue = 400"] }, ["990001"], 4],
  [['mentions("关税")'], { where: ['mentions("关税") > 0'] }, ["990001"], 2],
  [["revenue"], { where: ["revenue > 1B"] }, [], 1],
  [["revenue"], { market: "HK", currency: "rmb" }, ["99002"], 0],
  [["revenue"], { market: "HK", stockCodes: ["99001", "99002"] }, ["99002", "99001"], 0],
])("screens %j with %j", async (metrics, more, codes, undecidedCount) => {
  const result = await screen(metrics, more);
  expect([codesOf(result), result.matched, result.undecidedCount]).toEqual([codes, codes.length, undecidedCount]);
});

it("says how many companies have no industry to narrow by", async () => {
  expect((await screen(["revenue"], { industry: "医药" })).warnings).toEqual([
    expect.stringMatching(/not screened.*: 1\.$/),
  ]);
});

it("ranks a ratio across currencies, but sums each currency apart", async () => {
  const result = await screen(["net_margin", "revenue"], { market: "HK" });
  expect(codesOf(result)).toEqual(["99002", "99003"]);
  expect(result.summary.slice(1)).toMatchObject([
    { unit: "CNY", sum: 60 },
    { unit: "HKD", sum: 70 },
  ]);
});

it("sums amounts and counts, and no percentage, ratio or amount per share", async () => {
  const metrics = ["net_margin", "net_profit / revenue", "basic_eps", 'mentions("statements")', "revenue / 1000"];
  const { summary } = await screen(metrics, { market: "HK", currency: "HKD" });
  expect(summary.map(({ sum, mean }) => [sum, mean])).toEqual([
    [null, 10],
    [null, 0.1],
    [null, 0.7],
    [1, 1],
    [0.07, 0.07],
  ]);
});

it("never sets one company's printed row beside another's standard metric of that name", async () => {
  const in2021 = { market: "HK", reportType: "2021a4" };
  expect((await screen(["dividends_paid"], in2021)).summary).toMatchObject([{ count: 2, sum: 13 }]);
  expect(await screen(["[Dividends paid]"], in2021)).toMatchObject({
    summary: [{ count: 1, sum: -8 }],
    undecided: [{ stockCode: "99003", reason: expect.stringContaining("dividends_paid") }],
  });
  const valuesOf = async (stockCodes) => {
    const [text] = await call("getFinancialMetrics", {
      stockCodes,
      metrics: ["[Dividends paid]"],
      reportTypes: ["2021a4"],
    });
    return JSON.parse(text).figures.map(({ value }) => value);
  };
  expect([await valuesOf(["99002", "99003"]), await valuesOf(["99003"])]).toEqual([[-8], [5]]);
});

it("shows the lowest codes of the companies that tie for the last place", async () => {
  expect(codesOf(await screen(["revenue / revenue"], { size: 2 }))).toEqual(["990001", "990002"]);
});

it("draws as a ranking or a scatter, and has a cited data page", async () => {
  const { data_id, url } = await screen(["毛利率", "营业收入"]);
  await call("createScatterChart", { data_id });
  const [link] = await call("createBarChart", {
    data_id,
    chart_type: "horizontal_bar_chart",
    series_names: ["毛利率"],
  });
  expect(await (await send(link.replace(".html", ".svg"))).text()).toMatch(/甲药业.*丁港口.*乙药业/s);
  expect(await (await send(url)).text()).toMatch(/毛利率排名.*\/read\//s);
});

it.each([
  [["revenue"], { market: "HK" }, /different currencies.*'currency'/],
  [["net_margin"], { market: "HK", where: ["revenue > 65"] }, /different currencies.*'currency'/],
  [["Basic"], { market: "HK", reportType: "2021a4" }, /different things: HKD\/share and shares/],
  [["短期借"], {}, /'metrics' has '短期借'.*\[短期借款\]/],
  [["revenue +"], {}, /position 10/],
  [["revenue", "短期借款 /"], {}, /index 1.*position 7/],
  [["revenue"], { where: ["revenu > 1"] }, /'where'.*'revenu'.*Nearest: revenue/],
  [["revenue"], { where: ["gross_margin > 40%"], reportType: "2024q4" }, /position 18.*'2024q4'/],
  [["revenue"], { industry: "航空" }, /航空.*医药制造业 \(2\)/],
  [["revenue"], { reportType: "2010a4" }, /2010a4.*2020a4, 2024q3, 2024a4/],
  [["revenue"], { market: "US" }, /No US report/],
])("refuses %j with %j", async (metrics, more, words) => {
  const { error, suggestion } = await failure("screenCompanies", argsOf(metrics, more));
  expect(`${error} ${suggestion}`).toMatch(words);
});

it("does not offer a period that only a company outside the screen has", async () => {
  const fault = await failure("screenCompanies", argsOf(["revenue"], { market: "HK", reportType: "2012a4" }));
  expect(fault.error).toMatch(/^Only companies that this call leaves out.*2012a4/);
});
