/** Marks that a type lays out itself, as the treemap and the Sankey chart do, so that it can fit names to them. */
import type { CustomSeriesOption, CustomSeriesRenderItemReturn } from "echarts";
import type { Box, Scene } from "../chart-type.ts";
import { FONT_SIZE, LINE_HEIGHT } from "./text.ts";

export type Shape = NonNullable<CustomSeriesRenderItemReturn>;

export function rectangle({ left, top, width, height }: Box, style: object): Shape {
  return { type: "rect", shape: { x: left, y: top, width, height }, style };
}

/** Text with its top left corner at a point. */
export function textShape({ style }: Scene, text: string, [x, y]: [number, number], look: object): Shape {
  const font = { fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT, fontFamily: style.font };
  return { type: "text", z2: 2, style: { text, x, y, verticalAlign: "top", ...font, ...look } };
}

/** A series with one item for each group of shapes. */
export function shapeSeries(items: Shape[][]): CustomSeriesOption {
  return {
    type: "custom",
    coordinateSystem: "none",
    progressive: 0,
    data: items.map((_, index) => index),
    renderItem: ({ dataIndex }) => ({ type: "group", children: items[dataIndex] ?? [] }) as Shape,
  };
}
