import type { Dataset } from "../../charts/model.ts";
import { CHART_TYPES, type ChartTypeId } from "../../charts/types/index.ts";
import { parseUnit } from "../../charts/unit.ts";
import { axisUnitsOf } from "../../charts/with-units.ts";
import { quote, Refusal } from "../../core/refusal.ts";
import { presented, reuse } from "./chart-data.ts";
import type { ChartArguments } from "./parameters.ts";
import { whatWouldWork } from "./what-would-work.ts";

/** An axis name cannot rescale figures from a report: "USD million" over whole dollars would be untrue. */
function overruledUnitWarnings(data: Dataset): string[] {
  const named = axisUnitsOf(data);
  return data.series
    .flatMap(({ name, unit }, row) => {
      const [given, own] = [named[row], parseUnit(unit ?? "")];
      const isOverruled = given && own && (given.scale !== own.scale || (given.text === "%") !== (own.text === "%"));
      return isOverruled
        ? `The axis name says ${quote(given.text)}, but ${quote(name)} is in ${unit}, so the axis shows ${unit}.`
        : [];
    })
    .slice(0, 1);
}

/** The chart data of a call with a `data_id`, and how its reuse may mislead. */
export function reusedData(
  stored: Dataset,
  id: ChartTypeId,
  args: ChartArguments,
): { data: Dataset; warnings: string[] } {
  const { chosen, data: fitted, faults, isUnsuited, sumWarning } = reuse(stored, id, args);
  const last = faults.at(-1);
  if (last) {
    const suggestion = `${last.suggestion} ${isUnsuited ? whatWouldWork(stored, chosen, id, args) : ""}`.trim();
    throw new Refusal(faults.map((fault) => (fault.suggestion === last.suggestion ? { ...fault, suggestion } : fault)));
  }

  const data = presented(fitted, id, args);
  const warnings = overruledUnitWarnings(data);
  if (sumWarning) warnings.push(sumWarning);
  const lostSecondAxis =
    chosen.yAxisNames?.length === 2 && !data.yAxisNames && CHART_TYPES[id].axisRoles !== "coordinates";
  if (lostSecondAxis && !data.series.some(({ unit }) => unit)) {
    warnings.push(
      "These series had two axes and now share one scale. If their units differ, use createBarLineChart with two y_axis_names.",
    );
  }
  const isPartial = args.series_names !== undefined && chosen.series.length < stored.series.length;
  if (isPartial && stored.title && !args.title) {
    warnings.push("The title was written for all of the stored series. Send a title for the ones picked.");
  }
  const aside = args.series_names
    ? []
    : stored.series.filter((series) => !chosen.series.some(({ name }) => name === series.name));
  if (aside.length > 0) {
    warnings.push(
      `${aside.length} more series, such as ${quote(aside[0]?.name)}, are not drawn. Name them in series_names to draw them.`,
    );
  }
  return { data, warnings };
}
