import type { LineSeriesOption } from "echarts";
import type { ChartType, DrawnSeries, Scene } from "../chart-type.ts";
import { lengthOf } from "../dataset.ts";
import { isNarrow } from "../parts/box.ts";
import { mix } from "../parts/color.ts";
import { dotMarks, lineMarks } from "../parts/marks.ts";
import { barsHeight, drawSeries, linesHeight } from "../parts/series-plot.ts";
import { FONT_SIZE, LINE_HEIGHT, textWidth, widest } from "../parts/text.ts";
import { lineAcrossNames, SIDE_BY_SIDE } from "../rules/cautions.ts";

/** Companies and the columns of a table have no order, so no line joins them. */
const isDotsOnly = ({ data }: Scene): boolean => data.categoryKind === "names";

/** A few lines that all reach the right edge are named there. */
function isNamedAtEnds(scene: Scene): boolean {
  const { data, box, view } = scene;
  const { series } = data;
  const isFew = series.length > 1 && series.length <= 5;
  const hasRoom =
    !isNarrow(box) && !scene.isPanel && series.every(({ name, side }) => side === 0 && textWidth(name) < box.width / 5);
  const reachEdge = !view.zoom?.x && series.every(({ values }) => values.at(-1) !== null);
  return isFew && hasRoom && reachEdge && !isDotsOnly(scene);
}

function nameAtEnd({ style }: Scene, { name, color }: DrawnSeries): LineSeriesOption {
  return {
    endLabel: {
      show: true,
      formatter: () => name,
      // Text needs more contrast than the line that it names.
      color: mix(color, style.text, 0.3),
      fontSize: FONT_SIZE,
      lineHeight: LINE_HEIGHT,
      fontFamily: style.font,
    },
    labelLayout: { moveOverlap: "shiftY" },
  };
}

export const lineChart: ChartType = {
  takes: "table",
  twoAxes: true,
  legend: "lines",
  isSelfLabelled: isNamedAtEnds,
  cautions: [...SIDE_BY_SIDE, lineAcrossNames],
  height: (scene, usual) => (isDotsOnly(scene) ? barsHeight : linesHeight)(scene, usual),
  draw(scene) {
    const { data, box } = scene;
    const isNamed = isNamedAtEnds(scene);
    // The last point stands in the middle of its category, which leaves the names some room of their own.
    const spare = (box.width * 0.3) / lengthOf(data);
    return drawSeries(scene, {
      canTurn: isDotsOnly(scene),
      margin: isNamed ? Math.max(0, widest(data.series.map(({ name }) => name)) + 10 - spare) : 0,
      marks: () =>
        data.series.map((series) => ({
          ...(isDotsOnly(scene) ? dotMarks : lineMarks)(scene, series),
          ...(isNamed && nameAtEnd(scene, series)),
        })),
    });
  },
};
