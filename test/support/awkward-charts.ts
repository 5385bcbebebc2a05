import { upgraded } from "../../src/charts/format-1.ts";

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const wave = (count, seed = 0) =>
  range(count, (i) => Math.round(500 + 300 * Math.sin(i / 7 + seed) + 80 * Math.sin(i * 1.7 + seed)) / 10);
const days = (count) => range(count, (i) => new Date(Date.UTC(2025, 0, 1 + i)).toISOString().slice(0, 10));

export function chartOf(type, categories, rows, rest = {}, language = "en") {
  const series = rows.map((row, index) => (Array.isArray(row) ? { name: `Series ${index + 1}`, values: row } : row));
  return {
    type: `${type}_chart`,
    template: "default",
    language,
    data: upgraded({ title: "A title", categories, series, ...rest }),
  };
}

export const TRICKY = ["</script>", "<img src=x onerror=alert(1)>", "{b}", "{a|b}", "__proto__", "constructor"];

const LONG = "Research and development of next-generation storage batteries";
const LONG_NAMES = ["Sales", LONG, "General and administrative", "Marketing", "Depreciation and amortisation"];
const COUNTRIES =
  "United States,China,Germany,Japan,India,United Kingdom,France,Italy,Brazil,Canada,South Korea,Australia".split(",");
const YEARS = ["2023", "2024", "2025"];
const MONTHS = ["一月", "二月", "三月", "四月", "五月", "六月", "七月"];
const TWO_AXES = { seriesTypes: ["bar", "line"], yAxisNames: ["Amount", "Rate"] };
const falling = (count) => range(count, (i) => Math.round(3000 / (i + 1)));

export const cited = (name, unit, values) => ({
  name,
  unit,
  values,
  citations: values.map((value, index) =>
    value === null
      ? { sources: [], note: "Not printed." }
      : {
          sources: [
            {
              report: `Example Tea Company ${YEARS[index]} Annual Report`,
              page: 61 + index,
              label: name,
              url: `https://example.com/${index}.pdf#page=61`,
            },
          ],
        },
  ),
});

/** Charts that are hard to lay out, by name. */
export const AWKWARD = {
  "Chinese on two axes": chartOf(
    "bar_line",
    MONTHS,
    [
      { name: "蒸发量", values: [2, 4.9, 7, 23.2, 25.6, 76.7, 135.6] },
      { name: "降水量", values: [2, 2.2, 3.3, 4.5, 6.3, 10.2, 20.3] },
    ],
    { ...TWO_AXES, title: "蒸发量与降水量", yAxisNames: ["蒸发量 (ml)", "降水量 (°C)"] },
    "zh",
  ),
  "cited figures": chartOf(
    "bar_line",
    YEARS,
    [
      cited("Revenue", "CNY", [1.476e11, 1.709e11, 1.688e11]),
      cited("Net profit", "CNY", [7.7e10, null, 8.5e10]),
      cited("Gross margin", "%", [91.96, 91.93, 91.18]),
    ],
    { seriesTypes: ["bar", "bar", "line"] },
  ),
  "far-apart axes": chartOf(
    "bar_line",
    ["A", "B"],
    [
      [91.9, 99.1],
      [0.055, 0.06],
    ],
    TWO_AXES,
  ),
  "one axis negative": chartOf(
    "bar_line",
    YEARS,
    [
      [91.9, 99.1, 120],
      [0.055, -0.02, 0.06],
    ],
    TWO_AXES,
  ),
  "hundreds of billions": chartOf("bar", YEARS, [[1.476e11, 1.709e11, 1.688e11]], { title: "营业收入" }, "zh"),
  "tiny values": chartOf("line", YEARS, [[0.00002, 0.000023, 0.000018]]),
  "all zero": chartOf("bar", YEARS, [[0, 0, 0]]),
  "all negative": chartOf("bar", YEARS, [[-5, -20, -12.5]]),
  "long categories": chartOf("bar", LONG_NAMES, [falling(5)], {
    title: `${LONG}, and ${LONG}`,
    subtitle: `${LONG}. ${LONG}.`,
    xAxisName: LONG,
    yAxisNames: [LONG],
  }),
  "long categories down": chartOf("horizontal_bar", LONG_NAMES, [falling(5), wave(5)]),
  "twelve countries": chartOf("bar", COUNTRIES, [falling(12)]),
  "thirty named bars": chartOf(
    "bar",
    range(30, (i) => `${COUNTRIES[i % 12]} ${"ABC"[Math.floor(i / 12)]}`),
    [falling(30)],
  ),
  "countries under a line": chartOf("bar_line", COUNTRIES, [falling(12), wave(12)], TWO_AXES),
  "a box for each country": chartOf(
    "boxplot",
    [],
    COUNTRIES.map((name, i) => ({ name, values: wave(30, i) })),
  ),
  "series that never meet": chartOf("bar", YEARS, [
    { name: "Actual", values: [4, 5, null] },
    { name: "Forecast", values: [null, null, 7] },
  ]),
  "values close together": chartOf("line", YEARS, [[1000000.1, 1000000.9, 1000000.5]]),
  "forty lines": chartOf(
    "line",
    days(12),
    range(40, (i) => wave(12, i)),
  ),
  "sixty points with gaps": chartOf("line", days(60), [
    wave(60).map((value, i) => ([20, 21, 23, 24].includes(i) ? null : value)),
  ]),
  "lines that end together": chartOf("line", YEARS, [
    [1, 5, 9],
    [3, 2, 9],
    [8, 6, 8.9],
    [4, 4, 8.8],
  ]),
  "sixty bars down": chartOf(
    "horizontal_bar",
    range(60, (i) => `Branch ${i + 1}`),
    [falling(60)],
  ),
  "thirty slices": chartOf(
    "pie",
    range(30, (i) => `Product line ${i + 1}`),
    [falling(30)],
  ),
  "long slices": chartOf("donut", LONG_NAMES, [[900, 400, 40, 35, 5]]),
  "waterfall through zero": chartOf(
    "waterfall",
    ["Start", "Write-off", "Fines", "Recovery", "Sale"],
    [[50, -80, -20, 30, 65]],
  ),
  "tricky names": chartOf(
    "bar",
    TRICKY,
    TRICKY.map((name, i) => ({ name, values: wave(6, i) })),
    { title: TRICKY.join(" ") },
  ),
  "tricky slices": chartOf("pie", [...TRICKY, "{b}"], [wave(7)]),
  "tricky tiles": chartOf("treemap", [...TRICKY, ...LONG_NAMES, ...COUNTRIES], [falling(23)]),
  "box of one value": chartOf("boxplot", [], [[7]]),
  "two histograms": chartOf(
    "histogram",
    [],
    [wave(200).map((value) => value * 1e4), wave(90, 2).map((value) => value * 7e3)],
  ),
  "signed heatmap": chartOf(
    "heatmap",
    days(30),
    LONG_NAMES.map((name, i) => ({ name, values: wave(30, i).map((value) => (value > 80 ? null : value - 50)) })),
  ),
  "radar with a gap": chartOf("radar", LONG_NAMES, [
    [5, null, 7, 3, 8],
    [4, 6, 2, 8, 5],
  ]),
  "long funnel": chartOf("funnel", LONG_NAMES, [falling(5)]),
  "long bubbles": chartOf("bubble", COUNTRIES, [falling(12), wave(12), falling(12)]),
  "long flows": chartOf("sankey", [], [], {
    flows: [...LONG_NAMES, "__proto__"].flatMap((source, i) => [
      { source, target: "Costs", value: 600 / (i + 1) ** 2 },
      { source: "Costs", target: COUNTRIES[i], value: 245 / (i + 1) },
    ]),
  }),
};
