/** A pie of one row of a table adds up the row's columns, so the rules for totals have to be held against those. */
import { namesTotal } from "../core/totals.ts";
import type { ChartType } from "./chart-type.ts";
import type { Dataset, Series } from "./model.ts";

/** The one row of a report's table whose values this type would add up. */
export function rowAddedAlong({ addsUp, rows }: ChartType, { series, categories }: Dataset): Series | undefined {
  const [row, ...others] = series;
  return addsUp && rows?.length === 1 && row?.tableRow && others.length === 0 && categories.length > 1
    ? row
    : undefined;
}

/** The data with a series for each column of that row, and the row as its only category. */
export function columnsAsRows(data: Dataset, row: Series): Dataset {
  const series = data.categories.map((label, index) => ({
    name: label,
    values: [row.values[index] ?? null],
    unit: row.unit,
    ...(row.provenance && { provenance: [row.provenance[index] ?? null] }),
    isTotal: namesTotal(label) || undefined,
    tableRow: { index, label },
  }));
  return { ...data, categories: [row.name], series };
}
