import type { ChartType, Scene } from "../chart-type.ts";
import { type Extent, extentOf, seriesAt, unitsOf, valuesOf } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import { colorAt, mix } from "../parts/color.ts";
import { columnsHeight, drawColumns } from "../parts/columns.ts";
import { DENSE } from "../parts/marks.ts";
import { smallSamples } from "../rules/cautions.ts";
import { isSequence } from "../sequence.ts";
import { quantile, sorted, summarise } from "../statistics.ts";
import { WORDS } from "../words.ts";

/** Outliers nearer to each other than one part in this many of the axis would be drawn on the same spot. */
const OUTLIER_RESOLUTION = 150;

const namesOf = ({ data }: Scene): string[] => data.series.map(({ name }) => name);

/** The axis lists the samples, so it is their names that may be a sequence. */
function bySample(scene: Scene): Scene {
  return { ...scene, isSequence: isSequence({ categories: namesOf(scene) }) };
}

function distinctSpots(outliers: number[], [low, high]: Extent): number[] {
  const spotOf = (value: number): number => Math.round(((value - low) / (high - low)) * OUTLIER_RESOLUTION);
  return [...new Map(outliers.map((value) => [spotOf(value), value])).values()];
}

export const boxplotChart: ChartType = {
  takes: "samples",
  axisRoles: "samples",
  cautions: [smallSamples(5)],
  height: (scene, usual) => columnsHeight(bySample(scene), usual, namesOf(scene)),
  draw(scene) {
    const { data, style, language } = scene;
    const words = WORDS[language];
    const samples = valuesOf(data.series).map(sorted);
    const summaries = samples.map((sample) => (sample.length > 0 ? summarise(sample) : undefined));
    const [unit] = unitsOf(data.series);
    const extent = extentOf(valuesOf(data.series));
    const color = colorAt(style, 0);
    return drawColumns(bySample(scene), {
      categories: namesOf(scene),
      measures: [{ extent, fromZero: false, name: data.series[0]?.axisName, unit }],
      canTurn: true,
      gaps: summaries.flatMap((summary, index) => (summary ? [] : index)),
      marks: ({ down }) => [
        {
          type: "boxplot",
          layout: down ? "vertical" : "horizontal",
          data: summaries.map((summary) => summary?.box ?? ["-", "-", "-", "-", "-"]),
          boxWidth: [2, 64],
          itemStyle: { color: mix(style.background, color, 0.2), borderColor: color, borderWidth: 1.5 },
        },
        {
          type: "scatter",
          data: summaries.flatMap((summary, index) =>
            distinctSpots(summary?.outliers ?? [], extent).map((value) => (down ? [value, index] : [index, value])),
          ),
          color,
          symbolSize: 6,
          large: true,
          largeThreshold: DENSE,
          silent: true,
          tooltip: { show: false },
        },
      ],
      tipAt(index) {
        const sample = samples[index] ?? new Float64Array();
        const figures = (sample.length > 0 ? words.box : []).map((name, quarter) => ({
          name,
          value: withUnit(exactNumber(quantile(sample, 1 - quarter / 4)), unit),
        }));
        const count = { name: words.count, value: exactNumber(sample.length) };
        return { head: seriesAt(data, index).name, rows: [...figures, count] };
      },
    });
  },
};
