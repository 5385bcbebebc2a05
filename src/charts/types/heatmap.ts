import type { ChartType, Scene } from "../chart-type.ts";
import { categoriesOf, type Extent, extentOf, magnitudeOf, seriesAt, unitsOf, valuesOf } from "../dataset.ts";
import { shortNumber, withUnit } from "../format.ts";
import { inset } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { categoriesAcross, categoriesDown } from "../parts/category-axis.ts";
import { colorAt, inkOn, mix } from "../parts/color.ts";
import { markLabel, valueLabels } from "../parts/marks.ts";
import { FONT_SIZE, LINE_HEIGHT, widest } from "../parts/text.ts";
import { tooltip, valueRow } from "../parts/tooltip.ts";
import { categoryZoom, sliderRoom } from "../parts/zoom.ts";

/** One hue by strength, or two hues that meet at zero when the values have both signs. */
function scaleOf({ data, style }: Scene): { range: Extent; stops: string[]; colorOf(value: number): string } {
  const [low, high] = extentOf(valuesOf(data.series));
  const reach = magnitudeOf([low, high]) || 1;
  const diverges = low < 0 && high > 0;
  const [min, max] = diverges ? [-reach, reach] : [low, high > low ? high : low + reach];
  const [strong, opposite] = [colorAt(style, 0), colorAt(style, 1)];
  const faint = mix(style.background, diverges ? style.muted : strong, 0.12);
  const colorOf = (value: number): string =>
    diverges
      ? mix(faint, value < 0 ? opposite : strong, Math.abs(value) / reach)
      : mix(faint, strong, (value - min) / (max - min));
  return { range: [min, max], stops: diverges ? [opposite, faint, strong] : [faint, strong], colorOf };
}

export const heatmapChart: ChartType = {
  takes: "table",
  axisRoles: "cells",
  height: ({ series }) => series.length * 20 + 40,
  draw(scene) {
    const { data, style, language } = scene;
    const categories = categoriesOf(data);
    const names = data.series.map(({ name }) => name);
    const { range, stops, colorOf } = scaleOf(scene);
    const { texts, box } = placeCaptions(scene, inset(scene.box, { top: 20 }), {
      left: data.yAxisNames?.[0],
      below: data.xAxisName,
    });
    const down = categoriesDown(scene, names, box.height - 60);
    const across = categoriesAcross(scene, categories, box.width - down.depth);
    const plot = inset(box, { left: down.depth, bottom: across.depth + sliderRoom(scene, categories.length) });
    const [width, height] = [plot.width / categories.length, plot.height / names.length];
    const labels = width > 20 && height >= LINE_HEIGHT ? data.series.map((series) => valueLabels(scene, series)) : [];
    const labelled = labels.length > 0 && widest(labels.flat()) + 4 <= width;
    const cells = data.series.flatMap(({ values }, row) =>
      values.flatMap((value, column) => (value === null ? [] : [[column, row, value] as [number, number, number]])),
    );
    const cellLabels = labelled ? cells.map(([column, row]) => labels[row]?.[column] ?? "") : undefined;
    const [unit] = unitsOf(data.series);
    return {
      title: texts,
      grid: plot,
      xAxis: { ...across.option, axisLine: { show: false } },
      yAxis: { ...down.option, axisLine: { show: false } },
      dataZoom: categoryZoom(scene, categories.length, { plot, outer: box }),
      visualMap: {
        min: range[0],
        max: range[1],
        inRange: { color: stops },
        text: range.toReversed().map((end) => withUnit(shortNumber(end, language), unit)),
        textStyle: { color: style.muted, fontSize: FONT_SIZE },
        orient: "horizontal",
        left: scene.box.left,
        top: scene.box.top,
        padding: 0,
        itemWidth: 10,
        itemHeight: 120,
        hoverLink: false,
      },
      tooltip: tooltip(scene, "item", ({ dataIndex }) => {
        const [column, row, value] = cells[dataIndex] ?? [0, 0, 0];
        return { head: categories[column] ?? "", rows: [valueRow(scene, seriesAt(data, row), column, colorOf(value))] };
      }),
      series: {
        type: "heatmap",
        data: labelled ? cells.map((value) => ({ value, label: { color: inkOn(colorOf(value[2])) } })) : cells,
        label: markLabel(scene, cellLabels),
        itemStyle: { borderColor: style.background, borderWidth: Math.min(width, height) > 10 ? 1.5 : 0 },
      },
    };
  },
};
