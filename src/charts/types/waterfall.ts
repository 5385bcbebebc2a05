import type { Caution, ChartType } from "../chart-type.ts";
import { categoriesOf, extentOf, seriesAt } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import { colorAt } from "../parts/color.ts";
import { drawColumns, heightAsRows } from "../parts/columns.ts";
import { barMarks, labelsWithin } from "../parts/marks.ts";
import { valueRow } from "../parts/tooltip.ts";
import { crowdedLabels, gapsLeftOut } from "../rules/cautions.ts";
import { atMostCategories, placeOf } from "../rules/value-rules.ts";
import { type Step, stepsOf } from "../waterfall-steps.ts";
import { WORDS } from "../words.ts";

const doubtfulTotals: Caution = (data) =>
  stepsOf(data)
    .flatMap(({ isDoubtful, value, from }, index) =>
      isDoubtful
        ? `The value ${value} at ${placeOf(data, index)} is drawn as a change, on top of the running total ${from}. ` +
          "If it is a total, it must equal the sum of the steps before it and have 'Total' in its label."
        : [],
    )
    .slice(0, 3);

export const waterfallChart: ChartType = {
  takes: "table",
  rows: ["the changes"],
  rules: [atMostCategories(1000)],
  cautions: [doubtfulTotals, gapsLeftOut, crowdedLabels],
  height: heightAsRows,
  draw(scene) {
    const { data, style, language } = scene;
    const words = WORDS[language];
    const given = stepsOf(data);
    const end = given.at(-1)?.to ?? 0;
    const closing: Step = { value: end, from: 0, to: end, isTotal: true, isDoubtful: false };
    const steps = given.at(-1)?.isTotal ? given : [...given, closing];
    const categories = [...categoriesOf(data), words.total].slice(0, steps.length);
    const series = { ...seriesAt(data, 0), values: steps.map(({ value }) => value) };
    const colors = steps.map(({ isTotal, value }) =>
      isTotal ? style.muted : colorAt(style, (value ?? 0) < 0 ? 1 : 0),
    );
    const extent = extentOf([steps.map(({ to }) => to)]);
    return drawColumns(scene, {
      categories,
      measures: [{ extent, fromZero: true, name: data.yAxisNames?.[0], unit: series.unit, labelled: true }],
      shapes: "bars",
      marks(slot) {
        const [labels] = labelsWithin(scene, [series], { ...slot, size: slot.size - 7 });
        const signed = labels?.map((label, at) =>
          at > 0 && !steps[at]?.isTotal && /^\d/.test(label) ? `+${label}` : label,
        );
        const stacked = { stack: "walk", stackStrategy: "all" } as const;
        const starts = steps.map(({ from }) => from);
        return [
          { ...barMarks(scene, starts, 0), ...stacked, color: "transparent", silent: true },
          {
            ...barMarks(scene, [], 0, signed),
            ...stacked,
            data: steps.map(({ value }, at) => ({
              value,
              itemStyle: { color: colors[at] },
              label: { position: slot.down ? "right" : "top" },
            })),
          },
          {
            type: "line",
            step: "end",
            data: steps.map(({ to }) => to),
            symbol: "none",
            silent: true,
            z: 1,
            lineStyle: { color: style.muted, width: 0.75 },
          },
        ];
      },
      describe({ dataIndex }) {
        const step = steps[dataIndex];
        const running = { name: words.runningTotal, value: withUnit(exactNumber(step?.to ?? 0), series.unit) };
        const row = valueRow(scene, series, dataIndex, colors[dataIndex]);
        return { head: categories[dataIndex] ?? "", rows: step?.isTotal ? [row] : [row, running] };
      },
    });
  },
};
