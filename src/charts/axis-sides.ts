import type { ChartType } from "./chart-type.ts";
import { unitsOf } from "./dataset.ts";
import type { Dataset } from "./model.ts";
import { axisUnit } from "./unit.ts";

export type Side = 0 | 1;

/** The unit that the axis names put on the left. Failing that it is the bars' unit, and an amount before percent. */
function leftUnit({ series, seriesTypes, yAxisNames = [] }: Dataset): string | undefined {
  const units = unitsOf(series);
  const [left, right] = yAxisNames.map((name) => axisUnit(name)?.unit.text);
  if (left && units.includes(left)) return left;
  if (right && units.includes(right)) return units.find((unit) => unit !== right);
  const ofBars = unitsOf(series.filter((_, index) => seriesTypes?.[index] === "bar"));
  return (ofBars.length > 0 ? ofBars : units).toSorted((a, b) => Number(a === "%") - Number(b === "%"))[0];
}

/** The value axis of each series: 0 is the left one and 1 the right. Units decide before axis names do. */
export function sidesOf(data: Dataset): Side[] {
  const { series, seriesTypes, yAxisNames } = data;
  const units = unitsOf(series);
  if (units.length > 1) {
    const left = leftUnit(data);
    return series.map(({ unit }) => (unit !== left && units.includes(unit) ? 1 : 0));
  }
  if (yAxisNames?.length !== 2) return series.map(() => 0);
  const hasBarsAndLines = new Set(seriesTypes).size === 2;
  if (hasBarsAndLines) return series.map((_, index) => (seriesTypes?.[index] === "line" ? 1 : 0));
  return series.map((_, index) => (series.length === 2 && index === 1 ? 1 : 0));
}

/** Whether the data has two axis names, while this type would draw it on one value axis. */
export function hasSpareAxisName(data: Dataset, { twoAxes }: ChartType): boolean {
  return data.yAxisNames?.length === 2 && !(twoAxes && sidesOf(data).includes(1));
}
