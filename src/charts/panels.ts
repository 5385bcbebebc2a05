/** Small multiples. Amounts in different currencies, and more units than a type has axes, get a panel for each unit. */
import { sidesOf } from "./axis-sides.ts";
import type { ChartType, DrawnData, DrawnSeries } from "./chart-type.ts";
import { hasValues, unitsOf } from "./dataset.ts";
import type { Dataset, Series } from "./model.ts";
import { colorAt } from "./parts/color.ts";
import { keysOf } from "./parts/keys.ts";
import { isSequence } from "./sequence.ts";
import type { Style } from "./templates.ts";
import { parseUnit } from "./unit.ts";

const currencyOf = (unit: string | undefined): string | undefined => parseUnit(unit ?? "")?.currency;

export function currenciesOf(series: Series[]): string[] {
  return [...new Set(unitsOf(series).flatMap((unit) => currencyOf(unit) ?? []))];
}

function needsPanels({ series }: Dataset, { rows, twoAxes }: ChartType): boolean {
  return !rows && (unitsOf(series).length > (twoAxes ? 2 : 1) || currenciesOf(series).length > 1);
}

/** The data at these categories alone. */
export function atCategories<Data extends Dataset>(data: Data, indexes: number[]): Data {
  const pick = <Item>(items: (Item | null)[]): (Item | null)[] => indexes.map((index) => items[index] ?? null);
  return {
    ...data,
    categories: indexes.map((index) => data.categories[index] ?? String(index + 1)),
    series: data.series.map((series) => ({
      ...series,
      values: pick(series.values),
      ...(series.provenance && { provenance: pick(series.provenance) }),
    })),
  };
}

/** A company that reports in another currency is no gap in this currency's panel, so it is left out of it. */
function withoutOtherCurrencies<Data extends Dataset>(panel: Data, all: Series[]): Data {
  const [own] = currenciesOf(panel.series);
  if (!own || isSequence(panel)) return panel;
  const others = all.filter(({ unit }) => (currencyOf(unit) ?? own) !== own);
  const hasValueAt = (series: Series[], index: number): boolean => series.some(({ values }) => values[index] != null);
  const kept = [...panel.categories.keys()].filter(
    (index) => hasValueAt(panel.series, index) || !hasValueAt(others, index),
  );
  return atCategories(panel, kept);
}

/** The data of each panel, in the order of the series. Most charts have one. */
export function panelsOf<Data extends Dataset>(data: Data, type: ChartType): Data[] {
  if (!needsPanels(data, type)) return [data];
  const units = unitsOf(data.series);
  // A series with no values, in a unit that no other has, stays in the first panel.
  const panelOf = (series: Series): number => Math.max(0, units.indexOf(series.unit));
  return units.map((_, index) => {
    const series = data.series.filter((each) => panelOf(each) === index);
    const panel = { ...data, series: series.toSorted((a, b) => Number(hasValues(b)) - Number(hasValues(a))) };
    return type.takes === "table" ? withoutOtherCurrencies(panel, data.series) : panel;
  });
}

/** Fixes each series' colour, shape and axis while all of them are still together. */
export function drawnData(data: Dataset, type: ChartType, style: Style): DrawnData {
  const keys = keysOf(data.series.map(({ name }) => name));
  const isSplit = needsPanels(data, type);
  const sides = type.twoAxes && !isSplit ? sidesOf(data) : [];
  const series = data.series.map((each, index): DrawnSeries => {
    const side = sides[index] ?? 0;
    const ownShape = type.legend === "shapes" ? data.seriesTypes?.[index] : undefined;
    return {
      ...each,
      key: keys[index] ?? "",
      color: colorAt(style, index),
      shape: ownShape ?? (type.legend === "lines" ? "line" : "bar"),
      side,
      axisName: isSplit ? undefined : data.yAxisNames?.[side],
    };
  });
  return { ...data, series };
}
