import type { ChartType } from "../chart-type.ts";
import { extentOf, present, unitsOf, valuesOf } from "../dataset.ts";
import { exactNumber, tidy, withUnit } from "../format.ts";
import { inset } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { barMarks } from "../parts/marks.ts";
import { LINE_HEIGHT } from "../parts/text.ts";
import { valueAxis } from "../parts/value-axis.ts";
import { smallSamples } from "../rules/cautions.ts";
import { binIndex, binsOf, sorted } from "../statistics.ts";
import { WORDS } from "../words.ts";

export const histogramChart: ChartType = {
  takes: "samples",
  axisRoles: "bins",
  legend: "bars",
  cautions: [
    smallSamples(10),
    ({ series }) => (series.length > 3 ? [`${series.length} samples crowd a histogram. Use boxplot_chart.`] : []),
  ],
  draw(scene) {
    const { data, style, language } = scene;
    const { count, ...edges } = binsOf(sorted(valuesOf(data.series).flat()), data.series.length > 1 ? 24 : 60);
    const counts = data.series.map(({ values }) => {
      const tally = new Array<number>(count).fill(0);
      for (const bin of present(values).map((value) => binIndex(value, edges))) tally[bin] = (tally[bin] ?? 0) + 1;
      return tally;
    });
    const [unit] = unitsOf(data.series);
    const edgeAt = (bin: number): string =>
      exactNumber(tidy((Math.round(edges.min / edges.interval) + bin) * edges.interval));
    const across = valueAxis(scene, {
      extent: [edges.min, edges.max],
      fromZero: false,
      name: data.xAxisName,
      unit,
      ticks: edges,
    });
    const up = valueAxis(scene, {
      extent: extentOf(counts),
      fromZero: true,
      name: data.yAxisNames?.[0] || WORDS[language].count,
    });
    const { texts, box } = placeCaptions(scene, scene.box, { left: up.caption, below: across.caption });
    const plot = inset(box, { left: up.labelWidth + 8, right: across.labelWidth / 2, bottom: LINE_HEIGHT + 8 });
    const binsPerLabel = Math.ceil((across.labelWidth + 14) / (plot.width / count));
    return {
      texts,
      grid: plot,
      // The bars stand on a hidden axis of bins, and a second axis labels the edges between them.
      xAxis: [
        { type: "category", data: Array.from({ length: count }, (_, bin) => bin), show: false },
        {
          ...across.option,
          position: "bottom",
          interval: tidy(edges.interval * binsPerLabel),
          axisLabel: { ...across.option.axisLabel, showMaxLabel: count % binsPerLabel === 0 },
          axisLine: { show: true, lineStyle: { color: style.muted } },
          axisTick: { show: true },
          axisPointer: { show: false },
          splitLine: { show: false },
        },
      ],
      yAxis: { ...up.option, minInterval: 1 },
      points: {
        count,
        along: "x",
        pointer: "shadow",
        tipAt: (bin) => ({
          head: withUnit(`${edgeAt(bin)} ≤ x < ${edgeAt(bin + 1)}`, unit),
          rows: data.series.map(({ name, color }, index) => ({
            name: name === WORDS[language].value ? WORDS[language].count : name,
            value: exactNumber(counts[index]?.[bin] ?? 0),
            color,
          })),
        }),
      },
      series: data.series.map(({ key, color }, index) => ({
        ...barMarks(
          scene,
          { values: counts[index] ?? [], color },
          { size: plot.width / count, length: plot.height, count, down: false },
        ),
        name: key,
        barGap: 0,
        barMaxWidth: undefined,
        barCategoryGap: data.series.length > 1 ? "14%" : "4%",
      })),
    };
  },
};
