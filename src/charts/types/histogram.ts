import type { ChartType } from "../chart-type.ts";
import { extentOf, present, unitsOf, valuesOf } from "../dataset.ts";
import { exactNumber, tidy, withUnit } from "../format.ts";
import { inset } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { colorAt } from "../parts/color.ts";
import { keysOf } from "../parts/keys.ts";
import { placeLegend } from "../parts/legend.ts";
import { barMarks } from "../parts/marks.ts";
import { LINE_HEIGHT } from "../parts/text.ts";
import { shadowPointer, tooltip } from "../parts/tooltip.ts";
import { valueAxis } from "../parts/value-axis.ts";
import { smallSamples } from "../rules/cautions.ts";
import { binIndex, binsOf, sorted } from "../statistics.ts";
import { WORDS } from "../words.ts";

export const histogramChart: ChartType = {
  takes: "samples",
  axisRoles: "bins",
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
    const names = data.series.map(({ name }) => name);
    const keys = keysOf(names);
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
    const legend = placeLegend(scene, names);
    const { texts, box } = placeCaptions(scene, legend.box, { left: up.caption, below: across.caption });
    const plot = inset(box, { left: up.labelWidth + 8, right: across.labelWidth / 2, bottom: LINE_HEIGHT + 8 });
    const binsPerLabel = Math.ceil((across.labelWidth + 14) / (plot.width / count));
    return {
      title: [...legend.texts, ...texts],
      legend: legend.legend,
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
      tooltip: {
        ...tooltip(scene, "axis", ({ dataIndex }, all) => ({
          head: withUnit(`${edgeAt(dataIndex)} ≤ x < ${edgeAt(dataIndex + 1)}`, unit),
          rows: all.map(({ seriesIndex }) => ({
            name: names.length > 1 ? (names[seriesIndex] ?? "") : WORDS[language].count,
            value: exactNumber(counts[seriesIndex]?.[dataIndex] ?? 0),
            color: colorAt(style, seriesIndex),
          })),
        })),
        axisPointer: shadowPointer(scene),
      },
      series: counts.map((tally, index) => ({
        ...barMarks(scene, tally, index),
        name: keys[index],
        barGap: 0,
        barCategoryGap: names.length > 1 ? "14%" : "4%",
      })),
    };
  },
};
