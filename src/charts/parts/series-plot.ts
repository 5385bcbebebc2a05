import type { BarSeriesOption, LineSeriesOption } from "echarts";
import { sidesOf } from "../axis-sides.ts";
import type { Drawing, Scene } from "../chart-type.ts";
import { categoriesOf, extentOf, hasValues, seriesAt, unitsOf, valuesOf } from "../dataset.ts";
import { captionOf } from "../format.ts";
import type { Series } from "../model.ts";
import { WORDS } from "../words.ts";
import { colorAt } from "./color.ts";
import { drawColumns } from "./columns.ts";
import { keysOf } from "./keys.ts";
import { inLane, lanesOf } from "./lanes.ts";
import { placeLegend } from "./legend.ts";
import { barMarks, DENSE, labelsWithin } from "./marks.ts";
import type { Plot, Slot } from "./plot.ts";
import { type Hovered, type Tip, type TipRow, valueRow } from "./tooltip.ts";
import type { Measure } from "./value-axis.ts";

export interface SeriesPlot {
  /** How each series is drawn. */
  shape(index: number): "bar" | "line" | "area";
  marks(slot: Slot): (BarSeriesOption | LineSeriesOption)[];
  /** What differs from an axis that simply spans its series. */
  measure?: Partial<Measure>;
  margin?: number;
  withoutLegend?: boolean;
  /** Reworks the tooltip's rows, given the series that are toggled on. */
  annotate?(rows: TipRow[], shown: Series[], index: number): TipRow[];
}

const LONGEST_UNIT = 20;

/** Sent data has its unit only in an axis name, such as "USD million" or "Rainfall (mm)". */
function withAxisUnit(row: TipRow, axisName = ""): TipRow {
  const unit = /[(（]([^()（）]+)[)）]$/.exec(axisName)?.[1] ?? axisName;
  const isSaid = row.name.toLowerCase().includes(unit.toLowerCase()) || unit.includes(row.name);
  return isSaid || unit.length > LONGEST_UNIT ? row : { ...row, name: captionOf(row.name, unit) };
}

/** The tooltip of one category: a row for each series that is toggled on. */
export function categoryTip(scene: Scene, annotate?: SeriesPlot["annotate"]): (first: Hovered, all: Hovered[]) => Tip {
  const { data, style } = scene;
  const categories = categoriesOf(data);
  const sides = sidesOf(data);
  const rowOf = (index: number, dataIndex: number): TipRow => {
    const series = seriesAt(data, index);
    const row = valueRow(scene, series, dataIndex, colorAt(style, index));
    return series.unit || data.axisRoles ? row : withAxisUnit(row, data.yAxisNames?.[sides[index] ?? 0]);
  };
  return ({ dataIndex }, all) => {
    // Thinned series keep different points, so ECharts reports only some of them.
    const indexes = categories.length > DENSE ? data.series.keys() : new Set(all.map((each) => each.seriesIndex));
    const shown = [...indexes].sort((a, b) => a - b);
    const rows = shown.map((index) => rowOf(index, dataIndex));
    const series = shown.map((index) => seriesAt(data, index));
    return { head: categories[dataIndex] ?? "", rows: annotate?.(rows, series, dataIndex) ?? rows };
  };
}

/** Each series of the data as bars, a line or an area, on one value axis or two. */
function plotOf(scene: Scene, plot: SeriesPlot): Plot {
  const { data, language } = scene;
  const words = WORDS[language];
  const sides = sidesOf(data);
  const twoAxes = sides.includes(1);
  const names = data.series.map(({ name }) => name);
  const keys = keysOf(names);
  const measureOf = (side: number): Measure => {
    const series = data.series.filter((_, index) => sides[index] === side);
    const drawn = series.filter(hasValues);
    const [unit] = unitsOf(series);
    // A lone series has no legend to name it, and two axes must each say which series they measure.
    const needsName = twoAxes ? drawn.length <= 2 : names.length === 1 && names[0] !== words.value;
    const ownName = needsName ? drawn.map(({ name }) => name).join(words.and) : undefined;
    return {
      extent: extentOf(valuesOf(series)),
      fromZero: sides.some((each, index) => each === side && plot.shape(index) !== "line"),
      name: data.yAxisNames?.[side] || ownName,
      unit,
      ...plot.measure,
    };
  };
  const bars = names.filter((_, index) => plot.shape(index) === "bar").length;
  const lines = names.map((_, index) => plot.shape(index) === "line");
  const notes = data.series.map((series) => (hasValues(series) ? "" : ` (${words.noValue})`));
  return {
    categories: categoriesOf(data),
    measures: twoAxes ? [measureOf(0), measureOf(1)] : [measureOf(0)],
    legend: plot.withoutLegend ? undefined : placeLegend(scene, names, { lines, notes }),
    margin: plot.margin,
    shapes: bars === names.length ? "bars" : bars > 0 ? "some bars" : "no bars",
    marks: (slot) =>
      plot.marks(slot).map((marks, index) => ({ ...marks, name: keys[index], yAxisIndex: sides[index] })),
    describe: categoryTip(scene, plot.annotate),
  };
}

export function drawSeries(scene: Scene, plot: SeriesPlot): Drawing {
  return drawColumns(scene, plotOf(scene, plot));
}

/** Bars side by side, each with its value where those fit. */
export function groupedBars(scene: Scene): Plot {
  const { series } = scene.data;
  return plotOf(scene, {
    shape: () => "bar",
    measure: { labelled: true },
    marks(slot) {
      const labels = labelsWithin(scene, series, slot);
      const lanes = lanesOf(series);
      return series.map(({ values }, index) => ({
        ...barMarks(scene, values, index, labels[index]),
        ...inLane(lanes, index),
      }));
    },
  });
}
