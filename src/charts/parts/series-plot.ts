import type { BarSeriesOption, LineSeriesOption } from "echarts";
import type { ChartType, Drawing, DrawnSeries, Scene, Tip, TipRow } from "../chart-type.ts";
import { categoriesOf, extentOf, hasValues, unitsOf, valuesOf } from "../dataset.ts";
import { gapsOf } from "../gaps.ts";
import { WORDS } from "../words.ts";
import { columnsHeight, drawColumns, heightWithLabels } from "./columns.ts";
import { barsInLanes, labelsWithin } from "./marks.ts";
import type { Plot, Slot } from "./plot.ts";
import { valueRow } from "./tooltip.ts";
import type { Measure } from "./value-axis.ts";

export interface SeriesPlot {
  /** One for each series of the scene, in order. */
  marks(slot: Slot): (BarSeriesOption | LineSeriesOption)[];
  /** What differs from an axis that simply spans its series. */
  measure?: Partial<Measure>;
  margin?: number;
  canTurn: boolean;
  /** The series whose marks do not show their own gaps. Default: all. */
  unmarked?: DrawnSeries[];
  /** Reworks the tooltip's rows for one category. */
  annotate?(rows: TipRow[], index: number): TipRow[];
}

/** The tooltip of one category: a row for each series. */
export function categoryTip(scene: Scene, annotate?: SeriesPlot["annotate"]): (index: number) => Tip {
  const categories = categoriesOf(scene.data);
  return (index) => {
    const rows = scene.data.series.map((series) => valueRow(scene, series, index, series.color));
    return { head: categories[index] ?? "", rows: annotate?.(rows, index) ?? rows };
  };
}

/** Each series of the scene on its value axis. When all series of one axis are hidden, the other takes its place. */
function plotOf(scene: Scene, plot: SeriesPlot): Plot {
  const { data, language } = scene;
  const words = WORDS[language];
  const [first = 0, ...others] = [...new Set(data.series.map(({ side }) => side))].sort();
  const measureOf = (side: number): Measure => {
    const series = data.series.filter((each) => each.side === side);
    const names = series.filter(hasValues).map(({ name }) => name);
    // A lone series has no legend to name it, and two axes must each say which series they measure.
    const needsName = others.length > 0 ? names.length <= 2 : data.series.length === 1 && names[0] !== words.value;
    return {
      extent: extentOf(valuesOf(series)),
      fromZero: series.some(({ shape }) => shape === "bar"),
      name: series[0]?.axisName || (needsName ? names.join(words.and) : undefined),
      unit: unitsOf(series)[0],
      ...plot.measure,
    };
  };
  return {
    categories: categoriesOf(data),
    measures: [measureOf(first), ...others.map(measureOf)],
    margin: plot.margin,
    canTurn: plot.canTurn,
    gaps: [...new Set(gapsOf(plot.unmarked ?? data.series).flat())],
    marks: (slot) =>
      plot.marks(slot).map((marks, index) => {
        const series = data.series[index];
        return { ...marks, name: series?.key, measure: series?.side === first ? 0 : 1 };
      }),
    tipAt: categoryTip(scene, plot.annotate),
  };
}

export function drawSeries(scene: Scene, plot: SeriesPlot): Drawing {
  return drawColumns(scene, plotOf(scene, plot));
}

/** Bars side by side, each with its value where those fit. */
export function groupedBars(scene: Scene): Plot {
  const { series } = scene.data;
  return plotOf(scene, {
    measure: { labelled: true },
    canTurn: true,
    unmarked: [],
    marks: (slot) => barsInLanes(scene, series, slot, labelsWithin(scene, series, slot)),
  });
}

/** The height of a chart with one bar for each category, and of a chart of lines. */
export const barsHeight: NonNullable<ChartType["height"]> = (scene, usual) =>
  columnsHeight(scene, usual, categoriesOf(scene.data));
export const linesHeight: NonNullable<ChartType["height"]> = (scene, usual) =>
  heightWithLabels(scene, usual, categoriesOf(scene.data));
