import { type Fault, quote } from "../../core/refusal.ts";
import { hasSpareAxisName } from "../axis-sides.ts";
import type { ChartType } from "../chart-type.ts";
import { hasValues, unitsOf } from "../dataset.ts";
import type { Dataset } from "../model.ts";
import { CHART_TYPES, type ChartTypeId } from "../types/index.ts";
import { LIMITS } from "./limits.ts";

function formFaults(id: string, { takes, rows }: ChartType, { series, flows }: Dataset): Fault[] {
  if ((takes === "flows") !== (flows !== undefined)) {
    const [needed, held] = flows ? ["series", "flows"] : ["flows", "series"];
    return [
      {
        error: `A ${id} draws ${needed}, but 'data_id' holds ${held}.`,
        suggestion: `Send ${flows ? "series_data" : "sources, targets and values"} in place of data_id.`,
      },
    ];
  }
  if (rows && series.length !== rows.length) {
    const wanted = `${rows.length === 1 ? "1 row" : `${rows.length} rows`} (${rows.join(", ")})`;
    return [
      {
        error: `A ${id} takes ${wanted} in 'series_data', but there ${series.length === 1 ? "is 1" : `are ${series.length}`}.`,
        suggestion: `Send exactly ${wanted}, with one value for each category or point in a row.`,
      },
    ];
  }
  const length = series[0]?.values.length;
  return series.flatMap(({ values }, row) =>
    takes === "table" && values.length !== length
      ? {
          error: `Parameter 'series_data[${row}]' has ${values.length} values, but 'series_data[0]' has ${length}.`,
          suggestion: "Give every row the same length, with null where a value is missing.",
        }
      : [],
  );
}

/** Other types give each unit a panel, and each row of a scatter or bubble chart has a scale of its own. */
function unitFaults(id: string, { rows, axisRoles }: ChartType, { series }: Dataset): Fault[] {
  const units = unitsOf(series);
  if (axisRoles === "coordinates" || units.length <= (rows ? 1 : LIMITS.panels)) return [];
  const listed = units
    .slice(0, LIMITS.panels + 1)
    .map((unit) => `${unit ?? "no unit"} for ${quote(series.find((each) => each.unit === unit)?.name)}`);
  const room = rows ? "one scale" : `at most ${LIMITS.panels} panels`;
  return [
    {
      error: `A ${id} has ${room}, but the data has ${units.length} units: ${listed.join(", ")}.`,
      suggestion: "Different units or currencies never share an axis.",
    },
  ];
}

function axisNameFaults(id: string, type: ChartType, data: Dataset): Fault[] {
  if (!hasSpareAxisName(data, type)) return [];
  return [
    {
      error: `Parameter 'y_axis_names' has 2 names, but this ${id} has one value axis.`,
      suggestion:
        "Send one name. For two axes use createBarLineChart, with both 'bar' and 'line' in series_types, " +
        "or exactly two series in a bar_chart or line_chart.",
    },
  ];
}

/** Why this data cannot be drawn as this type. Empty when it can. */
export function unsuitability(id: ChartTypeId, data: Dataset): Fault[] {
  const type = CHART_TYPES[id];
  const form = formFaults(id, type, data);
  const drawable = form.length === 0 && (data.flows !== undefined || data.series.some(hasValues));
  return [
    ...form,
    ...unitFaults(id, type, data),
    ...axisNameFaults(id, type, data),
    ...(drawable ? (type.rules ?? []).flatMap((rule) => rule(data)) : []),
  ];
}

/** How the chart may mislead, each with its remedy. */
export function warningsFor(id: ChartTypeId, data: Dataset): string[] {
  const { cautions = [], takes, axisRoles } = CHART_TYPES[id];
  const unlabelled = takes === "table" && axisRoles !== "coordinates" && data.categories.length === 0;
  return [
    ...(data.warnings ?? []),
    ...(unlabelled ? ["The values are numbered from 1. Add categories to label them."] : []),
    ...cautions.flatMap((caution) => caution(data)),
  ];
}
