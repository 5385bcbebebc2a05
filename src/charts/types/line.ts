import { sidesOf } from "../axis-sides.ts";
import type { ChartType, Scene } from "../chart-type.ts";
import { isNarrow } from "../parts/box.ts";
import { lineMarks } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { FONT_SIZE, textWidth, widest } from "../parts/text.ts";
import { SIDE_BY_SIDE } from "../rules/cautions.ts";

/** A few lines that all reach the right edge are named there. */
function isNamedAtEnds({ data, box }: Scene): boolean {
  const { series } = data;
  return (
    series.length > 1 &&
    series.length <= 5 &&
    !isNarrow(box) &&
    !sidesOf(data).includes(1) &&
    series.every(({ name, values }) => values.at(-1) !== null && textWidth(name) < box.width / 5)
  );
}

export const lineChart: ChartType = {
  takes: "table",
  twoAxes: true,
  cautions: SIDE_BY_SIDE,
  draw(scene) {
    const { data, style, view } = scene;
    const named = isNamedAtEnds(scene);
    return drawSeries(scene, {
      shape: () => "line",
      margin: named ? widest(data.series.map(({ name }) => name)) + 10 : 0,
      // On a page the legend stays, as the switch for each line.
      withoutLegend: named && view.still,
      marks: () =>
        data.series.map(({ name, values }, index) => ({
          ...lineMarks(scene, values, index),
          ...(named && {
            endLabel: {
              show: true,
              formatter: () => name,
              color: "inherit",
              fontSize: FONT_SIZE,
              fontFamily: style.font,
            },
            labelLayout: { moveOverlap: "shiftY" },
          }),
        })),
    });
  },
};
