/** Lays a data set out as rows and columns, the same way for its page, its workbook and its CSV. */
import type { Provenance } from "../../core/citation.ts";
import { lengthOf, xNamesCategories } from "../dataset.ts";
import type { Dataset, Flow, Series } from "../model.ts";
import { valueId } from "./links.ts";
import type { DataWords } from "./words.ts";

export interface GridValue {
  id: string;
  value: number | null;
  unit?: string;
  provenance?: Provenance;
}

export interface GridLine {
  label: string;
  /** Set when every value of the row or column has this unit. */
  unit?: string;
}

export interface GridRow extends GridLine {
  section?: string;
  isTotal?: boolean;
  /** One a column. */
  values: (GridValue | undefined)[];
}

export interface Grid {
  /** The head above the rows' labels. */
  corner: string;
  columns: GridLine[];
  rows: GridRow[];
}

/** A caller's own categories may well be periods. More than this many read better down the page. */
const MAX_CATEGORIES_ACROSS = 20;

function gridValue(series: Series, seriesIndex: number, categoryIndex: number): GridValue | undefined {
  const value = series.values[categoryIndex];
  if (value === undefined) return undefined;
  return {
    id: valueId(seriesIndex, categoryIndex),
    value,
    unit: series.unit,
    provenance: series.provenance?.[categoryIndex] ?? undefined,
  };
}

function flowGrid(flows: Flow[], unit: string | undefined, words: DataWords): Grid {
  return {
    corner: words.flow,
    columns: [{ label: words.value, unit }],
    rows: flows.map(({ source, target, value }, index) => ({
      label: `${source} → ${target}`,
      values: [{ id: valueId(0, index), value, unit }],
    })),
  };
}

function categoriesAcross({ categories, series }: Dataset): Grid {
  return {
    corner: "",
    columns: categories.map((label) => ({ label })),
    rows: series.map((one, seriesIndex) => ({
      label: one.name,
      unit: one.unit,
      section: one.section,
      isTotal: one.isTotal,
      values: categories.map((_, index) => gridValue(one, seriesIndex, index)),
    })),
  };
}

function categoriesDown(data: Dataset): Grid {
  const { categories, series, axisRoles, xAxisName } = data;
  return {
    corner: categories.length === 0 ? "#" : (xNamesCategories(axisRoles) && xAxisName) || "",
    columns: series.map(({ name, unit }) => ({ label: name, unit })),
    rows: Array.from({ length: lengthOf(data) }, (_, index) => ({
      label: categories[index] ?? String(index + 1),
      values: series.map((one, seriesIndex) => gridValue(one, seriesIndex, index)),
    })),
  };
}

function sharedUnit(values: (GridValue | undefined)[]): string | undefined {
  const units = new Set(values.flatMap((one) => (one && one.value !== null ? [one.unit] : [])));
  return units.size === 1 ? [...units][0] : undefined;
}

/** Puts the series of a report's table back into its rows, with a column for each period and head. */
function reportTable({ categories, series }: Dataset): Grid {
  const heads = [...new Set(series.map(({ head }) => head))];
  const isFilled = (one: Series, index: number): boolean => one.values[index] !== null || !!one.provenance?.[index];
  const columns = categories.flatMap((category, index) =>
    heads
      .filter((head) => series.some((one) => one.head === head && isFilled(one, index)))
      .map((head) => ({ label: head && head !== category ? `${category} · ${head}` : category, head, index })),
  );

  const rowsByIndex = new Map<number, GridRow>();
  for (const [seriesIndex, one] of series.entries()) {
    const { index = seriesIndex, label = one.name } = one.tableRow ?? {};
    const row = rowsByIndex.get(index) ?? { label, section: one.section, isTotal: one.isTotal, values: [] };
    rowsByIndex.set(index, row);
    row.values = columns.map((column, at) => {
      const belongsHere = column.head === one.head && isFilled(one, column.index);
      return belongsHere ? gridValue(one, seriesIndex, column.index) : row.values[at];
    });
  }
  const rows = [...rowsByIndex].sort(([a], [b]) => a - b).map(([, row]) => ({ ...row, unit: sharedUnit(row.values) }));
  const hasRowUnits = rows.every(({ unit, values }) => values.every((one) => !one || one.unit === unit));
  if (hasRowUnits) return { corner: "", columns, rows };

  const units = columns.map((_, at) => sharedUnit(rows.map(({ values }) => values[at])));
  return {
    corner: "",
    columns: columns.map(({ label }, at) => ({ label, unit: units[at] })),
    rows: rows.map((row) => ({
      ...row,
      unit: row.values.every((one, at) => !one || units[at]) ? undefined : row.unit,
    })),
  };
}

export function gridOf(data: Dataset, words: DataWords): Grid {
  if (data.flows) return flowGrid(data.flows, data.flowUnit, words);
  if (data.series.some(({ tableRow }) => tableRow)) return reportTable(data);
  const count = data.categories.length;
  const mayBePeriods = !data.categoryKind && count > 0 && count <= MAX_CATEGORIES_ACROSS;
  return data.categoryKind === "periods" || mayBePeriods ? categoriesAcross(data) : categoriesDown(data);
}

/** A value's unit when neither its row nor its column states it. */
export function unstatedUnit({ unit }: GridValue, row: GridLine, column: GridLine | undefined): string | undefined {
  return unit === row.unit || unit === column?.unit ? undefined : unit;
}
