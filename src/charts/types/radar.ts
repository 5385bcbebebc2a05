import type { Caution, ChartType, Rule } from "../chart-type.ts";
import { categoriesOf, extentOf, lengthOf, magnitudeOf, unitsOf, valuesOf } from "../dataset.ts";
import { centerOf, isNarrow } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { lineMarks } from "../parts/marks.ts";
import { categoryTip } from "../parts/series-plot.ts";
import { FONT_SIZE, LINE_HEIGHT, widest, wrap } from "../parts/text.ts";
import { ticksAround } from "../parts/ticks.ts";
import { valueAxis } from "../parts/value-axis.ts";
import { manyCategories, manySeries } from "../rules/cautions.ts";
import { LIMITS } from "../rules/limits.ts";
import { atMostCategories } from "../rules/value-rules.ts";

const MAX_DOTS = 600;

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
  rules: [threeSpokes, atMostCategories(LIMITS.spokes)],
  legend: "bars",
  height: ({ box }) => Math.min(480, box.width),
  cautions: [manySeries(5), manyCategories(16, "spokes are hard to read", "Use heatmap_chart."), unevenSpokes],
  draw(scene) {
    const { data, style } = scene;
    const categories = categoriesOf(data);
    const [low, high] = extentOf(valuesOf(data.series));
    const ticks = ticksAround([Math.min(0, low), Math.max(0, high)], isNarrow(scene.box) ? 4 : 5);
    const [unit] = unitsOf(data.series);
    const scale = valueAxis(scene, {
      extent: [low, high],
      fromZero: true,
      ticks,
      unit,
      name: data.series[0]?.axisName,
    });
    const { texts, box } = placeCaptions(scene, scene.box, { left: scale.caption });
    const formatter = (label: string): string =>
      wrap(label, Math.min(160, box.width * 0.21), categories.length > 12 ? 1 : categories.length > 6 ? 2 : 3);
    const radius = Math.min(box.width / 2 - widest(categories.map(formatter)) - 8, box.height / 2 - 3 * LINE_HEIGHT);
    return {
      texts,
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
      points: {
        count: categories.length,
        along: "angle",
        pointer: "line",
        indexOf: ({ dataIndex }) => dataIndex % categories.length,
        markOf: (dataIndex) => ({
          seriesIndex: Math.max(
            0,
            data.series.findIndex(({ values }) => values[dataIndex] !== null),
          ),
          dataIndex,
        }),
        tipAt: categoryTip(scene),
      },
      series: data.series.map((series) => {
        const { values, key } = series;
        const isFilled = !values.includes(null) && low >= 0 && data.series.length <= 5;
        return {
          ...lineMarks(scene, series),
          name: key,
          coordinateSystem: "polar",
          // The first point comes again at the end, to close the shape.
          data: [...values.keys(), 0].map((at) => [values[at] ?? "-", at]),
          symbol: "circle",
          showSymbol: values.length * data.series.length <= MAX_DOTS,
          clip: false,
          ...(isFilled && { areaStyle: { opacity: 0.1 } }),
        };
      }),
    };
  },
};
