import { env } from "cloudflare:workers";
import { gzipSync, strToU8 } from "fflate";
import { describe, expect, it } from "vitest";
import { saveData } from "../../../src/charts/data/store.ts";
import { buildOption } from "../../../src/charts/option.ts";
import { TYPES_OF_TOOL } from "../../../src/tools/charts/types-of-tool.ts";
import { CITED_DATA } from "../../support/data-sets.ts";
import { call, failure, ORIGIN, rpc, send } from "../../support/worker.ts";
import { draw, labelsOf, range } from "./support.ts";

const TYPES = Object.entries(TYPES_OF_TOOL).flatMap(([name, types]) => types.map((type) => [name, type]));
const toolOf = (type) => TYPES.find(([, id]) => id === type)[0];
const drawAs = (chart_type, args) => draw(toolOf(chart_type), { chart_type, ...args });
const idOf = async (data) => (await saveData({ env, origin: ORIGIN }, data)).dataId;
const textOf = async (chart) => (await labelsOf(chart)).join(" ");
const layoutOf = (chart) => buildOption(chart, { width: 1000, height: 700, dark: false, still: false });

const [{ provenance }] = CITED_DATA.series;
const row = (name, values, more = {}) => ({
  name,
  values,
  unit: "USD",
  provenance: values.map(() => provenance[1]),
  ...more,
});
const STATEMENT = {
  ...CITED_DATA,
  warnings: undefined,
  series: [
    row("Tea", [700, 900]),
    row("Teaware", [300, 409]),
    row("Revenue", [1000, 1309], { isTotal: true }),
    row("Cost of sales", [610, 742]),
    row("Gross profit", [390, 567], { isTotal: true }),
    row("EPS", [1.1, 1.6], { unit: "USD/share", isAside: true }),
  ],
};
const PEERS = {
  categoryKind: "names",
  categories: ["Alder", "Birch", "Cedar"],
  series: ["USD", "HKD", "CNY"].map((unit, at) => ({
    name: `Revenue (${unit})`,
    unit,
    values: range(3, (i) => (i === at ? 53e6 + at * 2e7 : null)),
  })),
};
const SCREEN = {
  categoryKind: "names",
  categories: ["Alder", "Birch", "Cedar"],
  series: [
    row("Revenue", [9e9, 5e9, 1e9]),
    row("Margin", [12, 31, 22], { unit: "%" }),
    row("Quick ratio", [1.2, 0.8, 2], { unit: undefined }),
  ],
};

it.each([
  ["pie_chart", { categories: ["A", "B", "Total"], series_data: [[45, 30, 75]] }],
  [
    "stacked_bar_chart",
    {
      categories: ["X", "Y"],
      series_names: ["A", "B", "Total"],
      series_data: [
        [10, null],
        [5, 6],
        [15, 6],
      ],
    },
  ],
])("says on a %s that a total among its parts is counted twice", async (type, data) => {
  expect(await textOf(await drawAs(type, data))).toContain("“Total” is the sum of the others");
});

describe("a unit", () => {
  const sales = { categories: ["A", "B"], series_data: [[391_035, 120_500]], y_axis_names: ["USD million"] };

  it.each(["bar", "pie", "donut", "funnel", "treemap", "waterfall", "heatmap"])(
    "is on a %s chart, and its numbers are not shortened again",
    async (type) => {
      const chart = await drawAs(`${type}_chart`, sales);
      const text = await textOf(chart);
      expect([chart.data.series[0].unit, text]).toEqual(["USD million", expect.stringContaining("391,035")]);
      expect(text).toContain("USD million");
      expect(text).not.toMatch(/\dK/);
      expect(layoutOf(chart).tooltip.formatter({ seriesIndex: 0, dataIndex: 0 })).toContain("391,035 USD million");
    },
  );

  it("in the name of only one series still keeps the numbers from being shortened", async () => {
    const series = { series_names: ["Sales (USD million)", "Cost"], series_data: [[391_035], [210_352]] };
    const text = await textOf(await drawAs("bar_chart", { categories: ["A"], ...series }));
    expect([text.includes("391,035"), /\dK/.test(text)]).toEqual([true, false]);
  });

  it("is taken from the heading of a pasted table, and from a Sankey chart's axis name", async () => {
    const [saved] = await call("saveChartData", { csv: 'Sales\n(in millions)\nYear,Tea\n2024,"$391,035"' });
    expect((await draw("createBarChart", { data_id: JSON.parse(saved).data_id })).data.series[0].unit).toBe(
      "$ millions",
    );
    const flows = await draw("createSankeyChart", {
      sources: ["A"],
      targets: ["B"],
      values: [391_035],
      y_axis_names: ["亿元"],
    });
    expect(await labelsOf(flows)).toEqual(expect.arrayContaining(["亿元", "391,035"]));
  });

  it("is not made of a name, and does not describe the shares of a percent bar", async () => {
    const table = { categories: ["A"], series_names: ["Net income", "Cost"], series_data: [[94], [6]] };
    const tipOf = (chart) => layoutOf(chart).tooltip.formatter({ seriesIndex: 0, dataIndex: 0 });
    expect(tipOf(await drawAs("bar_chart", { ...table, y_axis_names: ["Revenue"] }))).not.toContain("Revenue");
    const shares = await drawAs("percent_bar_chart", { ...table, y_axis_names: ["USD million"] });
    expect([await textOf(shares), tipOf(shares)]).toEqual([
      expect.not.stringContaining("USD"),
      expect.stringContaining("94 USD million (94%)"),
    ]);
  });

  it("keeps each axis name beside its own series", async () => {
    const chart = await drawAs("line_chart", {
      series_data: [
        [5, 6],
        [700, 800],
      ],
      y_axis_names: ["%", "USD"],
    });
    expect(layoutOf(chart).series.map(({ yAxisIndex }) => yAxisIndex)).toEqual([0, 1]);
  });

  it("of a report's figures is not overruled by an axis name", async () => {
    const chart = await drawAs("bar_chart", { data_id: await idOf(STATEMENT), y_axis_names: ["Sales (USD million)"] });
    expect(await labelsOf(chart)).toContain("Sales (USD)");
    expect(chart.warnings[0]).toContain("says 'USD million'");
  });
});

describe("a waterfall", () => {
  const quarters = { title: "Sales", categories: ["Q1", "Q2", "Q3"], series_data: [[10, 20, 30]] };

  it("tells both the caller and the reader how a doubtful value was read, until `totals` settles it", async () => {
    const doubtful = await drawAs("waterfall_chart", quarters);
    expect(doubtful.warnings).toEqual([expect.stringMatching(/'Q3'.*drawn as a change.*'totals'/)]);
    expect(await textOf(doubtful)).toContain("“Q3” is read as a change");
    const csv = await send(doubtful.link.replace("/charts/", "/data/").replace(".html", ".csv"));
    expect(await csv.text()).toContain("“Q3” is read as a change");
    const settled = await drawAs("waterfall_chart", { ...quarters, totals: ["Q3"] });
    expect([settled.warnings, await textOf(settled)]).toEqual([[], expect.not.stringMatching(/Total|read as/)]);
  });

  it.each([
    [{ chart_type: "waterfall_chart", totals: ["Q9"] }, '"Q1", "Q2", "Q3"'],
    [{ totals: ["Q3"] }, "waterfall_chart"],
    [{ subtitle: "null" }, "leave it out"],
  ])("refuses %j", async (args, advice) => {
    expect((await failure("createBarChart", { ...quarters, ...args })).suggestion).toContain(advice);
  });
});

describe("figures from reports", () => {
  it.each(["bar_chart", "bar_line_chart", "horizontal_bar_chart", "heatmap_chart"])(
    "in three currencies get a panel each in a %s",
    async (type) => {
      const chart = await drawAs(type, { data_id: await idOf(PEERS) });
      const labels = await labelsOf(chart);
      expect(layoutOf(chart).grid).toHaveLength(3);
      expect(labels.filter((label) => PEERS.categories.includes(label))).toEqual(PEERS.categories);
      expect(labels.join(" ")).toMatch(/53M.*73M.*93M/);
      expect(labels.join(" ")).toContain("Currencies are not converted");
    },
  );

  it("have their notes, each gap's reason and the source in the picture", async () => {
    const text = await textOf(
      await drawAs("bar_line_chart", { data_id: await idOf(CITED_DATA), source: "Our analysis" }),
    );
    for (const note of [
      "FY2023 revenue was restated.",
      "No value: Basic EPS (FY2023). No such row is printed.",
      "Source: Our analysis",
      "Example Tea 2024 Annual Report, p. 7",
    ]) {
      expect(text.split(note)).toHaveLength(2);
    }
  });

  it("never have a total stacked on its parts, or sliced beside them", async () => {
    const data_id = await idOf(STATEMENT);
    const series_names = STATEMENT.series.filter(({ unit }) => unit === "USD").map(({ name }) => name);
    const stacked = await drawAs("stacked_bar_chart", { data_id, series_names });
    expect(stacked.warnings).toContainEqual(expect.stringContaining("add up to none of the totals"));
    expect(stacked.data.series.map(({ name }) => name)).toEqual(["Tea", "Teaware", "Cost of sales"]);
    expect(await textOf(stacked)).toContain(
      "not drawn beside their parts: Revenue, Gross profit. The rows that are drawn do not add up",
    );
    const pie = await drawAs("pie_chart", {
      data_id,
      categories: ["FY2024"],
      series_names: ["Tea", "Teaware", "Revenue"],
    });
    expect([pie.data.categories, pie.values, pie.data.series[0].provenance.length]).toEqual([
      ["Tea", "Teaware"],
      [[900, 409]],
      2,
    ]);
  });

  it("keep a subtotal whose parts are not drawn, and find one that the table does not mark", async () => {
    const rows = [
      ["Cash", 4120],
      ["Stock", 2310],
      ["Current assets", 6430, true],
      ["Plant", 9050],
      ["Depreciation", 3020],
      ["Plant, net", 6030],
      ["Goodwill", 771],
      ["Assets", 13_231, true],
    ];
    const series = rows.map(([label, value, isTotal], index) =>
      row(label, [value], { isTotal, tableRow: { index, label } }),
    );
    const data_id = await idOf({ ...STATEMENT, categories: ["FY2024"], series });
    const slicesOf = async (...series_names) => (await drawAs("pie_chart", { data_id, series_names })).data.categories;
    expect(await slicesOf("Current assets", "Plant, net", "Goodwill", "Assets")).toEqual([
      "Current assets",
      "Plant, net",
      "Goodwill",
    ]);
    expect(await slicesOf("Cash", "Current assets", "Plant", "Plant, net")).toEqual(["Cash", "Plant"]);
  });

  it("keep every part of a total that is printed above them", async () => {
    const series = [
      row("Income", [9130], { isTotal: true, tableRow: { index: 0, label: "Income", partsBelow: [1, 2] } }),
      row("Sales", [8020], { tableRow: { index: 1, label: "Sales" } }),
      row("Interest", [1110], { tableRow: { index: 2, label: "Interest" } }),
    ];
    const data_id = await idOf({ ...STATEMENT, categories: ["FY2024"], series });
    expect((await drawAs("pie_chart", { data_id })).data.categories).toEqual(["Sales", "Interest"]);
  });

  it("make a waterfall of one period, with the signs that the totals prove", async () => {
    const chart = await drawAs("waterfall_chart", { data_id: await idOf(STATEMENT), categories: ["FY2024"] });
    expect([chart.values, chart.data.totals]).toEqual([[[900, 409, 1309, -742, 567]], ["Revenue", "Gross profit"]]);
    expect(chart.data.series[0].provenance[3]).toMatchObject({ kind: "computed", inputs: [{ value: 742 }] });
  });

  const tableOf = (rows) =>
    idOf({
      ...STATEMENT,
      categories: ["FY2024"],
      series: rows.map(([label, value, isTotal, partsBelow], index) =>
        row(label, [value], { isTotal, tableRow: { index, label, partsBelow } }),
      ),
    });
  const stepsOf = async (rows) => {
    const chart = await drawAs("waterfall_chart", { data_id: await tableOf(rows) });
    return chart.data.categories.map((label, at) => `${label} ${chart.values[0][at]}`);
  };

  it.each(["pie_chart", "stacked_bar_chart"])(
    "are refused as a %s when they break one total down twice",
    async (type) => {
      const data_id = await tableOf([
        ["Wages", 6120],
        ["Rent", 3010],
        ["Total by nature", 9130, true],
        ["Selling", 5100],
        ["Making", 4030],
        ["Total by function", 9130, true],
      ]);
      const { error, suggestion } = await failure(toolOf(type), { data_id, chart_type: type });
      expect(error).toContain("not the parts of one whole");
      expect(suggestion).toContain(
        `'Total by nature' is ["Wages","Rent"]; 'Total by function' is ["Selling","Making"]`,
      );
    },
  );

  const acrossOf = (heads, rows) =>
    idOf({
      ...STATEMENT,
      categories: heads,
      categoryKind: "names",
      series: Object.entries(rows).map(([label, values], index) => row(label, values, { tableRow: { index, label } })),
    });

  it("have no slice for a column that totals the others, named so or not", async () => {
    const data_id = await acrossOf(["North", "South", "Tea brand", "Kites", "Total"], {
      Sales: [6120, 3011, 9131, 507, 9638],
    });
    const chart = await drawAs("pie_chart", { data_id });
    expect(chart.data.categories).toEqual(["North", "South", "Kites"]);
    expect(chart.values).toEqual([[6120, 3011, 507]]);
    expect(await textOf(chart)).toContain("Tea brand, Total");
  });

  it("are refused as a pie of columns that do not add up to their total", async () => {
    const data_id = await acrossOf(["North", "South", "Eliminations", "Total"], { Sales: [6120, 3011, 507, 8624] });
    const { error, suggestion } = await failure("createPieChart", { data_id });
    expect(error).toContain("adds its columns up");
    expect(suggestion).toContain("'categories'");
  });

  it.each([
    [["Revenue", "Cost"], "Revenue"],
    [["North", "Total", "Change"], "Total"],
  ])("are suggested as a pie of the main one of the columns %j", async (heads, main) => {
    const valuesFrom = (start) => heads.map((_, at) => start + 37 * at);
    const data_id = await acrossOf(heads, { Tea: valuesFrom(612), Cups: valuesFrom(301) });
    expect((await failure("createPieChart", { data_id })).suggestion).toContain(`"categories": ["${main}"]`);
  });

  it("get a warning as a pie of one row's periods", async () => {
    const series = [row("Cash", [700, 900], { tableRow: { index: 0, label: "Cash" } })];
    const data_id = await idOf({ ...STATEMENT, categoryKind: "periods", series });
    expect((await drawAs("pie_chart", { data_id })).warnings[0]).toContain("adds one row's periods up");
  });

  it("never add sales to costs without a word", async () => {
    const data_id = await tableOf([
      ["营业总收入", 152_054],
      ["营业总成本", 47_370],
      ["净利润", 75_310],
    ]);
    const { error, suggestion } = await failure("createBarChart", { data_id, chart_type: "waterfall_chart" });
    expect(error).toContain("which are subtracted");
    expect(suggestion).not.toMatch(/stacked|pie/);
    expect((await drawAs("stacked_bar_chart", { data_id })).warnings[0]).toContain("adds sales to costs");
  });

  it("walk through totals that are printed above their parts, and stop before the owners of the profit", async () => {
    const rows = [
      ["营业总收入", 152_054, true, [1, 2]],
      ["其中：营业收入", 148_838],
      ["利息收入", 3216],
      ["营业总成本", 42_246, true, [4, 5]],
      ["其中：营业成本", 14_892],
      ["税金及附加", 27_354],
      ["其他收益", 285],
      ["净利润", 110_093],
      ["持续经营净利润", 110_093],
      ["归属于母公司股东的净利润", 107_103],
      ["少数股东损益", 2990],
    ];
    expect(await stepsOf(rows)).toEqual([
      "其中：营业收入 148838",
      "利息收入 3216",
      "营业总收入 152054",
      "其中：营业成本 -14892",
      "税金及附加 -27354",
      "其他收益 285",
      "净利润 110093",
    ]);
    const data_id = await tableOf(rows);
    expect(await textOf(await drawAs("waterfall_chart", { data_id }))).toContain("“净利润”之后");
    const named = { data_id, chart_type: "waterfall_chart", series_names: rows.map(([label]) => label) };
    expect((await failure("createBarChart", named)).error).toContain("which are subtracted");
  });

  it("keep the direction of a row that is as small as the rounding", async () => {
    const rows = [
      ["Profit before tax", 2788],
      ["Tax", 370],
      ["Affiliates", 1],
      ["Net profit", 2419],
    ];
    expect(await stepsOf(rows)).toEqual(["Profit before tax 2788", "Tax -370", "Affiliates 1", "Net profit 2419"]);
  });

  it("take a section's subtotal for one, though other signs would reach it too", async () => {
    const rows = [
      ["Opening cash", 6242],
      ["Receipts", 5210],
      ["Refunds", 3121],
      ["Operating cash", 8331, true],
      ["Plant", -1013],
      ["Closing cash", 13_560, true],
    ];
    expect((await stepsOf(rows)).slice(1, 3)).toEqual(["Receipts 5210", "Refunds 3121"]);
  });

  it("of a screen are a scatter of its first two metrics, with each company named", async () => {
    const chart = await drawAs("scatter_chart", { data_id: await idOf(SCREEN) });
    expect(await labelsOf(chart)).toEqual(
      expect.arrayContaining(["Revenue (USD)", "Margin (%)", ...SCREEN.categories]),
    );
    expect(chart.warnings).toEqual([expect.stringContaining("'Quick ratio'")]);
  });

  it("have no line drawn from one company to the next", async () => {
    const chart = await drawAs("bar_line_chart", { data_id: await idOf(SCREEN), series_names: ["Revenue", "Margin"] });
    expect(layoutOf(chart).series[1]).toMatchObject({ symbol: "circle", lineStyle: { opacity: 0 } });
  });
});

describe("each suggestion of a refusal", () => {
  const marksIn = async ({ image_url }) =>
    (await (await send(image_url)).text()).match(/<path[^>]* ecmeta_ssr_type="chart"/g)?.length ?? 0;

  it.each(Object.entries({ STATEMENT, PEERS, SCREEN, CITED_DATA }))(
    "of the data_id of %s gives a chart with marks",
    async (_, data) => {
      const data_id = await idOf(data);
      const followed = new Map();
      for (const [name, chart_type] of TYPES) {
        const { isError, content } = await rpc("tools/call", { name, arguments: { data_id, chart_type } });
        if (!isError) continue;
        const { suggestion } = JSON.parse(content[0].text);
        const added = /add (".*\])\./.exec(suggestion)?.[1];
        if (added) followed.set(`${chart_type} ${added}`, [chart_type, JSON.parse(`{${added}}`)]);
        const offered = suggestion.match(/\b[a-z_]+_chart\b/g);
        for (const type of offered) followed.set(type, [type, {}]);
      }
      expect(followed.size).toBeGreaterThan(8);
      for (const [label, [type, args]] of followed)
        expect(await marksIn(await drawAs(type, { data_id, ...args })), label).toBeGreaterThan(0);
    },
  );

  it.each([
    ["pie_chart", [[5, -2]]],
    ["treemap_chart", [[0, 0]]],
    ["radar_chart", [[1, 2]]],
    ["radar_chart", [range(361)]],
    [
      "scatter_chart",
      [
        [1, null],
        [null, 2],
      ],
    ],
  ])("of sent data for a %s names a type that draws it", async (chart_type, series_data) => {
    const { suggestion } = await failure(toolOf(chart_type), { chart_type, series_data });
    expect(await marksIn(await drawAs(/\((\w+_chart)\)/.exec(suggestion)[1], { series_data }))).toBeGreaterThan(0);
  });
});

it("bounds the picture of the largest heatmap, says so on it, and draws it once", async () => {
  const [link, details] = await call("createMatrixChart", {
    series_data: range(100, (at) => range(1000, (i) => i + at)),
  });
  const { image_url } = JSON.parse(details);
  const svg = await (await send(image_url)).text();
  expect(svg.length).toBeLessThan(800_000);
  expect(svg).toContain("shows 5,000 of 100,000 points");

  const key = new URL(image_url).pathname.slice(1);
  await env.CHARTS.put(key, gzipSync(strToU8("<svg>kept</svg>")), {
    customMetadata: (await env.CHARTS.head(key)).customMetadata,
  });
  expect(await (await send(image_url)).text()).toBe("<svg>kept</svg>");
  await env.CHARTS.delete(new URL(link).pathname.slice(1));
  expect((await send(image_url)).status).toBe(404);
});

it("gives a host the link and the details as one object too", async () => {
  const { content, structuredContent } = await rpc("tools/call", {
    name: "createBarChart",
    arguments: { series_data: [[1]] },
  });
  expect(structuredContent).toEqual({ url: content[0].text, ...JSON.parse(content[1].text) });
});

it("names an empty csv", async () => {
  expect((await failure("saveChartData", { csv: " " })).error).toContain("'csv' is missing or empty");
});

it.each(["/chart/abc.html", "/Charts/abc.html", "/CHARTS/"])("has the friendly page at %s", async (path) => {
  const response = await send(path);
  expect([response.status, await response.text()]).toEqual([404, expect.stringContaining("There is no chart here")]);
});

it("has on the home page a call that works for each type, and snippets that say to replace the token", async () => {
  const page = await (await send("/", {}, { ACCESS_TOKEN: "a token for tests only" })).text();
  expect(page.match(/Replace YOUR_ACCESS_TOKEN/g)).toHaveLength(4);
  const texts = [...page.matchAll(/<pre><code>(\{&#34;name[^<]*)/g)].map(([, text]) =>
    text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
  );
  const drawn = [];
  for (const { name, arguments: args } of texts.map((text) => JSON.parse(text)))
    drawn.push((await draw(name, args)).type);
  expect(drawn).toEqual(TYPES.map(([, type]) => type));
});
