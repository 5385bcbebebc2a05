import { sidesOf } from "../axis-sides.ts";
import type { ChartType, Scene } from "../chart-type.ts";
import { lengthOf } from "../dataset.ts";
import { isNarrow } from "../parts/box.ts";
import { colorAt, mix } from "../parts/color.ts";
import { lineMarks } from "../parts/marks.ts";
import { drawSeries } from "../parts/series-plot.ts";
import { FONT_SIZE, LINE_HEIGHT, textWidth, widest } from "../parts/text.ts";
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
    const { data, style, view, box } = scene;
    const named = isNamedAtEnds(scene);
    // The last point stands in the middle of its category, which leaves the names some room of their own.
    const spare = (box.width * 0.35) / lengthOf(data);
    return drawSeries(scene, {
      shape: () => "line",
      margin: named ? Math.max(0, widest(data.series.map(({ name }) => name)) + 10 - spare) : 0,
      // On a page the legend stays, as the switch for each line.
      withoutLegend: named && view.still,
      marks: () =>
        data.series.map(({ name, values }, index) => ({
          ...lineMarks(scene, values, index),
          ...(named && {
            endLabel: {
              show: true,
              formatter: () => name,
              // Text needs more contrast than the line that it names.
              color: mix(colorAt(style, index), style.text, 0.3),
              fontSize: FONT_SIZE,
              lineHeight: LINE_HEIGHT,
              fontFamily: style.font,
            },
            labelLayout: { moveOverlap: "shiftY" },
          }),
        })),
    });
  },
};
