import type { Caution, ChartType } from "../chart-type.ts";
import { extentOf, lengthOf, present, seriesAt } from "../dataset.ts";
import { percentOf } from "../format.ts";
import { inset } from "../parts/box.ts";
import { categoriesDown } from "../parts/category-axis.ts";
import { colorAt } from "../parts/color.ts";
import { markLabel, valueLabels } from "../parts/marks.ts";
import { slicesOf, sliceTooltip } from "../parts/slices.ts";
import { LINE_HEIGHT, widest } from "../parts/text.ts";
import { manyCategories, onGaps } from "../rules/cautions.ts";
import { atMostCategories, noNegatives, notAllZero } from "../rules/value-rules.ts";
import { WORDS } from "../words.ts";

const growingStage: Caution = (data) =>
  present(seriesAt(data, 0).values).some((value, index, all) => value > (all[index - 1] ?? value))
    ? ["A stage is larger than the one before it, and the order is kept. If these are not stages, use bar_chart."]
    : [];

/** Centred bars rather than trapezoids, whose areas would misstate the stages. */
export const funnelChart: ChartType = {
  takes: "table",
  rows: ["the stages"],
  rules: [noNegatives, notAllZero, atMostCategories(1000)],
  cautions: [
    growingStage,
    onGaps("that stage is not drawn"),
    manyCategories(12, "stages are hard to follow", "Use horizontal_bar_chart."),
  ],
  height: (data) => lengthOf(data) * 26,
  draw(scene) {
    const { data, style, language, box } = scene;
    const color = colorAt(style, 0);
    const stages = slicesOf(scene).map((slice) => ({ ...slice, color }));
    const values = stages.map(({ value }) => value);
    const [first = 0] = values;
    const [, largest] = extentOf([values]);
    const labels = valueLabels(scene, { ...seriesAt(data, 0), values }).map((label, index) =>
      index > 0 && first > 0 ? `${label} (${percentOf(values[index] ?? 0, first)})` : label,
    );
    const names = stages.map(({ label }) => label);
    const down = categoriesDown(scene, names, box.height);
    const labelled = box.height / stages.length >= LINE_HEIGHT;
    const stacked = { type: "bar", stack: "stage", barCategoryGap: "12%" } as const;
    return {
      grid: inset(box, { left: down.depth, right: labelled ? widest(labels) + 6 : 0 }),
      xAxis: { type: "value", show: false, min: 0, max: largest },
      yAxis: { ...down.option, axisLine: { show: false } },
      tooltip: {
        ...sliceTooltip(scene, (dataIndex) => stages[dataIndex], { name: WORDS[language].ofFirst, whole: first }),
        trigger: "axis",
        axisPointer: { type: "none" },
      },
      series: [
        { ...stacked, data: values.map((value) => (largest - value) / 2), color: "transparent", silent: true },
        {
          ...stacked,
          data: values,
          color,
          label: { ...markLabel(scene, labelled ? labels : undefined), position: "right" },
        },
      ],
    };
  },
};
