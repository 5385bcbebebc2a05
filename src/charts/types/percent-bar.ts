import type { Caution, ChartType, Scene } from "../chart-type.ts";
import { categoriesOf } from "../dataset.ts";
import { percentOf } from "../format.ts";
import { inkOn } from "../parts/color.ts";
import { barMarks, markLabel } from "../parts/marks.ts";
import { barsHeight, drawSeries } from "../parts/series-plot.ts";
import { fitsPart, totalAt } from "../parts/stack.ts";
import { STACKED } from "../rules/cautions.ts";
import { noNegatives, notAllZero } from "../rules/value-rules.ts";
import { axisUnit } from "../unit.ts";
import { WORDS } from "../words.ts";

const loneSeries: Caution = ({ series }) =>
  series.length > 1 ? [] : ["With one series every bar is 100%. Use pie_chart or bar_chart."];

/** An axis name such as "USD million" describes the values, which the tooltip gives, and not the shares on the axis. */
function shareAxisName({ data, language }: Scene): string {
  const [name] = data.yAxisNames ?? [];
  const describesValues = (axisUnit(name)?.unit.text ?? "%") !== "%";
  return name && !describesValues ? name : WORDS[language].share;
}

export const percentBarChart: ChartType = {
  takes: "table",
  axisRoles: "shares",
  addsUp: true,
  legend: "bars",
  rules: [noNegatives, notAllZero],
  cautions: [...STACKED, loneSeries],
  height: barsHeight,
  draw(scene) {
    const { series } = scene.data;
    const totals = categoriesOf(scene.data).map((_, index) => totalAt(series, index));
    return drawSeries(scene, {
      canTurn: true,
      measure: { extent: [0, 100], ticks: { min: 0, max: 100, interval: 25 }, unit: "%", name: shareAxisName(scene) },
      marks: (slot) =>
        series.map(({ values, color }) => {
          const shares = values.map((value, at) => (value === null || !totals[at] ? null : (value / totals[at]) * 100));
          const labelOf = (share: number | null): string =>
            share && fitsPart("100%", share / 100, slot) ? `${Math.round(share)}%` : "";
          return {
            ...barMarks(scene, { values: shares, color }, slot),
            stack: "total",
            sampling: "none",
            label: {
              ...markLabel(scene, fitsPart("100%", 1, slot) ? shares.map(labelOf) : undefined),
              color: inkOn(color),
            },
          };
        }),
      annotate: (rows, at) =>
        rows.map((row, index) => {
          const value = series[index]?.values[at] ?? null;
          return value === null || !totals[at]
            ? row
            : { ...row, value: `${row.value} (${percentOf(value, totals[at])})` };
        }),
    });
  },
};
