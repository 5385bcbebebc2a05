/** Moves the units that a caller wrote in names into the data, from where everything that shows a number takes them. */
import { sidesOf } from "./axis-sides.ts";
import type { Dataset, Series } from "./model.ts";
import { axisUnit, bracketedUnit, isNumeric, isSameUnit, parseUnit, statedUnit, type Unit } from "./unit.ts";

/** The name of the axis that measures each series, where there is one. */
function axisNamesOf(data: Dataset): (string | undefined)[] {
  const { series, axisRoles, xAxisName, yAxisNames = [] } = data;
  if (axisRoles === "bins") return series.map(() => xAxisName);
  if (axisRoles === "coordinates") return series.map((_, row) => [xAxisName, yAxisNames[0]][row]);
  const sides = sidesOf(data);
  const isUnclear = yAxisNames.length === 2 && !sides.includes(1);
  return sides.map((side) => (isUnclear ? undefined : yAxisNames[side]));
}

/** The unit that each series' axis name gives its values. */
export function axisUnitsOf(data: Dataset): (Unit | undefined)[] {
  const names = axisNamesOf(data);
  const units = new Map([...new Set(names)].map((name) => [name, axisUnit(name)?.unit]));
  return names.map((name) => {
    const unit = units.get(name);
    // A percent bar's "%" describes its shares, and a heatmap's "Days" its rows.
    if (data.axisRoles === "shares" && unit?.text === "%") return undefined;
    return data.axisRoles === "cells" && unit && !isNumeric(unit) ? undefined : unit;
  });
}

/**
 * Units in the series' own names: "Revenue (USD m)". On a shared axis they count only if every series gets one, from
 * its name or from its axis.
 */
function nameUnitsOf({ series, axisRoles }: Dataset, fromAxes: (Unit | undefined)[]): (Unit | undefined)[] {
  const units = series.map(({ name }) => bracketedUnit(name)?.unit);
  const isComplete = units.every((unit, row) => unit ?? series[row]?.unit ?? fromAxes[row]);
  return isComplete || axisRoles === "coordinates" ? units : [];
}

/** "In millions, except per share data" does not hold for every series. */
const HAS_EXCEPTIONS = /except|除/i;

/** A scale in the heading, such as "(in millions)", holds for data on one axis that has at most a currency so far. */
function headingUnit({ title = "", subtitle = "", series, yAxisNames, axisRoles }: Dataset): Unit | undefined {
  const isOnOneAxis = axisRoles !== "coordinates" && yAxisNames?.length !== 2;
  const [own, ...others] = new Set(series.map(({ unit }) => unit));
  if (!isOnOneAxis || others.length > 0 || series.some(({ provenance }) => provenance)) return undefined;
  const sign = parseUnit(own ?? "");
  const isBareCurrency = sign?.currency !== undefined && sign.scale === 1 && sign.word === "";
  if (own && !isBareCurrency) return undefined;
  const stated = [subtitle, title]
    .map((text) => (HAS_EXCEPTIONS.test(text) ? undefined : statedUnit(text)?.unit))
    .find((unit) => unit && unit.scale > 1);
  return stated && own && !stated.currency ? { ...stated, text: `${own} ${stated.text}` } : stated;
}

/**
 * Gives a unit to each series that lacks one. With `isRenamed`, the axis names are new and also correct a caller's
 * earlier units. A figure from a report always keeps its own.
 */
export function withUnits(data: Dataset, isRenamed = false): Dataset {
  if (data.flows) {
    const named = axisUnit(data.yAxisNames?.[0])?.unit.text;
    const flowUnit = named ?? data.flowUnit ?? headingUnit(data)?.text;
    return flowUnit ? { ...data, flowUnit } : data;
  }
  const fromAxes = axisUnitsOf(data);
  const fromNames = nameUnitsOf(data, fromAxes);
  const fromHeading = [...fromAxes, ...fromNames].some(Boolean) ? undefined : headingUnit(data);
  const found = data.series.map((_, row) => fromNames[row] ?? fromAxes[row] ?? fromHeading);
  const withUnit = (series: Series, row: number): Series => {
    const unit = found[row];
    if (!unit) return series;
    const mayChange = isRenamed && !series.provenance && (series.unit === "%") === (unit.text === "%");
    if (series.unit && !mayChange && unit !== fromHeading) return series;
    // One spelling for all, since series share an axis only when their units are the same text.
    return { ...series, unit: found.find((other) => other && isSameUnit(other, unit))?.text };
  };
  return { ...data, series: data.series.map(withUnit) };
}
