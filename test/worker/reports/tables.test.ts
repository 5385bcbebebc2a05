import { env } from "cloudflare:workers";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { beforeAll, describe, expect, it } from "vitest";
import { findData } from "../../../src/charts/data/store.ts";
import { loadReport } from "../../support/library.ts";
import { makeTable, pageText } from "../../support/tables.ts";
import { call, failure, rpc, send } from "../../support/worker.ts";

const BOTH = ["2023a4", "2024a4"];

async function load(key, name, tables, pageCount = 6) {
  const texts = Array.from({ length: pageCount }, (_, at) => pageText(tables.filter(({ page }) => page === at + 1)));
  const statements = tables.flatMap(({ statements = [], title, page, lastPage }) =>
    statements.map((kind) => ({ kind, title, page, lastPage })),
  );
  const periodEnd = `${key.split(" ")[2].slice(0, 4)}-12-31`;
  await loadReport(key, texts, { name, analysis: { periodEnd, tables, outline: { chapters: [], statements } } });
}

function teaTables(year, page, { income, segments, assets }) {
  const heads = [`${year}`, `${year - 1}`];
  return [
    makeTable("Consolidated Statement of Income", heads, income, {
      page: 2,
      exponent: 6,
      statements: ["income_statement"],
    }),
    makeTable("Segment information", heads, segments, { page }),
    makeTable("Total assets by segment", heads, assets, { page }),
  ];
}

function productTable(year, [now, before]) {
  const row = (name, share) => `${name} | ${now * share} | ${100 * share} | ${before * share} | ${100 * share} | 25`;
  const rows = [
    row("营业收入合计", 1),
    row("分地区 > 境内", 1),
    row("分产品 > 绿茶", 0.75),
    row("分产品 > 红茶", 0.25),
  ];
  const heads = [`${year}年 金额`, `${year}年 比重%`, `${year - 1}年 金额`, `${year - 1}年 比重%`, "同比增减%"];
  return makeTable("营业收入构成", heads, rows, { page: 3, unit: "CNY" });
}

beforeAll(async () => {
  await load(
    "US ZZTE 2023a4",
    "Example Tea",
    teaTables(2023, 4, {
      income: ["Sales | 215 | 180", "Costs | -120 | -100", "Profit = | 95 | 80", "Basic [USD/share] | 0.95 | 0.8"],
      segments: [
        "Leaf > Net sales | 115 | 95",
        "Leaf > Profit | 31 | 21",
        "Cups > Net sales | 100 | 85",
        "Consolidated > Net sales | 215 | 180",
      ],
      assets: ["Leaf | 701 | 601", "Cups | 301 | 201"],
    }),
  );
  await load(
    "US ZZTE 2024a4",
    "Example Tea",
    teaTables(2024, 5, {
      income: ["Net sales | 260 | 215", "Costs | -150 | -125", "Profit = | 110 | 90", "Basic [USD/share] | 1.1 | 0.9"],
      segments: [
        "Leaf > Net sales | 140 | 115",
        "Leaf > Profit | 41 | 31",
        "Cups > Net sales | 120 | 100",
        "Consolidated > Net sales | 260 | 215",
      ],
      assets: ["Leaf | 801 | 701", "Cups | 401 | 301"],
    }),
  );
  const long = Array.from({ length: 230 }, (_, at) => `Shop ${at} | ${at}`);
  await load("US ZZTE 2025q1", "Example Tea", [makeTable("Shops", ["Area"], long)]);
  await load("CN-A 999101 2023a4", "示例茶业", [productTable(2023, [1236, 988])]);
  await load("CN-A 999101 2024a4", "示例茶业", [productTable(2024, [1544, 1236])]);
  await load("US ZZKI 2024a4", "Example Kites", [
    makeTable("Ageing of receivables", ["2022"], ["Current | 70", "Overdue | 7"], { page: 1 }),
    makeTable("Ageing of receivables", ["2024"], ["Current | 90", "Overdue | 9"], { page: 2 }),
    makeTable(
      "Note 4 - Sales: The following table presents orders by channel (in millions)",
      ["2024 Kites", "2024 Total", "2023 Kites", "2023 Total"],
      ["Shops | 61 | 97 | 51 | 83", "Web | 22 | 35 | 12 | 24"],
      { page: 3 },
    ),
  ]);
  await load("US ZZOL 2024a4", "Example Old", []);
  await env.DB.prepare("UPDATE documents SET analyser_version = 1 WHERE stock_code = 'ZZOL'").run();
});

const get = async (args) => JSON.parse((await call("getFinancialTable", { stockCode: "ZZTE", ...args }))[0]);
const first = async (args) => (await get(args)).tables[0];
const dataOf = async ({ data_id }) => (await findData(env, data_id)).data;
const drawnOf = ({ series }) =>
  series.filter(({ isAside }) => !isAside).map(({ name, isTotal }) => (isTotal ? `=${name}` : name));

describe("finding a table", () => {
  it("prefers the report's own period, unless the words name an earlier one", async () => {
    expect((await first({ stockCode: "ZZKI", table: "ageing of receivables" })).page).toBe(2);
    expect((await first({ stockCode: "ZZKI", table: "ageing of receivables 2022" })).page).toBe(1);
  });

  it("titles a chart without the words that only place its table in the report", async () => {
    const { title } = await dataOf(await first({ stockCode: "ZZKI", page: 3 }));
    expect(title).toBe("Example Kites: Sales: orders by channel");
  });

  it("draws the total of a table with a column for each segment, unless the words name a segment", async () => {
    const drawn = async (table) =>
      (await dataOf(await first({ stockCode: "ZZKI", table }))).series.flatMap(({ isAside, name }) =>
        isAside ? [] : name,
      );
    expect(await drawn("orders by channel")).toEqual(["Shops · Total", "Web · Total"]);
    expect(await drawn("kites orders by channel")).toEqual(["Shops · Kites", "Web · Kites"]);
  });

  it.each(["income_statement", "Consolidated Statements of Operations", "合併利潤表"])(
    "gives the latest annual %s as printed",
    async (table) => {
      const result = await first({ stockCode: "Example Tea", table });
      expect(result).toMatchObject({ title: "Consolidated Statement of Income", reportType: "2024a4", page: 2 });
      expect(result.columns).toEqual([
        { head: "2024", periodEnd: "2024-12-31", months: 12 },
        { head: "2023", periodEnd: "2023-12-31", months: 12 },
      ]);
      expect([result.rows[1], result.rows[3]]).toEqual([
        { label: "Costs", unit: "USD", values: [-150e6, -125e6] },
        { label: "Basic", unit: "USD/share", values: [1.1, 0.9] },
      ]);
    },
  );

  it.each([
    ["ZZTE", "net sales by segment", "Segment information"],
    ["ZZTE", "分部资产", "Total assets by segment"],
    ["999101", "revenue by product", "营业收入构成"],
    ["999101", "分產品營業收入", "营业收入构成"],
  ])("finds %s's %s by its words", async (stockCode, table, title) => {
    expect((await first({ stockCode, table })).title).toBe(title);
  });

  it("names the next best", async () => {
    expect((await get({ table: "segment assets" })).alternatives[0]).toEqual({ title: "Segment information", page: 5 });
  });

  it("gives a page's tables, or the best of them, and follows them from the last report named", async () => {
    const { tables } = await get({ page: 4, reportTypes: BOTH.toReversed() });
    expect(tables.map(({ columns }) => columns.map(({ page }) => page))).toEqual([
      [4, 4, 5],
      [4, 4, 5],
    ]);
    expect((await get({ page: 5, table: "assets" })).tables.map(({ rows }) => rows[0].values)).toEqual([[801, 701]]);
  });

  it("caps the rows, says how to get the rest, and keeps them all in the data", async () => {
    const args = { page: 1, reportTypes: ["2025q1"] };
    const [start, rest] = [await first(args), await first({ ...args, offset: 200 })];
    expect([start.rows.length, start.more]).toEqual([200, expect.stringContaining("offset 200")]);
    expect([rest.rows.length, rest.rows[0].label, rest.more, rest.data_id]).toEqual([
      30,
      "Shop 200",
      undefined,
      start.data_id,
    ]);
    expect((await dataOf(start)).series).toHaveLength(230);
  });

  it.each([
    [{}, "'table' or 'page' is required", "income_statement"],
    [{ table: "?!" }, "no words", "income_statement"],
    [{ table: "net sales by planet" }, "matches no table of ZZTE 2024a4", "page 2"],
    [{ table: "cash_flow" }, "not found", "It has income_statement"],
    [{ page: 3 }, "no table in ZZTE 2024a4", 'page 2: "Consolidated Statement of Income"'],
    [{ page: 7 }, "has 6 pages", "from 1 to 6"],
    [{ page: 5, table: "goodwill" }, "no table on page 5", "Total assets by segment"],
    [{ page: 2, rows: ["Costs", "Net sale"] }, "'rows[1]' is 'Net sale'", 'are "Net sales"'],
    [{ page: 2, offset: 4 }, "has 4 rows", "from 0 to 3"],
    [{ page: 2, reportTypes: ["2024a4", "soon"] }, "'reportTypes[1]'", "2024a4"],
    [{ page: 2, reportTypes: ["2019a4"] }, "2019a4", "2023a4"],
    [{ stockCode: "ZZOL", table: "balance_sheet" }, "no tables yet", "folio reanalyse"],
  ])("refuses %j", async (args, error, suggestion) => {
    expect(await failure("getFinancialTable", { stockCode: "ZZTE", ...args })).toEqual({
      error: expect.stringContaining(error),
      suggestion: expect.stringContaining(suggestion),
    });
  });
});

describe("a joined table", () => {
  const args = { table: "income_statement", reportTypes: BOTH };

  it("has every period, a renamed row as one, and its restatements", async () => {
    const { columns, rows, restatements } = await first(args);
    expect(columns.map(({ head, reportType, page }) => `${head} ${reportType} ${page}`)).toEqual([
      "2022 2023a4 2",
      "2023 2023a4 2",
      "2024 2024a4 2",
    ]);
    expect(rows[0]).toEqual({
      label: "Net sales",
      formerLabels: ["Sales"],
      unit: "USD",
      values: [180e6, 215e6, 260e6],
    });
    expect(restatements.map(({ label }) => label)).toEqual(["Costs", "Profit", "Basic"]);
    expect(restatements[0]).toMatchObject({
      periodEnd: "2023-12-31",
      first: { value: -120e6, reportType: "2023a4" },
      restated: { value: -125e6, reportType: "2024a4" },
    });
  });

  it("gives each period as last reported on request, and marks it on the data page", async () => {
    const { rows, columns, url } = await first({ ...args, restated: true, rows: ["costs"] });
    expect([rows.length, rows[0].values, columns[1].reportType]).toEqual([1, [-100e6, -125e6, -150e6], "2024a4"]);
    expect(await (await send(url)).text()).toMatch(/shown as last reported.*First reported: -120,000,000 USD/s);
  });

  it("says which reports do not have the table", async () => {
    const { warnings } = await first({ ...args, reportTypes: ["2024a4", "2025q1"] });
    expect(warnings).toEqual(["This table was not found in: 2025 First Quarter Report."]);
  });

  it("has a column for each period and head", async () => {
    const { columns, rows } = await first({ stockCode: "999101", table: "分产品", reportTypes: BOTH, rows: ["绿茶"] });
    expect(columns.map(({ periodEnd = "", unit }) => `${periodEnd.slice(0, 4)}${unit}`)).toEqual([
      "2022CNY",
      "2022%",
      "2023CNY",
      "2023%",
      "%",
      "2024CNY",
      "2024%",
      "%",
    ]);
    expect(rows[0].values).toEqual([741, 75, 927, 75, 25, 1158, 75, 25]);
  });
});

describe("a table's data", () => {
  it("runs oldest first, with every point cited to its own report's cell", async () => {
    const { categories, series, documents } = await dataOf(
      await first({ table: "income_statement", reportTypes: BOTH }),
    );
    expect(categories).toEqual(["FY2022", "FY2023", "FY2024"]);
    const places = series[0].provenance.map(({ label, citation }) => [
      label,
      documents[citation.document].reportType,
      citation.column,
    ]);
    expect(places).toEqual([
      ["Sales", "2023a4", 30],
      ["Sales", "2023a4", 20],
      ["Net sales", "2024a4", 20],
    ]);
  });

  it.each([
    [{ table: "income_statement" }, ["Net sales", "Costs", "=Profit"]],
    [{ table: "income_statement", rows: ["Profit", "Basic"] }, ["Profit", "Basic"]],
    [{ table: "net sales by segment" }, ["Leaf > Net sales", "Cups > Net sales", "=Consolidated > Net sales"]],
    [{ stockCode: "999101", table: "revenue by product" }, ["绿茶", "红茶"]],
    [{ stockCode: "999101", page: 3 }, ["=营业收入合计", "境内"]],
  ])("draws like with like for %j", async (args, drawn) => {
    expect(drawnOf(await dataOf(await first({ ...args, reportTypes: BOTH })))).toEqual(drawn);
  });

  it("stacks the parts without their total, from the data_id alone", async () => {
    const { data_id } = await first({ table: "net sales by segment", reportTypes: BOTH });
    const [, details] = await call("createBarChart", { data_id, chart_type: "stacked_bar_chart" });
    const { series } = await dataOf(JSON.parse(details));
    expect(series.map(({ values }) => values)).toEqual([
      [95, 115, 140],
      [85, 100, 120],
    ]);
  });

  it("is laid out as printed on its page", async () => {
    const { url } = await first({ stockCode: "999101", page: 3 });
    const lines = (await (await send(url.replace(".html", ".csv"))).text()).split("\r\n");
    expect(lines[0]).toContain("2023年 · 金额 (CNY),2023年 · 比重%,2024年 · 金额 (CNY),2024年 · 比重%,同比增减%,");
    expect(lines[3]).toMatch(/^绿茶,分产品,927,75,1158,75,25,/);
  });
});

it("lists the tool within 380 tokens", async () => {
  const { tools } = await rpc("tools/list");
  expect(countTokens(JSON.stringify(tools.find(({ name }) => name === "getFinancialTable")))).toBeLessThanOrEqual(380);
});
