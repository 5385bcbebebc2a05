import type { Caution, ChartType, Rule } from "../chart-type.ts";
import { categoriesOf, extentOf, lengthOf, magnitudeOf, unitsOf, valuesOf } from "../dataset.ts";
import { centerOf, isNarrow } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { keysOf } from "../parts/keys.ts";
import { placeLegend } from "../parts/legend.ts";
import { lineMarks } from "../parts/marks.ts";
import { categoryTip } from "../parts/series-plot.ts";
import { FONT_SIZE, LINE_HEIGHT, widest, wrap } from "../parts/text.ts";
import { ticksAround } from "../parts/ticks.ts";
import { tooltip } from "../parts/tooltip.ts";
import { valueAxis } from "../parts/value-axis.ts";
import { manyCategories, manySeries } from "../rules/cautions.ts";
import { atMostCategories } from "../rules/value-rules.ts";

const threeSpokes: Rule = (data) =>
  lengthOf(data) >= 3
    ? []
    : [
        {
          error: `A radar_chart needs at least 3 'categories', but there are ${lengthOf(data)}.`,
          suggestion: "Add categories, or use createBarChart (bar_chart).",
        },
      ];

const unevenSpokes: Caution = (data) => {
  const sizes = categoriesOf(data).map((_, at) =>
    magnitudeOf(extentOf([data.series.map(({ values }) => values[at] ?? null)])),
  );
  const [smallest, largest] = extentOf([sizes.filter(Boolean)]);
  return smallest * 20 < largest
    ? ["All spokes share one scale, so the small ones vanish. Send scores on a common scale, or use bar_chart."]
    : [];
};

/** Lines on a polar grid, because ECharts' own radar draws a missing value at the centre, as if it were zero. */
export const radarChart: ChartType = {
  takes: "table",
  rules: [threeSpokes, atMostCategories(360)],
  cautions: [manySeries(5), manyCategories(16, "spokes are hard to read", "Use heatmap_chart."), unevenSpokes],
  draw(scene) {
    const { data, style } = scene;
    const categories = categoriesOf(data);
    const names = data.series.map(({ name }) => name);
    const keys = keysOf(names);
    const describe = categoryTip(scene);
    const legend = placeLegend(scene, names);
    const [low, high] = extentOf(valuesOf(data.series));
    const ticks = ticksAround([Math.min(0, low), Math.max(0, high)], isNarrow(scene.box) ? 4 : 5);
    const [unit] = unitsOf(data.series);
    const scale = valueAxis(scene, { extent: [low, high], fromZero: true, ticks, unit, name: data.yAxisNames?.[0] });
    const { texts, box } = placeCaptions(scene, legend.box, { left: scale.caption });
    const formatter = (label: string): string =>
      wrap(label, Math.min(160, box.width * 0.21), categories.length > 12 ? 1 : categories.length > 6 ? 2 : 3);
    const radius = Math.min(box.width / 2 - widest(categories.map(formatter)) - 8, box.height / 2 - 3 * LINE_HEIGHT);
    return {
      title: [...legend.texts, ...texts],
      legend: legend.legend,
      polar: { center: centerOf(box), radius: Math.max(20, radius) },
      angleAxis: {
        type: "category",
        data: categories,
        // Bands around the whole circle, with a spoke through the middle of each: without them the last side is clipped.
        startAngle: 90 + 180 / categories.length,
        axisLine: { show: false },
        axisTick: { show: false, alignWithLabel: true },
        splitLine: { show: true, lineStyle: { color: style.grid } },
        axisLabel: {
          color: style.text,
          fontSize: FONT_SIZE,
          lineHeight: LINE_HEIGHT,
          formatter,
          interval: Math.floor((categories.length * 6) / Math.max(20, radius)),
        },
      },
      radiusAxis: {
        ...scale.option,
        axisLabel: { ...scale.option.axisLabel, showMaxLabel: false, margin: 4 },
      },
      tooltip: {
        ...tooltip(scene, "axis", (first, all) =>
          describe({ ...first, dataIndex: first.dataIndex % categories.length }, all),
        ),
        axisPointer: { axis: "angle", lineStyle: { color: style.muted } },
      },
      series: data.series.map(({ values }, index) => ({
        ...lineMarks(scene, values, index),
        name: keys[index],
        coordinateSystem: "polar",
        // The first point comes again at the end, to close the shape.
        data: [...values.keys(), 0].map((at) => [values[at] ?? "-", at]),
        symbol: "circle",
        showSymbol: true,
        clip: false,
        ...(!values.includes(null) && low >= 0 && names.length <= 5 && { areaStyle: { opacity: 0.1 } }),
      })),
    };
  },
};
