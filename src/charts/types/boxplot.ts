import type { ChartType } from "../chart-type.ts";
import { extentOf, seriesAt, unitsOf, valuesOf } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import { colorAt, mix } from "../parts/color.ts";
import { drawColumns } from "../parts/columns.ts";
import { DENSE } from "../parts/marks.ts";
import { smallSamples } from "../rules/cautions.ts";
import { quantile, sorted, summarise } from "../statistics.ts";
import { WORDS } from "../words.ts";

export const boxplotChart: ChartType = {
  takes: "samples",
  axisRoles: "samples",
  cautions: [smallSamples(5)],
  draw(scene) {
    const { data, style, language } = scene;
    const words = WORDS[language];
    const samples = valuesOf(data.series).map(sorted);
    const summaries = samples.map((sample) => (sample.length > 0 ? summarise(sample) : undefined));
    const [unit] = unitsOf(data.series);
    const color = colorAt(style, 0);
    return drawColumns(scene, {
      categories: data.series.map(({ name }) => name),
      measures: [{ extent: extentOf(valuesOf(data.series)), fromZero: false, name: data.yAxisNames?.[0], unit }],
      shapes: "some bars",
      marks: () => [
        {
          type: "boxplot",
          data: summaries.map((summary) => summary?.box ?? ["-", "-", "-", "-", "-"]),
          boxWidth: [2, 64],
          itemStyle: { color: mix(style.background, color, 0.2), borderColor: color, borderWidth: 1.5 },
        },
        {
          type: "scatter",
          data: summaries.flatMap((summary, index) => summary?.outliers.map((value) => [index, value]) ?? []),
          color,
          symbolSize: 6,
          large: true,
          largeThreshold: DENSE,
          tooltip: { show: false },
        },
      ],
      describe({ dataIndex }) {
        const sample = samples[dataIndex] ?? new Float64Array();
        const figures = (sample.length > 0 ? words.box : []).map((name, index) => ({
          name,
          value: withUnit(exactNumber(quantile(sample, 1 - index / 4)), unit),
        }));
        const count = { name: words.count, value: exactNumber(sample.length) };
        return { head: seriesAt(data, dataIndex).name, rows: [...figures, count] };
      },
    });
  },
};
