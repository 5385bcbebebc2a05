import { extentOf, hasValues } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import type { Chart, Flow, Series } from "../model.ts";
import { footnotesOf } from "../notes.ts";
import { keysOf } from "../parts/keys.ts";
import { typeOf } from "../types/index.ts";
import { WORDS, type Words } from "./words.ts";

const MAX_DESCRIBED = 6;

function describeSeries(series: Series, categories: string[], words: Words): string {
  if (!hasValues(series)) return words.labelled(series.name, words.noValue);
  const place = (value: number): string => {
    const figure = withUnit(exactNumber(value), series.unit);
    const category = categories[series.values.indexOf(value)];
    return category ? words.at(figure, category) : figure;
  };
  const [low, high] = extentOf([series.values]);
  return words.labelled(series.name, low === high ? place(low) : words.range(place(low), place(high)));
}

function describeFlow({ source, target, value }: Flow, unit: string | undefined, words: Words): string {
  return words.labelled(`${source} → ${target}`, withUnit(exactNumber(value), unit));
}

/** The series without the series or slices that the reader has hidden. */
function shownSeries(chart: Chart, hidden: string[]): Series[] {
  const { series, categories } = chart.data;
  if (hidden.length === 0) return series;
  const hidesSlices = typeOf(chart).legend === "slices";
  const isHidden = keysOf(hidesSlices ? categories : series.map(({ name }) => name)).map((key) => hidden.includes(key));
  if (!hidesSlices) return series.filter((_, index) => !isHidden[index]);
  return series.map((each) => ({
    ...each,
    values: each.values.map((value, index) => (isHidden[index] ? null : value)),
  }));
}

/** The text alternative: what is plotted, the extremes of each series or the largest flows, and the notes. */
export function describeChart(chart: Chart, hidden: string[] = []): string {
  const { data, language } = chart;
  const words = WORDS[language];
  const { categories, flows = [] } = data;
  const series = shownSeries(chart, hidden);
  const [first, last] = [categories[0] ?? "", categories.at(-1) ?? ""];
  const largest = flows.toSorted((a, b) => b.value - a.value).slice(0, MAX_DESCRIBED);
  const omitted = series.length + flows.length - MAX_DESCRIBED;
  const sentences = [
    data.subtitle,
    categories.length > 1 && words.span(exactNumber(categories.length), first, last),
    ...series.slice(0, MAX_DESCRIBED).map((each) => describeSeries(each, categories, words)),
    ...largest.map((flow) => describeFlow(flow, data.flowUnit, words)),
    omitted > 0 && words.moreInTable(omitted),
  ];
  return `${sentences.filter(Boolean).join(words.fullStop)}${words.fullStop}${footnotesOf(chart).join(" ")}`.trim();
}
