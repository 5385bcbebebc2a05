import { env } from "cloudflare:workers";
import { beforeAll, describe, expect, it } from "vitest";
import { citationsOf, citationUrl, provenanceText } from "../../../src/charts/citation.ts";
import { dataKey, uuidOf } from "../../../src/charts/storage/ids.ts";
import { rowMetric } from "../../../src/core/figure.ts";
import { loadReport } from "../../support/library.ts";
import { call, failure } from "../../support/worker.ts";

/** `columns` maps a period to its figures. Each is printed on page 7 (a balance, on page 8) under its own name. */
function load(key, name, currency, columns, { missing = [], ...header } = {}) {
  const figures = Object.entries(columns).flatMap(([period, values]) =>
    Object.entries(values).map(([metric, value]) => {
      const page = metric.startsWith("total_") ? 8 : 7;
      return { metric, period, currency, page, label: `${metric} row`, ...(value.inputs ? value : { value }) };
    }),
  );
  return loadReport(key, Array(8).fill("text"), { name, header, analysis: { figures, missing } });
}

const WORKED_OUT = {
  value: 300,
  label: "Total assets − Total equity",
  inputs: [
    { label: "total_assets row", page: 8, value: 800 },
    { label: "Total equity", page: 8, value: 500 },
  ],
};

beforeAll(async () => {
  await load(
    "US ZZAC 2024a4",
    "Acme",
    "USD",
    {
      "2024a4": { revenue: 1000, cost_of_revenue: 600, net_profit: 50, basic_eps: 4 },
      "2023a4": { revenue: 800, cost_of_revenue: 560, net_profit: -20 },
    },
    { periodEnd: "2024-12-28", sourceUrl: "https://example.com/acme-2024.PDF?v=2" },
  );
  await load(
    "US ZZAC 2025a4",
    "Acme",
    "USD",
    {
      "2025a4": { revenue: 1200, cost_of_revenue: 800, net_profit: -30, basic_eps: 1.5 },
      "2024a4": { revenue: 1002, net_profit: 50, basic_eps: 1 },
    },
    { periodEnd: "2026-01-03", sourceUrl: "https://example.com/acme-2025.htm" },
  );
  await load("US ZZAC 2026h2", "Acme", "USD", { "2026h2": { revenue: 700 }, "2025h2": { revenue: 560 } });
  await load(
    "HK 99002 2025a4",
    "Harbour Bank",
    "HKD",
    { "2025a4": { revenue: 400, net_profit: 100, total_assets: 800, total_liabilities: WORKED_OUT } },
    { periodEnd: "2025-03-31", missing: [{ metric: "cost_of_revenue", reason: "A bank has no such line.", page: 7 }] },
  );
  await load("CN-A 999002 2025q1", "示例药业", "CNY", {
    "2025q1": { revenue: 90 },
    "2024q1": { revenue: 80 },
    "2024a4": { total_assets: 640 },
  });
});

const sourceText = ({ series, documents }, row, category) =>
  provenanceText(series[row].provenance[category], documents, "en");

async function ask(stockCodes, metrics, reportTypes = undefined, more = {}, settings = {}) {
  const [text] = await call("getFinancialMetrics", { stockCodes, metrics, reportTypes, ...more }, { settings });
  const answer = JSON.parse(text);
  const dataset = await (await env.CHARTS.get(dataKey(await uuidOf(answer.data_id)))).json();
  return { ...answer, dataset, values: answer.figures.map((figure) => figure.value) };
}

describe("figures", () => {
  it("come from the annual reports, oldest first, with page and row", async () => {
    const { figures, missing, warnings } = await ask(["ZZAC"], ["revenue"]);
    const common = {
      stockCode: "ZZAC",
      metric: "revenue",
      currency: "USD",
      page: 7,
      label: "revenue row",
      url: expect.stringMatching(/\/read\/\w+\?page=7$/),
    };
    expect(figures).toEqual([
      { ...common, reportType: "2024a4", value: 1000 },
      { ...common, reportType: "2025a4", value: 1200 },
    ]);
    expect(missing).toEqual([]);
    expect(warnings).toBeUndefined();
  });

  it("keep the order asked for, each once, however it is spelled", async () => {
    const { values } = await ask(["zzac", "ZZAC"], ["Net Income", "netProfit", "EPS"], ["FY2025", 2024, "2024A4"]);
    expect(values).toEqual([-30, 1.5, 50, 4]);
  });

  it("give a ratio in percent with its inputs", async () => {
    const { figures, values } = await ask(["ZZAC"], ["gross_margin", "net_margin"], ["2025a4"]);
    expect(values).toEqual([33.33, -2.5]);
    expect(figures[0]).toMatchObject({ currency: null, unit: "%", computed: true, page: 7 });
    expect(figures[0].inputs.map((input) => input.value)).toEqual([800, 1200]);
  });

  it("mark a total that is not printed as computed, and cite its rows in a ratio", async () => {
    const { figures } = await ask(["99002"], ["total_liabilities", "debt_to_assets"]);
    expect(figures[0]).toMatchObject({ ...WORKED_OUT, computed: true, currency: "HKD" });
    expect(figures[1]).toMatchObject({ value: 37.5, inputs: [{ value: 800 }, { value: 500 }] });
  });

  it("measure growth against the same report's comparative column", async () => {
    const { values, figures } = await ask(["ZZAC"], ["revenue_growth"], ["2025a4", "2026h2"]);
    expect(values).toEqual([19.76, 25]);
    expect(figures[0].inputs[1]).toMatchObject({ value: 1002, period: "2024a4" });
  });

  it("have no growth from a loss", async () => {
    const { values, missing } = await ask(["ZZAC"], ["net_profit_growth"]);
    expect(values).toEqual([-160]);
    expect(missing).toMatchObject([{ reportType: "2024a4", page: 7, reason: expect.stringContaining("-20 USD") }]);
  });

  it("take a period without a report from a comparative column, and say so", async () => {
    const { figures, missing, dataset } = await ask(["ZZAC"], ["revenue", "gross_margin", "revenue_growth"], ["2023"]);
    expect(figures).toMatchObject([800, 30].map((value) => ({ value, comparativeColumnOf: "2024a4" })));
    expect(missing[0].reason).toContain("The 2023a4 report is not loaded");
    expect(sourceText(dataset, 0, 0)).toMatch(
      /^Acme 2024 Annual Report, p. 7.*From the comparative column for FY2023.$/,
    );
  });

  it("send nobody to a page that has no column for the period", async () => {
    const { missing } = await ask(["999002"], ["revenue"], ["2024a4"]);
    const reason = "The 2024a4 report is not loaded. The 2025q1 report gives revenue only for 2025q1 and 2024q1.";
    expect(missing).toEqual([{ stockCode: "999002", reportType: "2024a4", metric: "revenue", reason }]);
  });

  it("give the real cause when a comparative column would not help", async () => {
    const { missing } = await ask(["99002"], ["cost_of_revenue"], ["2024a4"]);
    expect(missing[0].reason).toBe("The 2024a4 report is not loaded. A bank has no such line.");
  });

  it("take a year-end balance from an interim report", async () => {
    const { figures } = await ask(["999002"], ["total_assets", "revenue"], ["2024a4"]);
    expect(figures).toMatchObject([{ value: 640, comparativeColumnOf: "2025q1" }]);
  });
});

describe("the data behind the id", () => {
  it("has a title, units and citations that open the original", async () => {
    const { dataset } = await ask(
      ["ZZAC"],
      ["revenue", "gross_margin", "basic_eps"],
      undefined,
      {},
      { SOURCE_LINKS: "false" },
    );
    expect(dataset.title).toBe("Acme: revenue, gross margin and basic EPS");
    expect(dataset.categories).toEqual(["FY2024", "FY2025"]);
    expect(dataset.series.map((series) => series.unit)).toEqual(["USD", "%", "USD/share"]);
    expect(
      dataset.series[0].provenance.map((source) => citationUrl(citationsOf(source)[0], dataset.documents)),
    ).toEqual(["https://example.com/acme-2024.PDF?v=2#page=7", "https://example.com/acme-2025.htm"]);
    expect(dataset.series[1].provenance[0]).toMatchObject({
      formula: "(Revenue − Cost of revenue) / Revenue",
      expression: "({1}-{0})/{1}*100",
    });
  });

  it("has a gap with its reason where a figure is missing", async () => {
    const { dataset, missing } = await ask(["ZZAC", "99002"], ["gross_margin"], ["2025a4"]);
    expect(missing).toMatchObject([{ stockCode: "99002", page: 7, reason: expect.stringContaining("no such line") }]);
    expect(dataset.series[0].values).toEqual([33.33, null]);
    expect(sourceText(dataset, 0, 1)).toContain("Harbour Bank 2025 Annual Report, p. 7");
  });

  it("sets companies side by side, never with two currencies in a series", async () => {
    const { dataset } = await ask(["ZZAC", "99002"], ["revenue", "net_margin"], ["2025a4"]);
    expect(dataset.categories).toEqual(["Acme", "Harbour Bank"]);
    expect(dataset.series).toMatchObject([
      { name: "Revenue (USD)", unit: "USD", values: [1200, null] },
      { name: "Revenue (HKD)", unit: "HKD", values: [null, 400] },
      { name: "Net margin", unit: "%", values: [-2.5, 25] },
    ]);
  });

  it("gives each company a series over several periods", async () => {
    const { dataset, missing } = await ask(["ZZAC", "99002"], ["net_margin"]);
    expect(dataset.series).toMatchObject([
      { name: "Acme", values: [5, -2.5] },
      { name: "Harbour Bank", values: [null, 25] },
    ]);
    expect(missing[0].reason).toBe("The 2024a4 report is not loaded. Loaded: 2025a4.");
  });

  it("is in Chinese when the metrics are", async () => {
    const { dataset, figures } = await ask(["999002"], ["營業收入"], ["2025q1"]);
    expect(figures[0].metric).toBe("revenue");
    expect(dataset).toMatchObject({ title: "示例药业：营业收入", categories: ["2025年一季度"] });
  });
});

describe("warnings", () => {
  it("have notes that give each year end with its own period", async () => {
    const { dataset } = await ask(["ZZAC", "99002"], ["revenue"], ["2023a4", "2025a4"]);
    expect(dataset.notes[0]).toContain("Acme FY2023 (2023-12); Harbour Bank FY2025 (2025-03-31)");
  });

  it.each([
    ["Annual and interim periods are mixed", ["ZZAC"], "revenue", ["2025a4", "2026h2"]],
    ["Harbour Bank 2025a4 ends 2025-03-31", ["ZZAC", "99002"], "net_margin", ["2025a4"]],
    ["different currencies (USD, CNY)", ["ZZAC", "999002"], "revenue", ["2025h2", "2025q1"]],
    ["skipped (2024a4), so the periods are not evenly spaced. Adding", ["ZZAC"], "revenue", ["2022", "2023", "2025"]],
    ["2024a4 basic_eps is 1 on page 7 of 2025a4", ["ZZAC"], "basic_eps", undefined],
  ])("say: %s", async (words, codes, metric, reportTypes) => {
    const { warnings, dataset } = await ask(codes, [metric], reportTypes);
    expect(warnings).toContainEqual(expect.stringContaining(words));
    expect(dataset.warnings).toEqual(warnings);
  });
});

describe("one company's quarters, rows and documents", () => {
  const figure = (metric, period, value, more) => ({
    metric,
    period,
    value,
    currency: "USD",
    page: 2,
    label: metric,
    ...more,
  });
  const row = (label, period, value) => figure(rowMetric(label), period, value, { label, statement: "cash_flow" });
  const report = (type, figures, header, texts = ["Cover", "Statements"]) =>
    loadReport(`US ZZQT ${type}`, texts, { name: "Quartz Tools", header, analysis: { figures } });
  let summary = "";

  beforeAll(async () => {
    await report("2024q3", [figure("revenue", "2024q3", 700), figure("revenue", "2024q3", 260, { isQuarter: true })]);
    await report("2024a4", [figure("revenue", "2024a4", 990)], {
      kind: "summary",
      edition: "partial",
      sourceHash: "1",
    });
    const figures = [
      figure("revenue", "2024a4", 1000),
      figure("revenue", "2023a4", 900),
      figure("revenue", "2022a4", 800),
    ];
    await report("2024a4", [...figures, row("Purchases of property", "2024a4", -80)], {}, [
      "Tariffs rose.",
      "No.",
      "A tariff.",
    ]);
    await report("2025q1", [figure("revenue", "2025q1", 300)], { kind: "earnings_release", edition: "partial" });
    const [listing] = await call("listFinancialReports", { stockCode: "ZZQT" });
    summary = JSON.parse(listing).documents.find(({ kind }) => kind === "summary").id;
  });

  it("gives the quarters from the first that has a figure, and cites both inputs of a derived one", async () => {
    const { figures, values, dataset, url } = await ask(["Quartz Tools"], ["revenue"], undefined, { basis: "quarter" });
    expect(values).toEqual([260, 300, 300]);
    expect(dataset).toMatchObject({
      categories: ["Q3 2024", "Q4 2024", "Q1 2025"],
      categoryKind: "periods",
      language: "en",
    });
    expect(figures[1]).toMatchObject({
      computed: true,
      url: `${url}?at=v0-1`,
      inputs: [
        { value: 1000 },
        { value: 700, period: "2024q3", reportType: "2024q3", url: expect.stringContaining("/read/") },
      ],
    });
    expect(dataset.series[0].provenance[1]).toMatchObject({
      formula: "Revenue (FY2024) − Revenue (9M 2024)",
      expression: "{0}-{1}",
    });
    expect((await ask(["ZZQT"], ["revenue"], ["Q4 2024"], { basis: "quarter" })).values).toEqual([300]);
  });

  it("says when a figure is from an earnings release, in the chart's language too", async () => {
    const { figures, warnings, dataset } = await ask(["ZZQT"], ["营业收入"], ["2025q1"]);
    expect(figures).toMatchObject([{ value: 300, source: "earnings_release" }]);
    expect(warnings).toEqual([expect.stringContaining("2025q1 earnings release")]);
    expect(dataset.notes).toEqual([expect.stringContaining("业绩公告")]);
  });

  it("gives the fourth quarter that only a superseded earnings release prints", async () => {
    const year = figure("basic_eps", "2024a4", 1.5);
    const load = (figures, header) =>
      loadReport("US ZZRL 2024a4", ["Cover", "Statements"], { header, analysis: { figures } });
    await load([year, figure("basic_eps", "2024a4", 0.4, { isQuarter: true })], {
      kind: "earnings_release",
      edition: "partial",
      sourceHash: "release",
    });
    await load([year]);
    const { figures } = await ask(["ZZRL"], ["basic_eps"], ["2024q4"], { basis: "quarter" });
    expect(figures).toMatchObject([
      { value: 0.4, source: "earnings_release", document: expect.stringMatching(/^doc_/) },
    ]);
  });

  it("reads a superseded document by its id", async () => {
    const { figures } = await ask(["ZZQT"], ["revenue"], [summary, "2024a4"]);
    expect(figures).toMatchObject([
      { reportType: summary, value: 990, source: "summary" },
      { reportType: "2024a4", value: 1000 },
    ]);
  });

  it("names the earlier years of a lone annual report", async () => {
    const { earlierPeriods, warnings } = await ask(["ZZQT"], ["revenue"]);
    expect(earlierPeriods).toEqual(["2022a4", "2023a4"]);
    expect(warnings).toEqual([expect.stringContaining('["2022a4","2023a4","2024a4"]')]);
  });

  it("reads rows and formulas, and warns of subtracting a negative row", async () => {
    const metrics = ["purchases of property", "left = revenue - [Purchases of property]", "revenue / prev(revenue, 2)"];
    const { figures, warnings } = await ask(["ZZQT"], metrics, ["2024a4"]);
    expect(figures).toMatchObject([
      { metric: "purchases of property", value: -80, label: "Purchases of property" },
      { metric: "left", value: 1080, currency: "USD" },
      { metric: metrics[2], value: 1.25, currency: null },
    ]);
    expect(warnings).toEqual([expect.stringContaining("printed negative (Purchases of property)")]);
  });

  it("counts the pages that mention a keyword", async () => {
    const { figures, missing } = await ask(["ZZQT"], ['mentions("tariff")'], ["2023a4", "2024q3", "2024a4"]);
    expect(figures).toMatchObject([
      { value: 0 },
      { value: 2, unit: "pages", page: 1, url: expect.stringContaining("q=tariff") },
    ]);
    expect(missing).toMatchObject([{ reportType: "2023a4", reason: expect.stringContaining("not loaded") }]);
  });

  it("answers the rest when a company, a label or a formula means nothing", async () => {
    const { values, missing } = await ask(["ZZNO", "ZZQT"], ["revenue", "Purchases", "(revenue / 2"], ["2024a4"]);
    expect(values).toEqual([1000]);
    expect(missing).toEqual([
      { stockCode: "ZZNO", reason: expect.stringContaining("searchCompanyInfo") },
      { metric: "Purchases", reason: expect.stringContaining("[Purchases of property]") },
      { metric: "(revenue / 2", reason: expect.stringMatching(/position 13.*never closed.*Example: \(revenue \/ 2\)/) },
    ]);
  });

  it("gives each period as last reported, with its first printing", async () => {
    const { values, warnings, dataset } = await ask(["ZZAC"], ["basic_eps"], undefined, { restated: true });
    expect(values).toEqual([1, 1.5]);
    expect(warnings).toEqual([expect.stringContaining("was first 4 on page 7 of 2024a4")]);
    expect(dataset.series[0].provenance[0].restatement).toMatchObject({ value: 4, isLater: false });
  });
});

describe("refusals", () => {
  it("report every fault together", async () => {
    const args = { stockCodes: ["ZZAC", "ZZNO"], metrics: ["revenue", "margin"], reportTypes: ["2024q4"] };
    const { error, suggestion } = await failure("getFinancialMetrics", args);
    expect(error).toMatch(/'stockCodes' at index 1.*'ZZNO'.*'margin' at index 1.*'2024q4' at index 0/);
    expect(suggestion).toMatch(/Acme \(US ZZAC\).*gross_margin/);
  });

  it("name a bad formula beside a list that is too long", async () => {
    const { error } = await failure("getFinancialMetrics", {
      stockCodes: Array(11).fill("ZZAC"),
      metrics: ["ebitda +"],
    });
    expect(error).toMatch(/limit of 10.*'ebitda \+'/);
  });

  it.each([
    ["ZZAC", ["2019a4"], "2024a4, 2025a4, 2026h2"],
    ["999002", undefined, "2025q1"],
  ])("list the loaded reports of %s when none covers the periods", async (code, reportTypes, loaded) => {
    const args = { stockCodes: [code], metrics: ["revenue"], reportTypes };
    expect((await failure("getFinancialMetrics", args)).suggestion).toContain(loaded);
  });
});
