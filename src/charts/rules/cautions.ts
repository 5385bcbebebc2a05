import { quote } from "../../core/refusal.ts";
import { sidesOf } from "../axis-sides.ts";
import type { Caution } from "../chart-type.ts";
import { extentOf, lengthOf, magnitudeOf, present } from "../dataset.ts";
import type { Dataset } from "../model.ts";
import { isInSequence } from "../parts/category-axis.ts";
import { placeOf } from "./value-rules.ts";

export function manyCategories(most: number, problem: string, remedy: string): Caution {
  return (data) => (lengthOf(data) > most ? [`${lengthOf(data)} ${problem}. ${remedy}`] : []);
}

export function manySeries(most: number): Caution {
  return ({ series }) =>
    series.length > most
      ? [`${series.length} series are hard to tell apart. Use heatmap_chart, or draw at most ${most}.`]
      : [];
}

function firstGap(data: Dataset): string | undefined {
  const series = data.series.find(({ values }) => values.includes(null));
  return series && `${quote(series.name)} has no value at ${placeOf(data, series.values.indexOf(null))}`;
}

export function onGaps(consequence: string): Caution {
  return (data) => {
    const gap = firstGap(data);
    return gap ? [`${gap}, so ${consequence}. Supply the missing values, or say so in the subtitle.`] : [];
  };
}

export const gapsLeftOut = onGaps("totals and shares count only the values present");
export const pointsLeftOut = onGaps("that point is not drawn");

export const crowdedLabels: Caution = ({ categories }) =>
  categories.length > 8 && categories.some((label) => !isInSequence(label) && label.length * categories.length > 180)
    ? ["Long category names are turned, shortened or skipped under this many bars. Use horizontal_bar_chart."]
    : [];

/** A series that its neighbours on the same axis flatten to nothing. */
export const dwarfedSeries: Caution = (data) => {
  const sides = sidesOf(data);
  const sizes = data.series.map(({ values }) => magnitudeOf(extentOf([values])));
  const largest = [0, 1].map((side) => Math.max(0, ...sizes.filter((_, index) => sides[index] === side)));
  const dwarfed = data.series.find((_, index) => {
    const size = sizes[index] ?? 0;
    return size > 0 && size * 50 < (largest[sides[index] ?? 0] ?? 0);
  });
  return dwarfed
    ? [
        `${quote(dwarfed.name)} is too small to read beside the other series on its axis. ` +
          "Chart it alone, or use createBarLineChart with series_types and two y_axis_names.",
      ]
    : [];
};

/** What applies to any chart that sets series side by side on one or two axes. */
export const SIDE_BY_SIDE: Caution[] = [manySeries(8), dwarfedSeries];

export function smallSamples(least: number): Caution {
  return ({ series }) => {
    const small = series.find(({ values }) => present(values).length < least);
    if (!small) return [];
    const count = present(small.values).length;
    return [
      `${quote(small.name)} has ${count} ${count === 1 ? "value" : "values"}, too few to show a distribution. ` +
        `Send at least ${least} raw values a sample, or use bar_chart.`,
    ];
  };
}
