import { carriedOver, defaultSeriesTypes } from "../../charts/adapt.ts";
import type { Dataset } from "../../charts/model.ts";
import { unsuitability } from "../../charts/rules/suitability.ts";
import { CHART_TYPES, type ChartTypeId } from "../../charts/types/index.ts";
import { type Fault, Refusal } from "../../core/refusal.ts";
import type { ChartArguments } from "./parameters.ts";
import { countFaults, emptinessFaults } from "./sent-data.ts";
import { storedData, whatWouldWork } from "./stored-data.ts";

/** The data with the call's title and axis names, which win over its own. */
export function headed(data: Dataset, args: ChartArguments): Dataset {
  return {
    ...data,
    title: args.title ?? data.title,
    subtitle: args.subtitle ?? data.subtitle,
    xAxisName: args.x_axis_name ?? data.xAxisName,
    yAxisNames: args.y_axis_names ?? data.yAxisNames,
  };
}

/** The data as a chart of this type stores it. */
export function presented(data: Dataset, id: ChartTypeId, args: ChartArguments): Dataset {
  return {
    ...headed(data, args),
    axisRoles: CHART_TYPES[id].axisRoles,
    seriesTypes:
      args.series_types ?? data.seriesTypes ?? (id === "bar_line_chart" ? defaultSeriesTypes(data) : undefined),
  };
}

export function chartFaults(data: Dataset, id: ChartTypeId, args: ChartArguments): Fault[] {
  const counts = countFaults("series_types", args.series_types, data.series.length);
  return counts.length > 0 ? counts : unsuitability(id, presented(data, id, args));
}

/** The chart data of a call with a `data_id`, and how its reuse may mislead. */
export function reusedData(
  stored: Dataset,
  id: ChartTypeId,
  args: ChartArguments,
): { data: Dataset; warnings: string[] } {
  const chosen = storedData(stored, args);
  const empty = emptinessFaults(chosen, "data_id");
  if (empty.length > 0) throw new Refusal(empty);

  // Axis names follow their series only while the series keep their shapes.
  const reshaped = args.series_types && args.series_types.join() !== chosen.seriesTypes?.join();
  const keepsNames = !(reshaped && chosen.yAxisNames?.length === 2);
  const data = carriedOver(keepsNames ? chosen : { ...chosen, yAxisNames: undefined }, CHART_TYPES[id]);
  const faults = chartFaults(data, id, args);
  const last = faults.at(-1);
  if (last) {
    const suggestion = `${last.suggestion} ${whatWouldWork(chosen, id)}`.trim();
    throw new Refusal(faults.map((fault) => (fault.suggestion === last.suggestion ? { ...fault, suggestion } : fault)));
  }

  const warnings: string[] = [];
  const sharesAxis = !data.yAxisNames && !args.y_axis_names && CHART_TYPES[id].axisRoles !== "coordinates";
  if (chosen.yAxisNames?.length === 2 && sharesAxis && !data.series.some(({ unit }) => unit)) {
    warnings.push(
      "These series had two axes and now share one scale. If their units differ, use createBarLineChart with two y_axis_names.",
    );
  }
  if (chosen.series.length < stored.series.length && stored.title && !args.title) {
    warnings.push("The title was written for all of the stored series. Send a title for the ones picked.");
  }
  return { data: presented(data, id, args), warnings };
}
