import type { LabelLayoutOptionCallbackParams, ScatterSeriesOption } from "echarts";
import type { Drawing, Scene } from "../chart-type.ts";
import { extentOf, seriesAt } from "../dataset.ts";
import { inset, isNarrow } from "./box.ts";
import { placeCaptions } from "./captions.ts";
import { colorAt } from "./color.ts";
import { DENSE, haloLabel, MAX_LABELLED } from "./marks.ts";
import { LINE_HEIGHT, shorten } from "./text.ts";
import { tooltip, valueRow } from "./tooltip.ts";
import { valueAxis } from "./value-axis.ts";
import { GESTURE_ZOOM } from "./zoom.ts";

/** The plot of the scatter and bubble charts. A point that lacks any of its values is left out. */
export function drawPoints(scene: Scene, marks: ScatterSeriesOption, key?: string): Drawing {
  const { data, style, view } = scene;
  const [x, y] = [seriesAt(data, 0), seriesAt(data, 1)];
  const points = x.values.map((_, index) => data.series.map(({ values }) => values[index] ?? null));
  const axisOf = ({ values, name, unit }: typeof x, given: string | undefined, steps: number) => {
    const extent = extentOf([values.filter((_, index) => !points[index]?.includes(null))]);
    const axis = valueAxis(scene, { extent, fromZero: false, name: given || name, unit }, steps);
    // Keeps marks off the edges, without giving an axis of positive values a negative end.
    const gap = key ? 0.12 : 0.04;
    const nearZero = extent[0] >= 0 && extent[0] < (extent[1] - extent[0]) * gap;
    return { ...axis, option: { ...axis.option, boundaryGap: [nearZero ? 0 : gap, gap] as [number, number] } };
  };
  const across = axisOf(x, data.xAxisName, isNarrow(scene.box) ? 3 : 6);
  const up = axisOf(y, data.yAxisNames?.[0], 5);
  const { texts, box } = placeCaptions(scene, scene.box, { left: up.caption, right: key, below: across.caption });
  const plot = inset(box, { left: up.labelWidth + 8, right: across.labelWidth / 2, bottom: LINE_HEIGHT + 8 });
  const named = data.categories.length > 0 && points.length <= MAX_LABELLED;
  const labels = named ? data.categories.map((label) => shorten(label, Math.min(140, plot.width / 3))) : undefined;
  const color = colorAt(style, 0);
  return {
    title: texts,
    grid: plot,
    xAxis: across.option,
    yAxis: up.option,
    dataZoom: view.still ? [] : [{ xAxisIndex: 0 }, { yAxisIndex: 0 }].map((axis) => ({ ...GESTURE_ZOOM, ...axis })),
    tooltip: tooltip(scene, "item", ({ dataIndex }) => ({
      head: data.categories[dataIndex] ?? "",
      rows: data.series.map((series) => valueRow(scene, series, dataIndex)),
    })),
    series: {
      type: "scatter",
      data: points.map((point) => (point.includes(null) ? ["-", "-", 0] : (point as number[]))),
      color,
      large: !key && points.length > DENSE,
      label: { ...haloLabel(scene, labels), position: "top", distance: 2 },
      ...(named && {
        labelLayout: ({ labelRect }: LabelLayoutOptionCallbackParams) => ({
          hideOverlap: true,
          dx: Math.max(0, plot.left - labelRect.x) - Math.max(0, labelRect.x + labelRect.width - view.width + 4),
        }),
      }),
      ...marks,
    },
  };
}
