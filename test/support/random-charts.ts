import fc from "fast-check";
import { CHART_TYPES } from "../../src/charts/types/index.ts";
import { languageOf } from "../../src/charts/words.ts";
import { presented } from "../../src/tools/charts/chart-data.ts";
import { sentData } from "../../src/tools/charts/sent-data.ts";

const WORDS = {
  en: "Tea Net Operating expenses Research and development Wholesale administrative Other Americas cost of".split(" "),
  zh: "茶叶 净利润 营业 费用 研发 与 批发 管理 其他 华东地区 成本".split(" "),
};
const UNITS = { en: ["", "USD", "USD million", "%", "tonnes", "EUR bn"], zh: ["", "元", "亿元", "%", "吨", "万港元"] };
const exactly = (length, item) => fc.array(item, { minLength: length, maxLength: length });

/** Different names of up to `words` words. They hold no digits, so that any number in a label is a value. */
function names(count, language, words) {
  const name = fc.array(fc.constantFrom(...WORDS[language]), { minLength: 1, maxLength: words });
  const space = language === "en" ? " " : "";
  return exactly(count, name).map((all) =>
    all.map((parts, index) => `${parts.join(space)}${space}${String.fromCharCode(65 + index)}`),
  );
}

function values(length, { size, isSigned, hasGaps }) {
  const number = fc
    .integer({ min: isSigned ? -99_999 : 300, max: 999_999 })
    .map((digits) => Number(`${digits}e${size}`));
  return exactly(length, hasGaps ? fc.oneof({ arbitrary: number, weight: 6 }, fc.constant(null)) : number);
}

/** Each node but the first takes a flow from an earlier one. */
function flowsOf(labels, row) {
  const targets = labels.slice(1);
  return {
    sources: targets.map((_, index) => labels[index >> 1]),
    targets,
    values: targets.map((_, index) => row[index] ?? 1),
  };
}

function candlesOf([open, close]) {
  const extreme = (pick) => open.map((value, index) => pick(value ?? 0, close[index] ?? 0));
  return [open, extreme(Math.max), extreme(Math.min), close];
}

/** Any chart of one type, made as a call would make it, and a view to draw it in. */
export function anyChart(id) {
  const type = CHART_TYPES[id];
  const mayBeSigned = !type.addsUp && !["funnel_chart", "bubble_chart", "sankey_chart"].includes(id);
  return fc
    .record({
      language: fc.constantFrom("en", "zh"),
      length: fc.integer({ min: 3, max: 14 }),
      count: type.rows ? fc.constant(type.rows.length) : fc.integer({ min: 1, max: 4 }),
      words: fc.integer({ min: 1, max: 5 }),
      size: fc.integer({ min: -7, max: 6 }),
      isSigned: mayBeSigned ? fc.boolean() : fc.constant(false),
      hasGaps: fc.boolean(),
    })
    .chain((shape) =>
      fc.record({
        shape: fc.constant(shape),
        labels: names(shape.length, shape.language, shape.words),
        arePeriods: fc.boolean(),
        seriesNames: names(shape.count, shape.language, shape.words),
        rows: exactly(shape.count, values(shape.length, shape)),
        unit: fc.constantFrom(...UNITS[shape.language]),
        ownUnits: fc.option(exactly(shape.count, fc.constantFrom(...UNITS[shape.language].slice(1))), { freq: 2 }),
        width: fc.oneof(fc.constant(390), fc.integer({ min: 340, max: 1100 })),
        still: fc.boolean(),
      }),
    )
    .map(({ shape, labels, arePeriods, seriesNames, rows, unit, ownUnits, width, still }) => {
      const isByPeriod = arePeriods && !type.addsUp && !type.rows;
      const categories = isByPeriod ? labels.map((_, index) => `FY${2010 + index}`) : labels;
      const table = {
        categories: type.takes === "samples" ? undefined : categories,
        series_names: seriesNames,
        series_data: id === "candlestick_chart" ? candlesOf(rows) : rows,
      };
      const axis = unit ? (type.axisRoles === "bins" ? { x_axis_name: unit } : { y_axis_names: [unit] }) : {};
      const args = {
        title: labels[0],
        source: labels[1],
        ...axis,
        ...(type.takes === "flows" ? flowsOf(labels, rows[0]) : table),
      };
      const data = sentData(args, type);
      // As a report's figures do, the series may bring their own units.
      if (ownUnits && !type.rows)
        data.series = data.series.map((series, index) => ({ ...series, unit: ownUnits[index] }));
      const stored = presented(
        data,
        id,
        ownUnits && !type.rows && !data.flows ? { ...args, x_axis_name: undefined, y_axis_names: undefined } : args,
      );
      return {
        chart: { type: id, template: "default", language: languageOf(stored), data: stored },
        view: { width, still },
        shape,
      };
    });
}
