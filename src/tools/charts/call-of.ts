import type { Chart } from "../../charts/model.ts";
import type { ChartArguments } from "./parameters.ts";
import { TYPES_OF_TOOL } from "./types-of-tool.ts";

/** The tool and arguments that draw a chart of a caller's own data, such as one of the home page's examples. */
export function callOf({ type, data }: Chart): [name: string, args: ChartArguments & { chart_type: string }] {
  const [name = ""] = Object.entries(TYPES_OF_TOOL).find(([, ids]) => ids.some((id) => id === type)) ?? [];
  const { flows, series, categories } = data;
  const values = flows
    ? {
        sources: flows.map(({ source }) => source),
        targets: flows.map(({ target }) => target),
        values: flows.map(({ value }) => value),
      }
    : {
        categories: categories.length > 0 ? categories : undefined,
        series_names: series.map((each) => each.name),
        series_data: series.map((each) => each.values),
        series_types: data.seriesTypes,
        totals: data.totals,
      };
  const heading = { chart_type: type, title: data.title, subtitle: data.subtitle, source: data.source };
  return [name, { ...heading, ...values, x_axis_name: data.xAxisName, y_axis_names: data.yAxisNames }];
}
