import { quote } from "../../core/refusal.ts";
import { sidesOf } from "../axis-sides.ts";
import type { Caution } from "../chart-type.ts";
import { extentOf, lengthOf, magnitudeOf, present, seriesAt, sum } from "../dataset.ts";
import type { Dataset, Language } from "../model.ts";
import { comesTo } from "../wholes.ts";
import { WORDS } from "../words.ts";
import { placeOf } from "./value-rules.ts";

export function manyCategories(limit: number, problem: string, remedy: string): Caution {
  return (data) => (lengthOf(data) > limit ? [`${lengthOf(data)} ${problem}. ${remedy}`] : []);
}

export function manySeries(limit: number): Caution {
  return ({ series }) =>
    series.length > limit
      ? [`${series.length} series are hard to tell apart. Use heatmap_chart, or draw at most ${limit}.`]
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

export const lineAcrossNames: Caution = ({ categoryKind }) =>
  categoryKind === "names"
    ? ["The categories are names, not periods, so there is no trend to show. Use bar_chart."]
    : [];

/** Whether a number is the sum of at least two others, to within the rounding of printed figures. */
function isSumOf(total: number | null | undefined, all: (number | null)[]): boolean {
  return !!total && present(all).filter(Boolean).length > 2 && comesTo(sum(all) - total, total);
}

/** "Total", "Group total", "合计". */
const TOTAL_LABEL = /\b(?:sub)?totals?\b|[合总總小][计計]/i;

function totalSlice(data: Dataset): string | undefined {
  const { values } = seriesAt(data, 0);
  return data.categories.find((label, index) => TOTAL_LABEL.test(label) && isSumOf(values[index], values));
}

/** A stack of a single part neither proves nor disproves that a series is its total. */
function totalSeries({ series }: Dataset): string | undefined {
  const column = (index: number): (number | null)[] => series.map(({ values }) => values[index] ?? null);
  const indexes = [...(series[0]?.values.keys() ?? [])];
  const full = indexes.filter((index) => column(index).filter(Boolean).length > 2);
  return series.find(
    ({ name, values }) =>
      full.length > (TOTAL_LABEL.test(name) ? 0 : 2) && full.every((index) => isSumOf(values[index], column(index))),
  )?.name;
}

/** The note for a chart that adds up a total together with its parts. */
export function countedTwice(data: Dataset, language: Language): string[] {
  const total = data.series.length > 1 ? totalSeries(data) : totalSlice(data);
  return total ? [WORDS[language].countedTwice(total)] : [];
}

/** A caller's own total is drawn as it was sent, since data is never cut. */
export const totalAmongSlices: Caution = (data) => {
  const total = totalSlice(data);
  return total ? [`${quote(total)} is the sum of the others, so the whole is counted twice. Leave it out.`] : [];
};

const totalAmongSeries: Caution = (data) => {
  const total = totalSeries(data);
  return total ? [`${quote(total)} is the sum of the other series, so each stack counts it twice. Leave it out.`] : [];
};

/** A table's sections often measure different things, such as sales and profit by segment. */
const severalSections: Caution = ({ series }) => {
  const sections = [...new Set(series.flatMap(({ section }) => section ?? []))];
  return sections.length > 1
    ? [
        `The stack adds up rows of ${sections.length} sections, such as ${quote(sections[0])} and ${quote(sections[1])}. If they are not parts of one whole, pick rows with series_names.`,
      ]
    : [];
};

/** What applies to any chart that piles series up. */
export const STACKED: Caution[] = [manySeries(8), gapsLeftOut, totalAmongSeries, severalSections];

/** A series that its neighbours on the same axis flatten to nothing. */
const dwarfedSeries: Caution = (data) => {
  const sides = sidesOf(data);
  const sizes = data.series.map(({ values }) => magnitudeOf(extentOf([values])));
  const scales = data.series.map(({ unit }, index) => `${sides[index]} ${unit}`);
  const dwarfed = data.series.find((_, index) => {
    const size = sizes[index] ?? 0;
    return size > 0 && sizes.some((other, at) => scales[at] === scales[index] && other > size * 50);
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

export function smallSamples(minSize: number): Caution {
  return ({ series }) => {
    const small = series.find(({ values }) => present(values).length < minSize);
    if (!small) return [];
    const count = present(small.values).length;
    return [
      `${quote(small.name)} has ${count} ${count === 1 ? "value" : "values"}, too few to show a distribution. ` +
        `Send at least ${minSize} raw values a sample, or use bar_chart.`,
    ];
  };
}
