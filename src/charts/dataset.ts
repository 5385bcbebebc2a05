import { tidy } from "./format.ts";
import type { AxisRoles, Dataset, Series } from "./model.ts";

export type Values = Series["values"];
export type Extent = [low: number, high: number];

export function lengthOf(data: Dataset): number {
  return Math.max(data.categories.length, ...data.series.map(({ values }) => values.length));
}

export function valueCountOf(series: Series[]): number {
  return series.reduce((count, { values }) => count + values.length, 0);
}

/** The categories, or the positions from 1 when the values have no labels. */
export function categoriesOf(data: Dataset): string[] {
  if (data.categories.length > 0) return data.categories;
  return Array.from({ length: lengthOf(data) }, (_, index) => String(index + 1));
}

/** On a scatter chart or a histogram the x axis measures values, and its name says nothing of the labels. */
export function xNamesCategories(roles: AxisRoles | undefined): boolean {
  return roles === undefined || roles === "shares" || roles === "cells";
}

/** A series that the chart type's rules have shown to exist. */
export function seriesAt(data: Dataset, index: number): Series {
  return data.series[index] ?? { name: "", values: [] };
}

export function present(values: Values): number[] {
  return values.filter((value) => value !== null);
}

export function hasValues({ values }: Series): boolean {
  return values.some((value) => value !== null);
}

export function sum(values: Values): number {
  return tidy(values.reduce<number>((total, value) => total + (value ?? 0), 0));
}

export function extentOf(rows: Values[]): Extent {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const row of rows) {
    for (const value of row) {
      if (value === null) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low > high ? [0, 0] : [low, high];
}

export function magnitudeOf([low, high]: Extent): number {
  return Math.max(Math.abs(low), Math.abs(high));
}

export function valuesOf(series: Series[]): Values[] {
  return series.map(({ values }) => values);
}

/** The distinct units, in order. A series with no value at all has nothing to put on an axis, so it does not count. */
export function unitsOf(series: Series[]): (string | undefined)[] {
  return [...new Set(series.filter(hasValues).map(({ unit }) => unit))];
}
