import type { Caution, ChartType } from "../chart-type.ts";
import { categoriesOf, extentOf, present, seriesAt } from "../dataset.ts";
import { percentOf } from "../format.ts";
import { inset } from "../parts/box.ts";
import { categoriesDown } from "../parts/category-axis.ts";
import { colorAt } from "../parts/color.ts";
import { markLabel, valueLabels } from "../parts/marks.ts";
import { rowsHeight } from "../parts/rows.ts";
import { placeMeasure, slicePoints, slicesOf } from "../parts/slices.ts";
import { LINE_HEIGHT, widest } from "../parts/text.ts";
import { manyCategories, onGaps } from "../rules/cautions.ts";
import { LIMITS } from "../rules/limits.ts";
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
  rules: [noNegatives, notAllZero, atMostCategories(LIMITS.steps)],
  cautions: [
    growingStage,
    onGaps("that stage is not drawn"),
    manyCategories(12, "stages are hard to follow", "Use horizontal_bar_chart."),
  ],
  height: (scene, usual) => Math.max(usual * 0.8, rowsHeight(scene, categoriesOf(scene.data))),
  draw(scene) {
    const { data, style, language } = scene;
    const { texts, box } = placeMeasure(scene);
    const color = colorAt(style, 0);
    const stages = slicesOf(scene).map((slice) => ({ ...slice, color }));
    const values = stages.map(({ value }) => value);
    const [first = 0] = values;
    const [, largest] = extentOf([values]);
    const labels = valueLabels(scene, { ...seriesAt(data, 0), values }).map((label, index) =>
      index > 0 && first > 0 ? `${label} (${percentOf(values[index] ?? 0, first)})` : label,
    );
    const pitch = box.height / stages.length;
    const down = categoriesDown(
      scene,
      stages.map(({ label }) => label),
      pitch,
    );
    const isLabelled = pitch >= LINE_HEIGHT;
    const stacked = { type: "bar", stack: "stage", barCategoryGap: "12%" } as const;
    return {
      texts,
      grid: inset(box, { left: down.depth, right: isLabelled ? widest(labels) + 6 : 0 }),
      xAxis: { type: "value", show: false, min: 0, max: largest },
      yAxis: { ...down.option, axisLine: { show: false } },
      points: { ...slicePoints(scene, stages, { name: WORDS[language].ofFirst, whole: first }), along: "y" },
      series: [
        { ...stacked, data: values.map((value) => (largest - value) / 2), color: "transparent", silent: true },
        {
          ...stacked,
          data: values,
          color,
          label: { ...markLabel(scene, isLabelled ? labels : undefined), position: "right" },
        },
      ],
    };
  },
};
