import { hasSpareAxisName } from "./axis-sides.ts";
import type { ChartType } from "./chart-type.ts";
import { unitsOf, xNamesCategories } from "./dataset.ts";
import type { AxisRoles, Dataset, Language } from "./model.ts";
import { WORDS } from "./words.ts";

/** Amounts as bars and percentages as lines; with no units to go by, the last series is the line. */
export function defaultSeriesTypes({ series }: Dataset): ("bar" | "line")[] {
  const units = unitsOf(series);
  const hasPercentages = series.some(({ unit }) => unit === "%");
  return series.map(({ unit }, index) => {
    if (hasPercentages) return unit === "%" ? "line" : "bar";
    if (units.some(Boolean)) return unit === units[0] ? "bar" : "line";
    return index > 0 && index === series.length - 1 ? "line" : "bar";
  });
}

export function defaultSeriesNames(count: number, language: Language, rows: string[] = []): string[] {
  const words = WORDS[language];
  if (count === 1) return [words.value];
  const known: Record<string, string | undefined> = words.rows;
  return Array.from({ length: count }, (_, index) => known[rows[index] ?? ""] ?? words.series(index + 1));
}

/** A saved table's first column is its labels. Where those are numbers and a plot of points lacks a row, they are x. */
function withLabelsAsX(data: Dataset, { axisRoles, rows = [] }: ChartType): Dataset {
  const { categories, series, xAxisName } = data;
  const lacksRow = axisRoles === "coordinates" && series.length === rows.length - 1 && categories.length > 0;
  if (!lacksRow || !categories.every((label) => /^-?\d+(\.\d+)?$/.test(label))) return data;
  return { ...data, categories: [], series: [{ name: xAxisName ?? "x", values: categories.map(Number) }, ...series] };
}

/** Stored data as another type takes it: without the axis names that would be untrue there. */
export function carriedOver(stored: Dataset, type: ChartType): Dataset {
  const data = { ...withLabelsAsX(stored, type) };
  if (data.axisRoles !== type.axisRoles) {
    const [from, to] = [data.axisRoles, type.axisRoles];
    const keepsCategories = xNamesCategories(from) && xNamesCategories(to);
    const valuesName = valuesAxisName(data);
    const categoriesName = keepsCategories ? data.xAxisName : undefined;
    data.xAxisName = to === "bins" ? valuesName : categoriesName;
    data.yAxisNames = valuesName && hasValuesOnY(to) ? [valuesName] : undefined;
  }
  if (hasSpareAxisName(data, type)) data.yAxisNames = undefined;
  return data;
}

function hasValuesOnY(roles: AxisRoles | undefined): boolean {
  return roles === undefined || roles === "samples";
}

/** The name of the one axis that measures the values themselves: a histogram's x axis, or a lone y axis. */
function valuesAxisName({ axisRoles, xAxisName, yAxisNames }: Dataset): string | undefined {
  if (axisRoles === "bins") return xAxisName;
  return hasValuesOnY(axisRoles) && yAxisNames?.length === 1 ? yAxisNames[0] : undefined;
}
