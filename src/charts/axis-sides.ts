import type { ChartType } from "./chart-type.ts";
import { unitsOf } from "./dataset.ts";
import type { Dataset } from "./model.ts";

export type Side = 0 | 1;

/** The value axis of each series: 0 is the left one and 1 the right. Units decide before axis names do. */
export function sidesOf({ series, seriesTypes, yAxisNames }: Dataset): Side[] {
  const units = unitsOf(series);
  if (units.length > 1) {
    const bars = unitsOf(series.filter((_, index) => seriesTypes?.[index] === "bar"));
    const left = (bars.length > 0 ? bars : units).toSorted((a, b) => Number(a === "%") - Number(b === "%"))[0];
    return series.map(({ unit }) => (unit !== left && units.includes(unit) ? 1 : 0));
  }
  if (yAxisNames?.length !== 2) return series.map(() => 0);
  if (new Set(seriesTypes).size === 2) return series.map((_, index) => (seriesTypes?.[index] === "line" ? 1 : 0));
  return series.map((_, index) => (series.length === 2 && index === 1 ? 1 : 0));
}

/** Whether the data has two axis names, while this type would draw it on one value axis. */
export function hasSpareAxisName(data: Dataset, { twoAxes }: ChartType): boolean {
  return data.yAxisNames?.length === 2 && !(twoAxes && sidesOf(data).includes(1));
}
