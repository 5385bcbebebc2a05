import { describe, expect, it } from "vitest";
import { buildOption } from "../../../src/charts/option.ts";
import { TYPES_OF_TOOL } from "../../../src/tools/charts/types-of-tool.ts";
import { WEATHER } from "../../support/charts.ts";
import { failure } from "../../support/worker.ts";
import { draw, labelsOf, save } from "./support.ts";

const REGIONS = {
  title: "Sales",
  categories: ["Q1", "Q2", "Q3"],
  series_names: ["East", "West"],
  series_data: [
    [5, 7, 9],
    [3, null, 4],
  ],
  y_axis_names: ["USD"],
};

describe("a data_id", () => {
  it.each([
    ["createBarChart", "stacked_bar_chart"],
    ["createLineChart", "area_chart"],
    ["createBarLineChart", "bar_line_chart"],
    ["createScatterChart", "scatter_chart"],
    ["createDistributionChart", "boxplot_chart"],
    ["createMatrixChart", "heatmap_chart"],
  ])("of a chart or of saved data is a whole call to %s", async (name, chart_type) => {
    for (const { data_id } of [await draw("createBarChart", REGIONS), await save(REGIONS)]) {
      const { type, values, data } = await draw(name, { data_id, chart_type });
      expect([type, values]).toEqual([chart_type, REGIONS.series_data]);
      expect(data).toMatchObject({ title: "Sales", categories: REGIONS.categories });
    }
  });

  it("yields to a title beside it, and leaves the first chart as it was", async () => {
    const first = await draw("createBarChart", REGIONS);
    const second = await draw("createLineChart", { data_id: first.data_id, title: "Trend", template_id: "paper" });
    expect([second.data.title, second.template, second.data.yAxisNames]).toEqual(["Trend", "paper", ["USD"]]);
    expect(await labelsOf(first)).toContain("Sales");
  });

  it("drops an axis name that would be untrue of the new type", async () => {
    const { data_id } = await draw("createBarChart", REGIONS);
    expect(await labelsOf(await draw("createBarChart", { data_id, chart_type: "percent_bar_chart" }))).not.toContain(
      "USD",
    );
  });

  it("warns when two axes become one", async () => {
    const { data_id } = await draw("createBarLineChart", { ...WEATHER, y_axis_names: ["Amount", "Rate"] });
    const { warnings } = await draw("createBarChart", { data_id, chart_type: "stacked_bar_chart" });
    expect(warnings).toEqual([expect.stringContaining("now share one scale")]);
  });

  it("takes a saved table's numeric first column as x", async () => {
    const { data_id } = await save({ csv: "Price,Sales\n1.5,90\n4,35" });
    expect((await draw("createScatterChart", { data_id })).data.series).toEqual([
      { name: "Price", values: [1.5, 4] },
      { name: "Sales", values: [90, 35] },
    ]);
  });
});

describe("a data_id that cannot be drawn", () => {
  it.each(["d_3f9a", `d_${"0".repeat(24)}`, `c_${"0".repeat(24)}`, "http://localhost:8787/charts/a.html"])(
    "is named when unknown: %s",
    async (data_id) => {
      const { error, suggestion } = await failure("createBarChart", { data_id });
      expect(error).toContain(`'${data_id}', which is unknown`);
      expect(suggestion).toContain("saveChartData");
    },
  );

  it("gives the date on which it expired", async () => {
    const settings = { CHART_TTL_DAYS: "0.00000001" };
    const { data_id } = await save(REGIONS);
    await new Promise((resolve) => setTimeout(resolve, 5));
    expect((await failure("createBarChart", { data_id }, { settings })).error).toMatch(/expired at \d{4}-/);
  });

  it("is refused with only suggestions that work", async () => {
    const { data_id } = await save(REGIONS);
    const { error, suggestion } = await failure("createPieChart", { data_id });
    expect(error).toMatch(/takes 1 row.*are 2/);
    const series_names = JSON.parse(/"series_names": (\[.*?\])/.exec(suggestion)[1]);
    expect((await draw("createPieChart", { data_id, series_names })).values).toEqual([[5, 7, 9]]);

    const offered = Object.entries(TYPES_OF_TOOL).flatMap(([name, types]) =>
      types.filter((type) => new RegExp(`\\b${type}`).test(suggestion)).map((type) => [name, type]),
    );
    expect(offered.length).toBeGreaterThan(8);
    for (const [name, chart_type] of offered) await draw(name, { data_id, chart_type });
  });

  it("keeps flows and series apart", async () => {
    const flows = await draw("createSankeyChart", { sources: ["A"], targets: ["B"], values: [1] });
    expect((await failure("createBarChart", { data_id: flows.data_id })).suggestion).toContain("createSankeyChart");
    const { data_id } = await save(REGIONS);
    expect((await failure("createSankeyChart", { data_id })).error).toContain("holds series");
  });

  it("never puts two units on one axis", async () => {
    const { data_id } = await save({ csv: "Year,Sales,Margin\n2024,$120,31%\n2025,$135,33%" });
    const stacked = await draw("createBarChart", { data_id, chart_type: "stacked_bar_chart" });
    expect(buildOption(stacked, { width: 900, height: 600 }).series.map(({ yAxisIndex }) => yAxisIndex)).toEqual([
      0, 1,
    ]);
    const { error, suggestion } = await failure("createPieChart", { data_id });
    expect(error).toContain("$ for 'Sales', % for 'Margin'");
    expect(suggestion).toContain("createBarLineChart");
    expect((await draw("createBarLineChart", { data_id })).data.seriesTypes).toEqual(["bar", "line"]);
  });

  it.each([{ series_data: [[1, 2, 3]] }, { categories: ["A", "B", "C"] }, { series_names: ["North", "South"] }])(
    "is not overridden by %j",
    async (beside) => {
      const { data_id } = await save(REGIONS);
      expect((await failure("createBarChart", { data_id, ...beside })).error).toContain(Object.keys(beside)[0]);
    },
  );
});
