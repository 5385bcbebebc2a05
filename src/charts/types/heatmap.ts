import type { ChartType, Points, Scene } from "../chart-type.ts";
import { categoriesOf, type Extent, extentOf, magnitudeOf, seriesAt, unitsOf, valuesOf } from "../dataset.ts";
import { axisCaption, shortNumbers } from "../format.ts";
import { inset } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { categoriesAcross, categoriesDown } from "../parts/category-axis.ts";
import { colorAt, inkOn, mix } from "../parts/color.ts";
import { markLabel, valueLabels } from "../parts/marks.ts";
import { gapMarks } from "../parts/plot.ts";
import { rowsHeight } from "../parts/rows.ts";
import { FONT_SIZE, LINE_HEIGHT, widest } from "../parts/text.ts";
import { valueRow } from "../parts/tooltip.ts";
import { categoryZoom, countInView, sliderRoom } from "../parts/zoom.ts";

type HeatCell = [column: number, row: number, value: number];

const KEY_HEIGHT = 20;
/** In a smaller cell, neither a border nor a cross can be seen. */
const MIN_MARKED_SIZE = 10;

const namesOf = ({ data }: Scene): string[] => data.series.map(({ name }) => name);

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

/** The cells that have a value, row by row, and then the gaps. */
function pointsOf(scene: Scene, cells: HeatCell[], gaps: HeatCell[], colorOf: (value: number) => string): Points {
  const categories = categoriesOf(scene.data);
  const cellAt = (index: number): HeatCell => cells[index] ?? gaps[index - cells.length] ?? [0, 0, 0];
  return {
    count: cells.length + gaps.length,
    indexOf: ({ seriesIndex, dataIndex }) => seriesIndex * cells.length + dataIndex,
    markOf: (index) =>
      index < cells.length ? { seriesIndex: 0, dataIndex: index } : { seriesIndex: 1, dataIndex: index - cells.length },
    positionOf: (index) => ({ x: (cellAt(index)[0] / Math.max(1, categories.length - 1)) * 100 }),
    tipAt(index) {
      const [column, row, value] = cellAt(index);
      const color = index < cells.length ? colorOf(value) : undefined;
      return { head: categories[column] ?? "", rows: [valueRow(scene, seriesAt(scene.data, row), column, color)] };
    },
  };
}

export const heatmapChart: ChartType = {
  takes: "table",
  axisRoles: "cells",
  height(scene, usual) {
    const { depth } = categoriesAcross(
      { ...scene, view: { ...scene.view, zoom: {} } },
      categoriesOf(scene.data),
      scene.box.width * 0.55,
    );
    return Math.max(scene.isPanel ? 0 : usual * 0.7, rowsHeight(scene, namesOf(scene)) + KEY_HEIGHT + depth + 30);
  },
  draw(scene) {
    const { data, style, language } = scene;
    const categories = categoriesOf(data);
    const names = namesOf(scene);
    const [unit] = unitsOf(data.series);
    const { range, stops, colorOf } = scaleOf(scene);
    const captions = { left: scene.isPanel ? "" : axisCaption(data.yAxisNames?.[0], unit), below: data.xAxisName };
    const { texts, box } = placeCaptions(scene, inset(scene.box, { top: KEY_HEIGHT }), captions);
    // The labels of the rows are at their widest on one line, whatever height the labels beneath leave them.
    const across = categoriesAcross(scene, categories, box.width - categoriesDown(scene, names, LINE_HEIGHT).depth);
    const slider = sliderRoom(scene, categories.length);
    const down = categoriesDown(scene, names, (box.height - across.depth - slider) / names.length);
    const grid = inset(box, { left: down.depth, bottom: across.depth + slider });
    const [width, height] = [grid.width / countInView(scene, "x", categories.length), grid.height / names.length];

    const labels = width > 20 && height >= LINE_HEIGHT ? data.series.map((series) => valueLabels(scene, series)) : [];
    const isLabelled = labels.length > 0 && widest(labels.flat()) + 4 <= width;
    const isRoomy = Math.min(width, height) > MIN_MARKED_SIZE;
    const cells: HeatCell[] = [];
    const gaps: HeatCell[] = [];
    for (const [row, { values }] of data.series.entries()) {
      for (const [column, value] of values.entries()) (value === null ? gaps : cells).push([column, row, value ?? 0]);
    }
    const cellLabels = isLabelled ? cells.map(([column, row]) => labels[row]?.[column] ?? "") : undefined;
    return {
      texts,
      grid,
      xAxis: { ...across.option, axisLine: { show: false } },
      yAxis: { ...down.option, axisLine: { show: false } },
      visualMap: {
        min: range[0],
        max: range[1],
        inRange: { color: stops },
        text: range.toReversed().map(shortNumbers(language, unit)),
        textStyle: { color: style.muted, fontSize: FONT_SIZE },
        orient: "horizontal",
        left: scene.box.left,
        top: scene.box.top,
        padding: 0,
        itemWidth: 10,
        itemHeight: 120,
        hoverLink: false,
      },
      series: [
        {
          type: "heatmap",
          data: isLabelled ? cells.map((value) => ({ value, label: { color: inkOn(colorOf(value[2])) } })) : cells,
          label: markLabel(scene, cellLabels),
          itemStyle: { borderColor: style.background, borderWidth: isRoomy ? 1.5 : 0 },
        },
        { ...gapMarks(scene), data: isRoomy ? gaps : [] },
      ],
      zoom: categoryZoom("x", grid, box, slider > 0),
      points: pointsOf(scene, cells, gaps, colorOf),
    };
  },
};
