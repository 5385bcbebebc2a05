import type { PieSeriesOption, TooltipComponentOption } from "echarts";
import type { ChartType, Drawing, Scene } from "../chart-type.ts";
import { categoriesOf, seriesAt, sum } from "../dataset.ts";
import { percentOf } from "../format.ts";
import { gapsLeftOut, manyCategories } from "../rules/cautions.ts";
import { atMostCategories, noNegatives, notAllZero } from "../rules/value-rules.ts";
import { WORDS } from "../words.ts";
import { centerOf, isNarrow } from "./box.ts";
import { colorAt, inkOn } from "./color.ts";
import { keysOf } from "./keys.ts";
import { placeLegend } from "./legend.ts";
import { FONT_SIZE, LINE_HEIGHT, wrap } from "./text.ts";
import { type TipRow, tooltip, valueRow } from "./tooltip.ts";

export interface Slice {
  /** Its position among the categories. */
  index: number;
  key: string;
  label: string;
  value: number;
  color: string;
}

/** The parts of a whole, without the gaps. */
export function slicesOf({ data, style }: Scene): Slice[] {
  const { values } = seriesAt(data, 0);
  const parts = categoriesOf(data).flatMap((label, index) => {
    const value = values[index] ?? null;
    return value === null ? [] : [{ index, label, value }];
  });
  const keys = keysOf(parts.map(({ label }) => label));
  return parts.map((part, position) => ({ ...part, key: keys[position] ?? "", color: colorAt(style, position) }));
}

/** A slice's value, and its share of `whole`. */
export function sliceTooltip(
  scene: Scene,
  sliceAt: (dataIndex: number) => Slice | undefined,
  { name = WORDS[scene.language].share, whole = sum(seriesAt(scene.data, 0).values) } = {},
): TooltipComponentOption {
  return tooltip(scene, "item", ({ dataIndex }) => {
    const slice = sliceAt(dataIndex);
    if (!slice) return { head: "", rows: [] };
    const share: TipRow[] = whole > 0 ? [{ name, value: percentOf(slice.value, whole) }] : [];
    return { head: slice.label, rows: [valueRow(scene, seriesAt(scene.data, 0), slice.index, slice.color), ...share] };
  });
}

/** What the pie and the donut ask of their data. */
export const ROUND: Omit<ChartType, "draw"> = {
  takes: "table",
  rows: ["the slices"],
  rules: [noNegatives, notAllZero, atMostCategories(1000)],
  cautions: [
    gapsLeftOut,
    manyCategories(8, "slices are hard to compare", "Use horizontal_bar_chart, or group the small ones as 'Other'."),
  ],
};

/** Slices run clockwise from the top. They are named beside the pie where there is room, else in the legend. */
export function drawRound(scene: Scene, hole: number): Drawing & { series: PieSeriesOption } {
  const { style, view } = scene;
  const slices = slicesOf(scene);
  const total = sum(slices.map(({ value }) => value));
  const inside = isNarrow(scene.box) && slices.length > 1;
  const allNamed = !inside && slices.every(({ value }) => value >= total * 0.02);
  const { legend, texts, box } = placeLegend(scene, view.still && allNamed ? [] : slices.map(({ label }) => label));
  const radius = Math.max(20, Math.min(box.height / 2 - (inside ? 6 : 30), box.width * (inside ? 0.46 : 0.26)));
  const room = box.width / 2 - radius - 36;
  return {
    title: texts,
    legend,
    tooltip: sliceTooltip(scene, (dataIndex) => slices[dataIndex]),
    series: {
      type: "pie",
      center: centerOf(box),
      radius: [radius * hole, radius],
      minShowLabelAngle: inside ? 20 : 7,
      itemStyle: { borderColor: style.background, borderWidth: slices.length > 100 ? 0 : 1.5 },
      labelLine: { length: 12, length2: 12, lineStyle: { color: style.muted } },
      label: {
        position: inside ? "inside" : "outside",
        fontSize: FONT_SIZE,
        lineHeight: LINE_HEIGHT,
        overflow: "none",
        formatter: ({ dataIndex }) => {
          const { label = "", value = 0 } = slices[dataIndex] ?? {};
          return inside ? percentOf(value, total) : `${wrap(label, room - 40, 2)}  ${percentOf(value, total)}`;
        },
      },
      data: slices.map(({ key, value, color }) => ({
        name: key,
        value,
        itemStyle: { color },
        label: { color: inside ? inkOn(color) : style.text },
      })),
    },
  };
}
