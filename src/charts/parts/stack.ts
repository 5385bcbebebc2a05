import type { Scene } from "../chart-type.ts";
import { type Extent, extentOf, lengthOf, sum } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import type { Dataset, Series } from "../model.ts";
import { WORDS } from "../words.ts";
import type { SeriesPlot } from "./series-plot.ts";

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

/** Adds the stack's total to a tooltip, unless a part of it is missing. */
export function withTotal({ language }: Scene): SeriesPlot["annotate"] {
  return (rows, shown, index) => {
    if (shown.length < 2 || shown.some(({ values }) => values[index] === null)) return rows;
    return [
      ...rows,
      { name: WORDS[language].total, value: withUnit(exactNumber(totalAt(shown, index)), shown[0]?.unit) },
    ];
  };
}
