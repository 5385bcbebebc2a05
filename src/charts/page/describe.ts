import { extentOf, hasValues } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import type { Chart, Flow, Series } from "../model.ts";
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

function describeFlow({ source, target, value }: Flow, words: Words): string {
  return words.labelled(`${source} → ${target}`, exactNumber(value));
}

/** The text alternative: what is plotted, and the extremes of each series or the largest flows. */
export function describeChart({ data, language }: Chart): string {
  const words = WORDS[language];
  const { categories, series, flows = [] } = data;
  const [first, last] = [categories[0] ?? "", categories.at(-1) ?? ""];
  const largest = flows.toSorted((a, b) => b.value - a.value).slice(0, MAX_DESCRIBED);
  const omitted = series.length + flows.length - MAX_DESCRIBED;
  const sentences = [
    data.subtitle,
    categories.length > 1 && words.span(exactNumber(categories.length), first, last),
    ...series.slice(0, MAX_DESCRIBED).map((each) => describeSeries(each, categories, words)),
    ...largest.map((flow) => describeFlow(flow, words)),
    omitted > 0 && words.moreInTable(omitted),
  ];
  return `${sentences.filter(Boolean).join(words.fullStop)}${words.fullStop}`.trim();
}

export function titleOf({ data, language }: Chart): string {
  return data.title || WORDS[language].chart;
}
