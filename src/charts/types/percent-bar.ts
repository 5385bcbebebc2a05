import type { ChartType } from "../chart-type.ts";
import { categoriesOf } from "../dataset.ts";
import { percentOf } from "../format.ts";
import { colorAt, inkOn } from "../parts/color.ts";
import { heightAsRows } from "../parts/columns.ts";
import { barMarks, markLabel } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { totalAt } from "../parts/stack.ts";
import { crowdedLabels, gapsLeftOut, manySeries } from "../rules/cautions.ts";
import { noNegatives, notAllZero } from "../rules/value-rules.ts";
import { WORDS } from "../words.ts";

export const percentBarChart: ChartType = {
  takes: "table",
  axisRoles: "shares",
  rules: [noNegatives, notAllZero],
  cautions: [
    manySeries(8),
    gapsLeftOut,
    crowdedLabels,
    ({ series }) => (series.length > 1 ? [] : ["With one series every bar is 100%. Use pie_chart or bar_chart."]),
  ],
  height: heightAsRows,
  draw(scene) {
    const { data, style, language } = scene;
    const totals = categoriesOf(data).map((_, index) => totalAt(data.series, index));
    const ticks = { min: 0, max: 100, interval: 25 };
    return drawSeries(scene, {
      shape: () => "bar",
      measure: { extent: [0, 100], ticks, unit: "%", name: data.yAxisNames?.[0] || WORDS[language].share },
      marks: ({ size, down }) =>
        data.series.map(({ values }, index) => {
          const shares = values.map((value, at) => (value === null || !totals[at] ? null : (value / totals[at]) * 100));
          const labels =
            size > (down ? 20 : 44)
              ? shares.map((share) => (share && share >= (down ? 16 : 7) ? `${Math.round(share)}%` : ""))
              : undefined;
          return {
            ...barMarks(scene, shares, index),
            stack: "total",
            sampling: "none",
            label: { ...markLabel(scene, labels), color: inkOn(colorAt(style, index)) },
          };
        }),
      annotate: (rows, shown, at) =>
        rows.map((row, index) => {
          const value = shown[index]?.values[at] ?? null;
          return value === null ? row : { ...row, value: `${row.value} (${percentOf(value, totals[at] ?? 0)})` };
        }),
    });
  },
};
