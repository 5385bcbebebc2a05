/** Joins a call's headings and choices to its data, sent or stored. */
import { carriedOver, defaultSeriesTypes } from "../../charts/adapt.ts";
import type { ChartType } from "../../charts/chart-type.ts";
import { columnsAsRows, rowAddedAlong } from "../../charts/columns-as-rows.ts";
import { lengthOf, unitsOf } from "../../charts/dataset.ts";
import type { Dataset, Series } from "../../charts/model.ts";
import { addsToSales } from "../../charts/row-kinds.ts";
import { unsuitability } from "../../charts/rules/suitability.ts";
import { fittedTo, withSeries } from "../../charts/table-rows.ts";
import { CHART_TYPES, type ChartTypeId } from "../../charts/types/index.ts";
import { breakdownsOf } from "../../charts/wholes.ts";
import { withUnits } from "../../charts/with-units.ts";
import { type Fault, quote } from "../../core/refusal.ts";
import type { ChartArguments } from "./parameters.ts";
import { countFaults, emptinessFaults } from "./sent-data.ts";
import { chosenData } from "./stored-data.ts";

/** The data with the call's title, source and axis names, which win over its own, and with the units that they give. */
export function withHeadings(data: Dataset, args: ChartArguments): Dataset {
  const headed = {
    ...data,
    title: args.title ?? data.title,
    subtitle: args.subtitle ?? data.subtitle,
    source: args.source ?? data.source,
    xAxisName: args.x_axis_name ?? data.xAxisName,
    yAxisNames: args.y_axis_names ?? data.yAxisNames,
  };
  return withUnits(headed, args.y_axis_names !== undefined || args.x_axis_name !== undefined);
}

/** The data as a chart of this type stores it. */
export function presented(data: Dataset, id: ChartTypeId, args: ChartArguments): Dataset {
  // Units in the series' names help to choose their shapes, and the shapes then decide which axis name each one gets.
  const defaultTypes = id === "bar_line_chart" ? defaultSeriesTypes(withUnits(data)) : undefined;
  const shaped = {
    ...data,
    axisRoles: CHART_TYPES[id].axisRoles,
    seriesTypes: args.series_types ?? data.seriesTypes ?? defaultTypes,
    totals: args.totals ?? data.totals,
  };
  return withHeadings(shaped, args);
}

function totalsFaults(id: ChartTypeId, { categories }: Dataset, { totals }: ChartArguments): Fault[] {
  if (!totals) return [];
  if (id !== "waterfall_chart") {
    const suggestion = "Set 'chart_type' to waterfall_chart, or leave 'totals' out.";
    return [{ error: `Parameter 'totals' is for a waterfall_chart, but this is a ${id}.`, suggestion }];
  }
  const known = new Set(categories);
  const choices = categories.slice(0, 30).map((label) => JSON.stringify(label));
  const suggestion = choices.length > 0 ? `Choose the totals from: ${choices.join(", ")}.` : "Add 'categories'.";
  return totals.flatMap((total, index) =>
    known.has(total)
      ? []
      : {
          error: `Parameter 'totals' has ${quote(total)} at index ${index}, which is not one of 'categories'.`,
          suggestion,
        },
  );
}

export function chartFaults(data: Dataset, id: ChartTypeId, args: ChartArguments): Fault[] {
  const counts = countFaults("series_types", args.series_types, data.series.length);
  if (counts.length > 0) return counts;
  return [...unsuitability(id, presented(data, id, args)), ...totalsFaults(id, data, args)];
}

/** One period's rows are left as series only when they could not be made into steps. */
function unprovenWalkFault(id: ChartTypeId, data: Dataset): Fault | undefined {
  const isOnePeriod = data.categories.length === 1 && lengthOf(data) === 1 && unitsOf(data.series).length === 1;
  if (id !== "waterfall_chart" || !isOnePeriod || data.series.length < 2) return undefined;
  return {
    error: "No total among these rows shows which of them are added and which are subtracted.",
    suggestion: "Draw an opening row, every row that follows it, and a total to end on. Pick them with 'series_names'.",
  };
}

const MAX_BREAKDOWNS_NAMED = 6;
const NO_WHOLE = "These parts add up to none of the totals among them, so their sum is not a printed figure.";

/** A printed total among the rows outranks their labels: it shows that "Cost recoveries" is a part of revenue. */
function mixedSumWarning({ addsUp }: ChartType, { series }: Dataset): string | undefined {
  const areCitedParts = series.every(({ provenance, isTotal }) => provenance && !isTotal);
  if (!addsUp || !areCitedParts || !addsToSales(series)) return undefined;
  return "This chart adds sales to costs or profits, which gives a sum that means nothing. Use bar_chart.";
}

function periodsWarning(type: ChartType, data: Dataset): string | undefined {
  if (data.categoryKind !== "periods" || !rowAddedAlong(type, data)) return undefined;
  return "This chart adds one row's periods up, which means nothing for balances or periods that overlap. Use bar_chart.";
}

/** What a type adds up: the chosen rows, or the columns of a single row. */
interface Addends {
  data: Dataset;
  /** All that could have been chosen, whose arithmetic shows the totals. */
  table: Series[];
  noun: "rows" | "columns";
  pickedWith: "series_names" | "categories";
}

function addendsOf(type: ChartType, chosen: Dataset, stored: Dataset): Addends {
  const row = chosen.categoryKind === "names" ? rowAddedAlong(type, chosen) : undefined;
  if (!row) return { data: chosen, table: stored.series, noun: "rows", pickedWith: "series_names" };
  const wholeRow = stored.series.find(({ name }) => name === row.name) ?? row;
  const { series: table } = columnsAsRows(stored, wholeRow);
  return { data: columnsAsRows(chosen, row), table, noun: "columns", pickedWith: "categories" };
}

function noWholeFault(id: ChartTypeId, { data, table, noun, pickedWith }: Addends): Fault {
  const choices = breakdownsOf(data.series, table)
    .slice(0, MAX_BREAKDOWNS_NAMED)
    .map(({ total, parts }) => `${quote(total.name)} is ${JSON.stringify(parts.map(({ name }) => name))}`);
  return {
    error: `A ${id} adds its ${noun} up, but these add up to none of the table's totals, so they are not the parts of one whole.`,
    suggestion: `Pick the parts of one whole with '${pickedWith}'${choices.length > 0 ? `: ${choices.join("; ")}` : ""}.`,
  };
}

export interface Reuse {
  /** The series and categories that the call picks. */
  chosen: Dataset;
  /** Those as the type takes them, before the call's headings. */
  data: Dataset;
  faults: Fault[];
  /** The faults are those of the type with this data, so another type or choice may work. */
  isUnsuited: boolean;
  /** Why the sum that the type draws means nothing. Rows that the caller chose are drawn even so. */
  sumWarning?: string;
}

/** Tries stored data on a type. */
export function reuse(stored: Dataset, id: ChartTypeId, args: ChartArguments): Reuse {
  const type = CHART_TYPES[id];
  const { data: picked, faults: choiceFaults } = chosenData(stored, args);
  // Companies with more metrics than a scatter chart has axes are drawn by the first ones.
  const takesFirstSeries = type.axisRoles === "coordinates" && picked.categoryKind === "names" && !args.series_names;
  const chosen = takesFirstSeries ? withSeries(picked, picked.series.slice(0, type.rows?.length)) : picked;
  const early = choiceFaults.length > 0 ? choiceFaults : emptinessFaults(chosen, "data_id");
  if (early.length > 0) return { chosen, data: chosen, faults: early, isUnsuited: false };

  // Axis names follow their series only while the series keep their shapes.
  const isReshaped = args.series_types && args.series_types.join() !== chosen.seriesTypes?.join();
  const losesNames = isReshaped && chosen.yAxisNames?.length === 2;
  const addends = addendsOf(type, losesNames ? { ...chosen, yAxisNames: undefined } : chosen, stored);
  const areNamed = !!args[addends.pickedWith];
  const { data: fitted, hasNoWhole } = fittedTo(type, addends.data, addends.table, areNamed);
  const data = carriedOver(fitted, type);
  const unproven = unprovenWalkFault(id, data);
  const typeFaults = unproven ? [unproven] : chartFaults(data, id, args);
  const sumWarning = hasNoWhole ? NO_WHOLE : (mixedSumWarning(type, addends.data) ?? periodsWarning(type, chosen));
  const faults = hasNoWhole && !areNamed ? [noWholeFault(id, addends)] : typeFaults;
  return { chosen, data, faults, isUnsuited: faults.length > 0, sumWarning };
}
