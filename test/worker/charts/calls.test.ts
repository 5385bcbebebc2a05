import { env } from "cloudflare:workers";
import { describe, expect, it } from "vitest";
import { EXAMPLES } from "../../../src/charts/examples.ts";
import { buildOption } from "../../../src/charts/option.ts";
import { callOf } from "../../../src/tools/charts/call-of.ts";
import { HOSTILE_TEXTS, WEATHER } from "../../support/charts.ts";
import { call, failure, send } from "../../support/worker.ts";
import { draw, labelsOf, range } from "./support.ts";

const DAYS = ["Mon", "Tue", "Wed"];
const bar = (args) => draw("createBarChart", { categories: DAYS, series_data: [[65, 59, 80]], ...args });
const refusal = (args) => failure("createBarChart", { categories: DAYS, ...args });
const barLine = (series_data, series_types) =>
  draw("createBarLineChart", { categories: ["A", "B"], series_data, series_types, y_axis_names: ["Amount", "Rate"] });
/** The layout that the viewer gives a stored chart. */
const layoutOf = (chart) => buildOption(chart, { width: 1000, height: 560, dark: false, still: false });

describe("a call that can have one meaning", () => {
  it("answers with the link alone, then the data id and the picture", async () => {
    const [link, details, ...rest] = await call("createBarLineChart", WEATHER);
    expect(link).toMatch(/^http:\/\/localhost:8787\/charts\/[0-9a-f-]{36}\.html$/);
    expect([JSON.parse(details), rest]).toEqual([
      { data_id: expect.any(String), image_url: link.replace(".html", ".svg") },
      [],
    ]);
  });

  it.each(EXAMPLES)("draws the example of a $type without a warning", async (example) => {
    const chart = await draw(...callOf(example));
    expect([chart.type, chart.warnings]).toEqual([example.type, []]);
    expect(chart.data).toMatchObject(example.data);
    const labels = await labelsOf(chart);
    expect(labels).toContain(example.data.title);
    expect(labels.length).toBeGreaterThan(5);
    expect(await (await send(chart.image_url)).text()).not.toMatch(/NaN|undefined/);
  });

  it.each([["[[65,59,80]]"], [[65, 59, 80]], [[["65", "59", "80"]]]])("reads series_data %j", async (series_data) => {
    expect((await bar({ series_data })).values).toEqual([[65, 59, 80]]);
  });

  it("reads other spellings of a name and a type", async () => {
    const chart = await draw("createBarChart", { ChartType: "Stacked_Bar_Chart", seriesData: [[1], [2]] });
    expect([chart.type, chart.values]).toEqual(["stacked_bar_chart", [[1], [2]]]);
  });

  it("takes null, an empty text and an empty list as left out", async () => {
    const chart = await bar({ y_axis_names: null, subtitle: "", data_id: null, series_names: [] });
    expect(chart.data).toEqual((await bar()).data);
  });

  it("takes numbers as labels", async () => {
    const chart = await bar({ categories: [2023, 2024], series_data: [[1, 2]] });
    expect(await labelsOf(chart)).toEqual(expect.arrayContaining(["2023", "2024"]));
  });

  it("keeps the order of categories, and draws one that comes twice", async () => {
    const categories = ["Mon", "Tue", "Wed", "Mon", "Fri"];
    const labels = await labelsOf(await bar({ categories, series_data: [[11, 22, 33, 44, 55]] }));
    expect(labels.filter((label) => /^[A-Z]/.test(label))).toEqual(categories);
    expect(labels).toEqual(expect.arrayContaining(["11", "44"]));
  });

  it("leaves a gap for null", async () => {
    const chart = await draw("createLineChart", { categories: DAYS, series_data: [[1, null, 3]] });
    const [line] = layoutOf(chart).series;
    expect([chart.values, line.data, line.connectNulls]).toEqual([[[1, null, 3]], [1, null, 3], undefined]);
  });
});

describe("a call that would need a guess", () => {
  it("is refused when cut off, and stores nothing", async () => {
    const stored = async () => (await env.CHARTS.list()).objects.length;
    const before = await stored();
    expect((await refusal({ series_data: "[[65,59,80],[1,2" })).error).toContain("'series_data' is cut off");
    expect(await stored()).toBe(before);
  });

  it.each([
    [[1, 2, 3, "N/A"], "'N/A' at index 3"],
    [["1,234"], "'1,234' at index 0"],
    [["12%"], "'12%' at index 0"],
    [[""], "'' at index 0"],
    [[true], "true at index 0"],
  ])("names the series, index and value of %j", async (row, named) => {
    expect(await failure("createBarChart", { series_data: [row] })).toEqual({
      error: `Parameter 'series_data[0]' has the non-numeric value ${named}.`,
      suggestion: "Use numbers only, or null where a value is missing. Example: [10, 20, null, 40]",
    });
  });

  it.each([[[{ data: [1, 2, 3] }]], [5], [[]], [undefined]])("shows the right shape for %j", async (series_data) => {
    const { error, suggestion } = await refusal({ series_data });
    expect(error).toContain("'series_data'");
    expect(suggestion).toMatch(/array of arrays of numbers.*Example: \[\[\d/);
  });

  it("gives both counts of what does not match", async () => {
    const short = await refusal({ categories: range(7), series_data: [range(6)] });
    expect(short.error).toBe("Parameter 'series_data[0]' has 6 values, but 'categories' has 7.");
    const unnamed = await refusal({ series_names: ["A", "B"], series_data: range(3, () => range(3)) });
    expect(unnamed.error).toBe("Parameter 'series_names' has 2 items, but 'series_data' has 3 series.");
  });

  it("reports all of its faults together", async () => {
    const { error } = await refusal({ colour: "red", template_id: "neon", series_data: [[1, "N/A"]] });
    for (const fault of ["'colour'", "'neon'", "'N/A' at index 1", "2 values"]) expect(error).toContain(fault);
  });

  it.each([
    ["createPieChart", { categories: DAYS, series_data: [[5, -2, 1]] }, "-2 at index 1 ('Tue')"],
    ["createSankeyChart", { sources: DAYS, targets: ["Tue", "Wed", "Mon"], values: [1, 1, 1] }, "'Tue' -> 'Wed'"],
    [
      "createLineChart",
      { chart_type: "candlestick_chart", categories: ["Mon"], series_data: [[5], [4], [6], [5]] },
      "index 0 ('Mon') has its low 6 above its high 4",
    ],
  ])("names the item that %s cannot draw", async (name, args, item) => {
    expect((await failure(name, args)).error).toContain(item);
  });
});

describe("the drawing", () => {
  it("gives one series wide bars and no legend", async () => {
    const chart = await bar();
    const svg = await (await send(chart.image_url)).text();
    const widths = [...svg.matchAll(/<path d="M[\d. ]+l([\d.]+) 0l0 -/g)].map(([, width]) => Number(width));
    expect(widths).toHaveLength(3);
    for (const width of widths) expect(width).toBeGreaterThan(180);
    expect(layoutOf(chart).legend).toBeUndefined();
  });

  it("offers zoom on a line of 60 points, and labels few of them", async () => {
    const chart = await draw("createLineChart", { categories: range(60, (i) => `Day ${i}`), series_data: [range(60)] });
    expect((await labelsOf(chart)).length).toBeLessThan(30);
    expect(layoutOf(chart).dataZoom.map(({ type }) => type)).toContain("slider");
  });

  it("gives far-apart series an axis each", async () => {
    const amounts = [91.9, 99.1];
    const [left, right] = layoutOf(await barLine([amounts, [0.055, 0.06]], ["bar", "line"])).yAxis;
    expect([left.min, left.max]).toEqual([0, 100]);
    expect(right.max).toBeLessThan(0.1);
  });

  it("keeps the zero lines level when an axis goes negative", async () => {
    const amounts = [91.9, 99.1];
    const axes = layoutOf(await barLine([amounts, [0.055, -0.02]], ["bar", "line"])).yAxis;
    const [left, right] = axes.map(({ min, max }) => -min / (max - min));
    expect(left).toBeGreaterThan(0);
    expect(right).toBeCloseTo(left, 9);
  });

  it("puts both lines on the right axis", async () => {
    const rows = range(3, (i) => [i + 1, i + 2]);
    const { series } = layoutOf(await barLine(rows, ["bar", "line", "line"]));
    expect(series.map(({ type, yAxisIndex }) => `${type} ${yAxisIndex}`)).toEqual(["bar 0", "line 1", "line 1"]);
  });

  it.each([
    ["Sales", [1.2e11, 168838102514.79, 1.7e11], ["150B", "170B"], "168,838,102,514.79"],
    ["营业收入", [1.2e11, 168838102514.79, 1.7e11], ["1,500亿", "1,700亿"], "168,838,102,514.79"],
    ["Tiny", [0.00002, 0.0000231234, 0.000018], ["0.00001", "0.00002"], "0.0000231234"],
    ["Zero", [0, 0, 0], ["0", "1"], ">0<"],
    ["Losses", [-5, -1234.567, -12], ["0", "-1,200"], "-1,234.567"],
  ])("has a readable axis and an exact tooltip for %s", async (title, row, labels, exact) => {
    const chart = await bar({ title, series_data: [row] });
    expect(await labelsOf(chart)).toEqual(expect.arrayContaining(labels));
    expect(layoutOf(chart).tooltip.formatter([{ seriesIndex: 0, dataIndex: 1 }])).toContain(exact);
  });

  it("wraps a 60-character category", async () => {
    const long = "Research and development of next-generation storage batteries";
    const labels = await labelsOf(await bar({ categories: ["A", long, "C"] }));
    expect(labels).not.toContain(long);
    expect(labels.join(" ")).toContain(long);
  });

  it("scrolls the legend of 40 series, and warns of them", async () => {
    const chart = await bar({ series_data: range(40, (i) => [i + 9, 9, 9]) });
    expect(layoutOf(chart).legend.type).toBe("scroll");
    expect(chart.warnings).toEqual([expect.stringContaining("40 series")]);
  });

  it.each([
    ["createDistributionChart", { chart_type: "boxplot_chart", series_data: [[7]] }, "1 value, too few"],
    ["createPieChart", { categories: range(30), series_data: [range(30)] }, "30 slices"],
    ["createLineChart", { categories: ["A"], series_data: [[1000], [1]] }, "too small to read"],
  ])("of %s comes with a warning when it may mislead", async (name, args, warning) => {
    const chart = await draw(name, args);
    expect(chart.warnings).toEqual([expect.stringContaining(warning)]);
    expect(await labelsOf(chart)).not.toEqual([]);
  });

  it.each(HOSTILE_TEXTS)("shows %s as typed, as a title, a name and a category", async (text) => {
    const series_data = range(2, () => [1, 2, 3]);
    const chart = await bar({ title: text, categories: [text, "B", "C"], series_names: [text, "E"], series_data });
    expect((await labelsOf(chart)).filter((label) => label === text)).toHaveLength(3);
  });

  it("has its own words in the language of the input", async () => {
    for (const [title, locale, total] of [
      ["Sales", "en", "Total"],
      ["销售额", "zh-CN", "合计"],
    ]) {
      const chart = await bar({ title, chart_type: "waterfall_chart" });
      expect(await (await send(chart.link)).text()).toContain(`<html lang="${locale}">`);
      expect(await labelsOf(chart)).toContain(total);
    }
  });
});

describe("the limits", () => {
  it("allow 100,000 values in 100 series", async () => {
    const series_data = range(100, (row) => range(1000, (i) => row + i / 8));
    expect((await draw("createLineChart", { series_data })).values).toEqual(series_data);
  });

  it.each([
    ["createLineChart", { series_data: [range(100_001)] }, "100001 values, more than the limit of 100,000"],
    ["createLineChart", { series_data: range(101, () => [1]) }, "101 series, more than the limit of 100"],
    ["saveChartData", { series_data: [range(50_001), range(50_001)] }, "100002 values"],
    ["saveChartData", { csv: `Value\n${"7\n".repeat(100_001)}` }, "100001 values"],
    ["saveChartData", { csv: `Label${",Name".repeat(101)}\nA${",1".repeat(101)}` }, "101 series"],
    ["saveChartData", { csv: `Value\n${"7\n".repeat(1_500_000)}` }, "1500001 lines"],
    ["saveChartData", { csv: "x".repeat(5 * 1024 * 1024) }, "limit of 5 MB"],
    ["createBarChart", { series_data: [[1]], title: "x".repeat(301) }, "301 characters"],
    ["createLineChart", { chart_type: "pie_chart", series_data: [[1, 2]] }, "Another tool draws a pie_chart"],
    ["createBarChart", { series_data: [[1e101]] }, "beyond the limit"],
    ["createBarChart", { series_data: [[0, 1e-30]] }, "too near zero for an axis"],
  ])("refuse case %# by name, in few words", async (name, args, cause) => {
    const { error } = await failure(name, args);
    expect(error).toContain(cause);
    expect(error.length).toBeLessThan(200);
  });
});
