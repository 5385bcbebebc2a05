/** The part of a data set that a call with a `data_id` asks for. */
import { valuesOf } from "../../charts/dataset.ts";
import type { Dataset, Series } from "../../charts/model.ts";
import { atCategories } from "../../charts/panels.ts";
import { withSeries } from "../../charts/table-rows.ts";
import { type Fault, quote } from "../../core/refusal.ts";
import type { ChartArguments } from "./parameters.ts";

const MAX_CHOICES_LISTED = 40;

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const namesOf = (series: Series[]): string[] => series.map(({ name }) => name);

/** The position of each wanted label; undefined unless every one is there exactly once. */
function positionsOf(wanted: string[], labels: string[]): number[] | undefined {
  const positions = new Map<string, number>();
  for (const [index, label] of labels.entries()) positions.set(label, positions.has(label) ? -1 : index);
  const found = wanted.map((label) => positions.get(label) ?? -1);
  return found.includes(-1) || new Set(found).size < found.length ? undefined : found;
}

/** `series_names` beside an id picks series by name. It never renames them, which could mislabel a figure. */
function pickSeries(stored: Dataset, names: string[] | undefined): Dataset | undefined {
  if (!names) {
    const main = stored.series.filter(({ isAside }) => !isAside);
    return main.length > 0 && main.length < stored.series.length ? withSeries(stored, main) : stored;
  }
  const positions = isSame(names, namesOf(stored.series))
    ? [...names.keys()]
    : positionsOf(names, namesOf(stored.series));
  if (!positions) return undefined;
  const picked = withSeries(
    stored,
    positions.flatMap((position) => stored.series[position] ?? []),
  );
  // Once it is named, a series stays in every later chart of this chart's data.
  const data = { ...picked, series: picked.series.map(({ isAside: _, ...series }) => series) };
  if (isSame(names, namesOf(stored.series))) return data;
  const areCoordinates = stored.axisRoles === "coordinates";
  const losesAxisNames = stored.yAxisNames?.length === 2 || areCoordinates;
  return { ...data, ...(losesAxisNames && { yAxisNames: undefined }), ...(areCoordinates && { xAxisName: undefined }) };
}

/** A table's column that none of the drawn rows fills, such as "% change" beside amounts, is no gap to show. */
function withoutEmptyColumns(data: Dataset): Dataset {
  if (!data.series.some(({ tableRow }) => tableRow)) return data;
  const isEmpty = (index: number): boolean => data.series.every(({ values }) => values[index] === null);
  const filled = [...data.categories.keys()].filter((index) => !isEmpty(index));
  // A period between two that have values is a real gap.
  const isGap = (index: number): boolean =>
    data.categoryKind === "periods" && index > (filled[0] ?? 0) && index < (filled.at(-1) ?? 0);
  const kept = [...data.categories.keys()].filter((index) => !isEmpty(index) || isGap(index));
  return kept.length > 0 ? atCategories(data, kept) : data;
}

/** `categories` beside an id picks categories by label, or labels data that has none. */
function pickCategories(data: Dataset, labels: string[] | undefined): Dataset | undefined {
  if (!labels) return withoutEmptyColumns(data);
  if (isSame(labels, data.categories)) return data;
  const addsLabels = data.categories.length === 0 && data.series.every(({ values }) => values.length === labels.length);
  if (addsLabels) return { ...data, categories: labels };
  const positions = positionsOf(labels, data.categories);
  if (!positions) return undefined;
  // A subtitle such as "FY2021 – FY2024" would be untrue of fewer periods.
  const picked = new Set(labels);
  const namesOthers = data.categories.some((label) => label && !picked.has(label) && data.subtitle?.includes(label));
  return { ...atCategories(data, positions), ...(namesOthers && { subtitle: undefined }) };
}

function choiceFault(parameter: string, given: unknown, kind: string, labels: string[]): Fault {
  const choices = labels.slice(0, MAX_CHOICES_LISTED).map((label) => JSON.stringify(label));
  return {
    error: `Parameter '${parameter}' is ${quote(given)}, which does not pick out ${kind} of 'data_id'.`,
    suggestion: `Leave '${parameter}' out${choices.length > 0 ? `, or choose from: ${choices.join(", ")}` : ""}.`,
  };
}

/** Values sent beside the id must be the ones that it holds. */
function disagreements({ series, flows }: Dataset, args: ChartArguments): Fault[] {
  const held = {
    series_data: valuesOf(series),
    sources: flows?.map(({ source }) => source),
    targets: flows?.map(({ target }) => target),
    values: flows?.map(({ value }) => value),
  };
  return (Object.keys(held) as (keyof typeof held)[])
    .filter((name) => args[name] !== undefined && !isSame(args[name], held[name]))
    .map((name) => ({
      error: `Parameter '${name}' differs from what 'data_id' holds.`,
      suggestion: `Leave out '${name}' to draw the stored data, or leave out 'data_id' and send all of the data.`,
    }));
}

export function chosenData(stored: Dataset, args: ChartArguments): { data: Dataset; faults: Fault[] } {
  const ofSeries = pickSeries(stored, args.series_names);
  const data = pickCategories(ofSeries ?? stored, args.categories);
  const faults = [
    ...(ofSeries ? [] : [choiceFault("series_names", args.series_names, "series", namesOf(stored.series))]),
    ...(data ? [] : [choiceFault("categories", args.categories, "categories", stored.categories)]),
    ...disagreements(data ?? stored, args),
  ];
  return { data: data ?? stored, faults };
}
