import fc from "fast-check";
import { expect, it } from "vitest";
import { EXAMPLES } from "../../src/charts/examples.ts";
import { unsuitability } from "../../src/charts/rules/suitability.ts";
import { CHART_TYPES } from "../../src/charts/types/index.ts";
import { AWKWARD } from "../support/awkward-charts.ts";
import { describeInBrowser } from "../support/browser.ts";
import { addDrawing } from "../support/drawing.ts";
import { anyChart } from "../support/random-charts.ts";

/** Random charts of each type. FOLIO_CHART_RUNS=50 tries many more. */
const RUNS = Number(process.env.FOLIO_CHART_RUNS ?? 3);
const SUFFIXES = { K: 1e3, M: 1e6, B: 1e9, T: 1e12, 万: 1e4, 亿: 1e8, 万亿: 1e12 };
const NUMBER = /(-?\d[\d,]*(?:\.(\d+))?(?:e[+-]?\d+)?)(万亿|[KMBT万亿])?/g;
const SCALED_UNIT = /million|bn|[万亿]/;
/** These types have room for every name at every width. */
const NAMES_EVERY_CATEGORY = /bar|waterfall|funnel|scatter|bubble|treemap|sankey|boxplot/;

const numbersIn = (text) =>
  [...text.matchAll(NUMBER)].map(([, digits, decimals = "", suffix]) => {
    const scale = SUFFIXES[suffix] ?? 1;
    return {
      value: Number(digits.replaceAll(",", "")) * scale,
      rounding: (0.5001 * scale) / 10 ** decimals.length,
      suffix,
    };
  });
const squeezed = (text) => text.replace(/\s/g, "");

/** Tooltips that do not give the stored value exactly, with its unit. */
function wrongTips({ data }, tips) {
  const tipOf = (head) => tips.filter((tip) => tip.head === head).flatMap(({ rows }) => rows);
  const wanted = data.flows
    ? data.flows.map(({ source, target, value }) => ({ head: `${source} → ${target}`, value, unit: data.flowUnit }))
    : data.series.flatMap(({ name, values, unit }) =>
        data.categories.map((head, at) => ({ head, name, unit, value: values[at] })),
      );
  return wanted
    .filter(({ head, name, value, unit = "" }) => {
      const row = tipOf(head).find((each) => !name || each.name === name);
      return value !== null && !(numbersIn(row?.value ?? "")[0]?.value === value && row.value.includes(unit));
    })
    .map(({ head, value }) => `tooltip of ${head} lacks ${value}`);
}

/** Labels with a number that is no rounding of the mark's own exact value, or that shorten a scaled one again. */
function wrongLabels(labels, texts) {
  // A treemap numbers its small tiles, and names them in a key.
  const isKeyNumber = ({ text, tip }) => texts.some((entry) => entry.startsWith(`${text}. ${tip.head[0]}`));
  return labels
    .filter((label) => !isKeyNumber(label))
    .filter(({ text, key, tip }) => {
      const own = tip.rows.filter((row) => key !== undefined && row.key === key);
      const rows = own.length > 0 ? own : tip.rows;
      const exact = rows.flatMap(({ value }) => numbersIn(value));
      const isScaled = rows.some(({ value }) => SCALED_UNIT.test(value));
      const isTrue = (shown) =>
        exact.some(
          ({ value, rounding }) =>
            Math.abs(value - shown.value) <= shown.rounding + rounding * (text.includes("%") ? 1 : 0),
        );
      return !numbersIn(text).every((shown) => isTrue(shown) && !(isScaled && shown.suffix));
    })
    .map(({ text, tip }) => `label ${text} on ${JSON.stringify(tip)}`);
}

/** Names and units that the chart does not show. */
function unshown({ type, data }, texts) {
  const page = squeezed(texts.join(""));
  const isDrawn = (_, at) =>
    !/funnel|scatter|bubble|treemap/.test(type) || data.series.every(({ values }) => values[at] !== null);
  const names =
    data.flows?.map(({ target }) => target) ??
    (type === "boxplot_chart" ? data.series.map(({ name }) => name) : data.categories.filter(isDrawn));
  const needed = NAMES_EVERY_CATEGORY.test(type) ? names.filter((name) => !name.startsWith("FY")) : [];
  const isShortened = (name) =>
    texts.some(
      (text) => text.includes("…") && squeezed(name).includes(squeezed(text.split("…")[0].replace(/^\d+\./, ""))),
    );
  const units = [data.flowUnit, ...data.series.filter(({ values }) => values.some(Boolean)).map(({ unit }) => unit)];
  return [
    ...needed
      .filter((name) => !page.includes(squeezed(name)) && !(name.length > 30 && isShortened(name)))
      .map((name) => `unnamed: ${name}`),
    ...units
      .filter((unit) => unit && type !== "percent_bar_chart" && !page.includes(squeezed(unit)))
      .map((unit) => `no unit: ${unit}`),
  ];
}

describeInBrowser("the layout", (open) => {
  async function inspectAll(cases) {
    const { page, errors } = await open();
    await addDrawing(page);
    // As text, since a chart may have "__proto__" as a key and since that is far quicker to pass.
    const seen = await page.evaluate(
      (all) => JSON.stringify(JSON.parse(all).map(({ chart, view }) => inspect(chart, view))),
      JSON.stringify(cases),
    );
    expect(errors).toEqual([]);
    return JSON.parse(seen);
  }

  it("of every example and awkward input has no label that is clipped or overlaps another", async () => {
    const charts = [...EXAMPLES.map((chart) => [chart.type, chart]), ...Object.entries(AWKWARD)];
    const views = [{ width: 1000 }, { width: 360, dark: true }, { width: 900, still: true }];
    const cases = views.flatMap((view) => charts.map(([name, chart]) => ({ name, chart, view })));
    const seen = await inspectAll(cases);
    expect(
      cases.flatMap(({ name, view }, at) => seen[at].faults.map((fault) => `${name} at ${view.width}: ${fault}`)),
    ).toEqual([]);
  });

  it("of any type, unit, label length and width shows every name, and only values that equal the data", async () => {
    const cases = Object.keys(CHART_TYPES)
      .flatMap((id, seed) =>
        fc.sample(anyChart(id), { seed, numRuns: RUNS, unbiased: true }).map((each, run) => ({ ...each, run })),
      )
      .filter(({ chart }) => unsuitability(chart.type, chart.data).length === 0);
    const seen = await inspectAll(cases);
    const faults = cases.flatMap(({ chart, view, run }, at) => {
      const { faults, tips, labels, texts } = seen[at];
      const all = [...faults, ...wrongTips(chart, tips), ...wrongLabels(labels, texts), ...unshown(chart, texts)];
      return all.slice(0, 2).map((fault) => `${chart.type} ${run} at ${view.width}: ${fault}`);
    });
    expect(faults).toEqual([]);
    expect(new Set(cases.map(({ chart }) => chart.type)).size).toBe(21);
    expect(seen.flatMap(({ labels }) => labels).length).toBeGreaterThan(cases.length * 2);
  });
});
