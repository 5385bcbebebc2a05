import type { Scene } from "../chart-type.ts";
import { type Extent, extentOf, lengthOf, sum, unitsOf } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import type { Dataset, Series } from "../model.ts";
import { WORDS } from "../words.ts";
import { BAR_SHARE } from "./marks.ts";
import type { Slot } from "./plot.ts";
import type { SeriesPlot } from "./series-plot.ts";
import { LINE_HEIGHT, textWidth } from "./text.ts";

export function totalAt(series: Series[], index: number): number {
  return sum(series.map(({ values }) => values[index] ?? null));
}

/** How far the stacks reach, with positive values piled up and negative ones down. */
export function stackedExtent(data: Dataset): Extent {
  const piled = (clamp: (a: number, b: number) => number): number[] =>
    Array.from({ length: lengthOf(data) }, (_, index) =>
      data.series.reduce((total, { values }) => total + clamp(values[index] ?? 0, 0), 0),
    );
  return extentOf([piled(Math.min), piled(Math.max)]);
}

/** Whether a label fits inside a part of a stacked bar that takes this share of the value axis. */
export function fitsPart(label: string, share: number, { size, length, down }: Slot): boolean {
  const [thickness, extent] = [size * BAR_SHARE, share * length];
  const [width, height] = down ? [extent, thickness] : [thickness, extent];
  return textWidth(label) + 4 <= width && LINE_HEIGHT <= height;
}

/** Adds the total of what is shown to a tooltip, unless a part of it is missing. */
export function withTotal({ data: { series }, language }: Scene): SeriesPlot["annotate"] {
  return (rows, index) => {
    if (series.length < 2 || series.some(({ values }) => values[index] === null)) return rows;
    const value = withUnit(exactNumber(totalAt(series, index)), unitsOf(series)[0]);
    return [...rows, { name: WORDS[language].total, value }];
  };
}
