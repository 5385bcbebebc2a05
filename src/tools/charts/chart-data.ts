/** Joins a call's headings and choices to its data, sent or stored. */
import { carriedOver, defaultSeriesTypes } from "../../charts/adapt.ts";
import { lengthOf, unitsOf } from "../../charts/dataset.ts";
import type { Dataset } from "../../charts/model.ts";
import { unsuitability } from "../../charts/rules/suitability.ts";
import { fittedTo, withSeries } from "../../charts/table-rows.ts";
import { CHART_TYPES, type ChartTypeId } from "../../charts/types/index.ts";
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
  const isOnePeriod = lengthOf(data) === 1 && unitsOf(data.series).length === 1;
  if (id !== "waterfall_chart" || !isOnePeriod || !data.series.some(({ isTotal }) => isTotal)) return undefined;
  return {
    error: "The totals among these rows do not show which rows are added and which are subtracted.",
    suggestion: "With 'series_names', pick an opening row, every row that follows it, and a total to end on.",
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
  const data = carriedOver(
    fittedTo(type, losesNames ? { ...chosen, yAxisNames: undefined } : chosen, stored.series),
    type,
  );
  const unproven = data.series.length > 1 ? unprovenWalkFault(id, data) : undefined;
  const faults = unproven ? [unproven] : chartFaults(data, id, args);
  return { chosen, data, faults, isUnsuited: faults.length > 0 };
}
