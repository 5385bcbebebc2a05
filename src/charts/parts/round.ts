/** What the pie and the donut share. */
import type { ChartType, Drawing, Scene } from "../chart-type.ts";
import { seriesAt, sum } from "../dataset.ts";
import { percentOf, shortNumbers } from "../format.ts";
import { gapsLeftOut, manyCategories, totalAmongSlices } from "../rules/cautions.ts";
import { LIMITS } from "../rules/limits.ts";
import { atMostCategories, noNegatives, notAllZero } from "../rules/value-rules.ts";
import { centerOf, isNarrow } from "./box.ts";
import { inkOn } from "./color.ts";
import { placeMeasure, slicePoints, slicesOf } from "./slices.ts";
import { FONT_SIZE, LINE_HEIGHT, wrap } from "./text.ts";

/** The least share of the whole that has room for a label beside the pie, and inside it. */
const [MIN_SHARE_OUTSIDE, MIN_SHARE_INSIDE] = [0.02, 0.06];
/** More labels than this would not fit down one side of the pie. */
const MAX_LABELS_OUTSIDE = 12;

function namesEverySlice(scene: Scene): boolean {
  const values = slicesOf(scene).map(({ value }) => value);
  const least = sum(values) * MIN_SHARE_OUTSIDE;
  return !isNarrow(scene.box) && values.length <= MAX_LABELS_OUTSIDE && values.every((value) => value >= least);
}

export const ROUND: Omit<ChartType, "draw"> = {
  takes: "table",
  rows: ["the slices"],
  addsUp: true,
  legend: "slices",
  isSelfLabelled: namesEverySlice,
  rules: [noNegatives, notAllZero, atMostCategories(LIMITS.slices)],
  cautions: [
    gapsLeftOut,
    totalAmongSlices,
    manyCategories(8, "slices are hard to compare", "Use horizontal_bar_chart, or group the small ones as 'Other'."),
  ],
  height: (_, usual) => Math.max(usual, 400),
};

/** Slices run clockwise from the top. They are named beside the pie where there is room, else in the legend. */
export function drawRound(scene: Scene, hole: number): Drawing & { center: [number, number]; radius: number } {
  const { data, style, language } = scene;
  const slices = slicesOf(scene);
  const total = sum(slices.map(({ value }) => value));
  const isInside = isNarrow(scene.box);
  const { texts, box } = placeMeasure(scene);
  const radius = Math.max(20, Math.min(box.height / 2 - (isInside ? 6 : 44), box.width * (isInside ? 0.46 : 0.24)));
  const room = box.width / 2 - radius - 40;
  const short = shortNumbers(language, seriesAt(data, 0).unit);
  const largest = slices.toSorted((a, b) => b.value - a.value).slice(0, MAX_LABELS_OUTSIDE);
  const labelled = new Set(
    largest.filter(({ value }) => value >= total * (isInside ? MIN_SHARE_INSIDE : MIN_SHARE_OUTSIDE)),
  );
  const labels = slices.map(({ label, value }) =>
    isInside ? percentOf(value, total) : `${wrap(label, room, 2)}\n${short(value)} · ${percentOf(value, total)}`,
  );
  const center = centerOf(box);
  return {
    center,
    radius,
    texts,
    points: slicePoints(scene, slices),
    series: [
      {
        type: "pie",
        // The box of the series keeps labels that are moved apart clear of the legend and the notes.
        ...box,
        radius: [radius * hole, radius],
        itemStyle: { borderColor: style.background, borderWidth: slices.length > 100 ? 0 : 1.5 },
        labelLine: { length: 12, length2: 12, lineStyle: { color: style.muted } },
        label: {
          position: isInside ? "inside" : "outside",
          fontSize: FONT_SIZE,
          lineHeight: LINE_HEIGHT,
          overflow: "none",
          formatter: ({ dataIndex }) => labels[dataIndex] ?? "",
        },
        data: slices.map((slice) => ({
          name: slice.key,
          value: slice.value,
          itemStyle: { color: slice.color },
          label: { show: labelled.has(slice), color: isInside ? inkOn(slice.color) : style.text },
          labelLine: { show: labelled.has(slice) && !isInside },
        })),
      },
    ],
  };
}
