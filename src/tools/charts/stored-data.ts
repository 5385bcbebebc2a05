import { carriedOver } from "../../charts/adapt.ts";
import { lengthOf, unitsOf, valuesOf } from "../../charts/dataset.ts";
import type { Dataset, Series } from "../../charts/model.ts";
import { unsuitability } from "../../charts/rules/suitability.ts";
import { CHART_TYPES, type ChartTypeId } from "../../charts/types/index.ts";
import { type Fault, quote, Refusal } from "../../core/refusal.ts";
import type { ChartArguments } from "./parameters.ts";
import { TYPES_OF_TOOL } from "./types-of-tool.ts";

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const namesOf = (series: Series[]): string[] => series.map(({ name }) => name);

/** `series_names` beside an id picks series by name. It never renames them, which could mislabel a figure. */
function picked(stored: Dataset, names: string[] | undefined): Dataset | undefined {
  if (!names || isSame(names, namesOf(stored.series))) return stored;
  const indexes = names.flatMap((name) => {
    const index = stored.series.findIndex((series) => series.name === name);
    return index >= 0 && index === stored.series.findLastIndex((series) => series.name === name) ? index : [];
  });
  if (new Set(indexes).size < names.length) return undefined;
  const pick = <Item>(items: Item[]): Item[] => indexes.flatMap((index) => items[index] ?? []);
  const keepsAxisNames = stored.yAxisNames?.length !== 2 && stored.axisRoles !== "coordinates";
  return {
    ...stored,
    series: pick(stored.series),
    seriesTypes: stored.seriesTypes && pick(stored.seriesTypes),
    ...(!keepsAxisNames && { yAxisNames: undefined }),
    ...(stored.axisRoles === "coordinates" && { xAxisName: undefined }),
  };
}

/** The stored data that a call asks for. Data sent beside the id must agree with it, or label what has no labels. */
export function storedData(stored: Dataset, args: ChartArguments): Dataset {
  const data = picked(stored, args.series_names);
  const faults: Fault[] = [];
  if (!data) {
    faults.push({
      error: `Parameter 'series_names' is ${quote(args.series_names)}, which does not pick out series of 'data_id'.`,
      suggestion: `Leave 'series_names' out, or choose from: ${namesOf(stored.series)
        .slice(0, 20)
        .map((name) => JSON.stringify(name))
        .join(", ")}.`,
    });
  }
  const { categories, series, flows } = data ?? stored;
  const addsLabels = categories.length === 0 && series.every(({ values }) => values.length === args.categories?.length);
  const held = {
    categories: addsLabels ? args.categories : categories,
    series_data: valuesOf(series),
    sources: flows?.map(({ source }) => source),
    targets: flows?.map(({ target }) => target),
    values: flows?.map(({ value }) => value),
  };
  for (const name of Object.keys(held) as (keyof typeof held)[]) {
    if (args[name] === undefined || isSame(args[name], held[name])) continue;
    faults.push({
      error: `Parameter '${name}' differs from what 'data_id' holds.`,
      suggestion: `Leave out '${name}' to draw the stored data, or leave out 'data_id' and send all of the data.`,
    });
  }
  if (!data || faults.length > 0) throw new Refusal(faults);
  return { ...data, categories: held.categories ?? categories };
}

/** Calls that would draw this stored data, for when the type asked for cannot. */
export function whatWouldWork(data: Dataset, wanted: ChartTypeId): string {
  const suits = (id: ChartTypeId, part: Dataset): boolean =>
    unsuitability(id, carriedOver(part, CHART_TYPES[id])).length === 0;
  const tools = Object.entries(TYPES_OF_TOOL).flatMap(([tool, ids]) => {
    const suited = ids.filter((id) => suits(id, data) && (CHART_TYPES[id].takes !== "samples" || lengthOf(data) >= 5));
    return suited.length > 0 ? `${tool} (${suited.join(", ")})` : [];
  });
  const { rows, twoAxes } = CHART_TYPES[wanted];
  const units = unitsOf(data.series).slice(0, twoAxes ? 2 : 1);
  const names = namesOf(data.series.filter(({ unit }) => units.includes(unit)).slice(0, rows?.length ?? 8));
  const part = names.length > 0 && names.length < data.series.length ? picked(data, names) : undefined;
  return [
    part && suits(wanted, part)
      ? `Keep this data_id and pick series by name: add "series_names": ${JSON.stringify(names)}.`
      : "",
    tools.length > 0 ? `This data_id alone works with ${tools.join(", ")}.` : "",
  ]
    .join(" ")
    .trim();
}
