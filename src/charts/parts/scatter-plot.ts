/** The plot of the scatter and bubble charts. A point that lacks any of its values is left out. */
import type { ScatterSeriesOption } from "echarts";
import type { Box, ChartType, Drawing, Scene } from "../chart-type.ts";
import { type Extent, extentOf, seriesAt } from "../dataset.ts";
import type { Series, ZoomAxis } from "../model.ts";
import { MAX_NAMED } from "../sequence.ts";
import { centerOf, inset, isNarrow } from "./box.ts";
import { placeCaptions } from "./captions.ts";
import { colorAt, mix } from "./color.ts";
import { DENSE, haloLabel } from "./marks.ts";
import { placeLabels } from "./place-labels.ts";
import { LINE_HEIGHT, lineCount, widest, wrap } from "./text.ts";
import { ticksAround } from "./ticks.ts";
import { valueRow } from "./tooltip.ts";
import { valueAxis } from "./value-axis.ts";

/** Up to this many points in view are all named. Of more, only those with room beside them are. */
const MAX_ALL_NAMED = 50;
/** Names and their lines need about this many times the area of their text. */
const ROOM_PER_NAME = 4;

interface Marks {
  diameterOf(point: number[]): number;
  itemStyle: ScatterSeriesOption["itemStyle"];
  /** What the size of a mark stands for. */
  sizeKey?: string;
}

function namesOf({ data, box }: Scene): string[] {
  if (data.categories.length > MAX_NAMED) return [];
  return data.categories.map((label) => wrap(label, Math.min(170, box.width * 0.36), 3));
}

export const scatterHeight: ChartType["height"] = (scene, usual) => {
  const names = namesOf(scene).slice(0, MAX_ALL_NAMED);
  const area = names.reduce((total, name) => total + widest([name]) * lineCount(name) * LINE_HEIGHT, 0);
  return Math.max(usual, (area * ROOM_PER_NAME) / (scene.box.width - 50) + 80);
};

/** An axis with fixed ends, so that the place of every mark is known before it is drawn. */
function axisOf(scene: Scene, axis: ZoomAxis, series: Series, [low, high]: Extent, margin: number) {
  const steps = axis === "y" ? 5 : isNarrow(scene.box) ? 4 : 6;
  // Keeps marks off the edges, without giving an axis of positive values a negative end.
  const gap = (high - low || Math.abs(high) || 1) * margin;
  const ticks = ticksAround([low >= 0 ? Math.max(0, low - gap) : low - gap, high + gap], steps + 1, [1, 2, 5]);
  const name = (axis === "x" ? scene.data.xAxisName : scene.data.yAxisNames?.[0]) || series.name;
  const built = valueAxis(scene, { extent: [low, high], fromZero: false, name, unit: series.unit, ticks });
  const zoom = scene.view.zoom?.[axis];
  const { start = 0, end = 100 } = zoom ?? {};
  const percentOf = (value: number): number => ((value - ticks.min) / (ticks.max - ticks.min)) * 100;
  return {
    ...built,
    option: {
      ...built.option,
      // ECharts chooses the steps, so that they follow a zoom. The ends of a zoomed axis are no round numbers.
      interval: undefined,
      splitNumber: Math.round((ticks.max - ticks.min) / ticks.interval),
      axisLabel: { ...built.option.axisLabel, ...(zoom && { showMinLabel: false, showMaxLabel: false }) },
    },
    percentOf,
    /** From 0 to 1 for a value that is in view. */
    shareOf: (value: number): number => (percentOf(value) - start) / (end - start),
  };
}

/** What each point's own options must be for its name to stand where it was placed. */
function nameOptions({ style }: Scene, names: string[], marks: (Box | undefined)[], bounds: Box): Map<number, object> {
  const inView = marks.flatMap((mark, index) => (mark ? { index, mark, text: names[index] ?? "" } : []));
  const placed = placeLabels(inView, { bounds, prefers: "above", mayDetach: inView.length <= MAX_ALL_NAMED });
  const options = new Map<number, object>();
  let detached = 0;
  for (const [at, { index, mark }] of inView.entries()) {
    const label = placed[at];
    if (!label) continue;
    const [[markX, markY], [labelX, labelY]] = [centerOf(mark), centerOf(label.box)];
    const offset = [labelX - markX, labelY - markY];
    if (!label.isDetached) {
      options.set(index, { label: { show: true, offset } });
      continue;
    }
    // Lines into a crowd are hard to follow, so each such name also shares a colour with its mark.
    const color = colorAt(style, ++detached);
    options.set(index, {
      label: { show: true, offset, color: mix(color, style.text, 0.3) },
      labelLine: { show: true, lineStyle: { color } },
      itemStyle: { color: `${color}a0`, borderColor: color },
    });
  }
  return options;
}

export function drawScatter(scene: Scene, { diameterOf, itemStyle, sizeKey }: Marks): Drawing {
  const { data, style } = scene;
  const points = seriesAt(data, 0).values.map((_, index) => {
    const point = data.series.map(({ values }) => values[index] ?? null);
    return point.includes(null) ? undefined : (point as [number, number, ...number[]]);
  });
  const extentAt = (row: number): Extent => extentOf([points.map((point) => point?.[row] ?? null)]);
  const margin = sizeKey ? 0.12 : 0.04;
  const across = axisOf(scene, "x", seriesAt(data, 0), extentAt(0), margin);
  const up = axisOf(scene, "y", seriesAt(data, 1), extentAt(1), margin);
  const { texts, box } = placeCaptions(scene, scene.box, { left: up.caption, right: sizeKey, below: across.caption });
  // A large bubble near the left edge reaches past it, so the labels of that axis keep their distance.
  const reachOf = (point: number[]): number =>
    diameterOf(point) / 2 - (across.percentOf(point[0] ?? 0) / 100) * box.width * 0.8;
  const overhang = points.reduce((most, point) => Math.max(most, point ? reachOf(point) : 0), 0);
  const grid = inset(box, {
    left: up.labelWidth + 8 + overhang,
    right: across.labelWidth / 2,
    bottom: LINE_HEIGHT + 8,
  });

  const markOf = (point: [number, number, ...number[]] | undefined): Box | undefined => {
    if (!point) return undefined;
    const [x, y, size] = [across.shareOf(point[0]), up.shareOf(point[1]), diameterOf(point)];
    if (Math.min(x, y) < 0 || Math.max(x, y) > 1) return undefined;
    const [left, top] = [grid.left + x * grid.width - size / 2, grid.top + (1 - y) * grid.height - size / 2];
    return { left, top, width: size, height: size };
  };
  const names = namesOf(scene);
  const named = nameOptions(
    scene,
    names,
    names.length > 0 ? points.map(markOf) : [],
    inset(grid, { left: 2, bottom: 2 }),
  );
  const isLarge = !sizeKey && points.length > DENSE;
  return {
    texts,
    grid,
    xAxis: across.option,
    yAxis: { ...up.option, axisLabel: { ...up.option.axisLabel, margin: 8 + overhang } },
    series: [
      {
        type: "scatter",
        data: points.map((value = ["-", "-", 0] as never, index) =>
          named.has(index) ? { value, ...named.get(index) } : value,
        ),
        color: colorAt(style, 0),
        large: isLarge,
        symbolSize: isLarge ? diameterOf([]) : diameterOf,
        itemStyle,
        label: { ...haloLabel(scene, names), show: false, position: "inside", opacity: 1 },
        labelLine: { lineStyle: { width: 1, opacity: 1 } },
      },
    ],
    zoom: { axes: ["x", "y"] },
    points: {
      count: points.length,
      tipAt: (index) => ({
        head: data.categories[index] ?? "",
        rows: data.series.map((each) => valueRow(scene, each, index)),
      }),
      positionOf(index) {
        const point = points[index];
        return point ? { x: across.percentOf(point[0]), y: up.percentOf(point[1]) } : {};
      },
    },
  };
}
