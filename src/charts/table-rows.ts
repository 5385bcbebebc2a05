/** Fits the rows of a report's table to a chart type, so that no total is counted beside its parts. */
import type { ChartType } from "./chart-type.ts";
import { lengthOf, unitsOf } from "./dataset.ts";
import type { Dataset, Series } from "./model.ts";
import { atCategories } from "./panels.ts";
import { signedRows } from "./statement-walk.ts";
import { CHART_TYPES } from "./types/index.ts";
import { lacksWhole, totalsToLeaveOut } from "./wholes.ts";
import { languageOf, listOf, WORDS } from "./words.ts";

const MAX_TOTALS_NAMED = 6;

function withNote(data: Dataset, leftOut: string[]): Dataset {
  if (leftOut.length === 0) return data;
  const language = languageOf(data);
  const note = WORDS[language].totalsLeftOut(listOf(leftOut, MAX_TOTALS_NAMED, language));
  return { ...data, notes: [...(data.notes ?? []), note] };
}

/** The data with only some of its series. */
export function withSeries(data: Dataset, kept: Series[]): Dataset {
  const types = data.seriesTypes && kept.flatMap((series) => data.seriesTypes?.[data.series.indexOf(series)] ?? []);
  return { ...data, series: kept, seriesTypes: types };
}

export interface Fitted {
  data: Dataset;
  /** The type adds its rows up, and they come to none of the totals that were left out. */
  hasNoWhole: boolean;
}

function withoutTotalSeries(data: Dataset, table: Series[]): Fitted {
  const { series } = data;
  const leftOut = totalsToLeaveOut(series, table);
  const parts = withSeries(
    data,
    series.filter((each) => !leftOut.includes(each)),
  );
  // A total that stays is a part of this chart's whole, also in later charts of its data.
  parts.series = parts.series.map(({ isTotal: _, ...each }) => each);
  const noted = withNote(
    parts,
    leftOut.map(({ name }) => name),
  );
  if (!lacksWhole(series, leftOut)) return { data: noted, hasNoWhole: false };
  return { data: { ...noted, notes: [...(noted.notes ?? []), WORDS[languageOf(data)].noWhole] }, hasNoWhole: true };
}

function withoutTotalCategories(data: Dataset): Dataset {
  const { totals = [], categories } = data;
  const parts = [...categories.keys()].filter((index) => !totals.includes(categories[index] ?? ""));
  if (parts.length === 0 || parts.length === categories.length) return data;
  return withNote({ ...atCategories(data, parts), totals: undefined }, totals);
}

/** One period's rows as the categories of a single series, which is named after the period. */
function transposed(data: Dataset): Dataset {
  const { series, categories } = data;
  const totals = series.filter(({ isTotal }) => isTotal).map(({ name }) => name);
  const isCited = series.some(({ provenance }) => provenance);
  const row: Series = {
    name: categories[0] ?? "",
    unit: unitsOf(series)[0],
    values: series.map(({ values }) => values[0] ?? null),
    ...(isCited && { provenance: series.map(({ provenance }) => provenance?.[0] ?? null) }),
  };
  return {
    ...data,
    categories: series.map(({ name }) => name),
    categoryKind: "names",
    series: [row],
    totals: totals.length > 0 ? totals : undefined,
    seriesTypes: undefined,
    xAxisName: undefined,
  };
}

/** One period's rows as the slices, bars or steps of a type that draws a single row. Other data stays as it is. */
function asOneRow(type: ChartType, data: Dataset, areRowsNamed: boolean): Dataset {
  const isOnePeriod = data.categories.length === 1 && lengthOf(data) === 1;
  const drawsOneRow = type.rows?.length === 1 || (type === CHART_TYPES.horizontal_bar_chart && !!data.categoryKind);
  if (!isOnePeriod || !drawsOneRow || data.series.length < 2 || unitsOf(data.series).length > 1) return data;
  if (type !== CHART_TYPES.waterfall_chart) return transposed(data);

  const walk = signedRows(data.series, languageOf(data));
  // A row that the caller named is never dropped.
  if (!walk || (areRowsNamed && !walk.isWhole)) return data;
  const { rows, leftOut, notes } = walk;
  return transposed(withNote({ ...data, series: rows, notes: [...(data.notes ?? []), ...notes] }, leftOut));
}

/**
 * The data as this type should draw it. `table` has every row, also those that were not picked. Data that does not
 * suit the type is returned for the rules to refuse.
 */
export function fittedTo(type: ChartType, picked: Dataset, table: Series[], areRowsNamed: boolean): Fitted {
  const { data, hasNoWhole } = type.addsUp
    ? withoutTotalSeries(withoutTotalCategories(picked), table)
    : { data: picked, hasNoWhole: false };
  return { data: asOneRow(type, data, areRowsNamed), hasNoWhole };
}
