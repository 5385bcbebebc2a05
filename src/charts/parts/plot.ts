import type { ScatterSeriesOption, SeriesOption } from "echarts";
import type { Scene, Tip } from "../chart-type.ts";
import type { Measure } from "./value-axis.ts";

/** The room that one category gets. */
export interface Slot {
  /** Along the axis of categories. */
  size: number;
  /** Along the axis of values. */
  length: number;
  /** How many categories are in view. */
  count: number;
  /** The categories run down the side, and their bars across. */
  down: boolean;
}

/** A series of a plot, with the index of the measure that it is drawn against. */
export type PlotMarks = SeriesOption & { measure?: number };

/** Values by category, to be laid out as columns or as rows. */
export interface Plot {
  categories: string[];
  /** The left axis, and perhaps a right one. */
  measures: [Measure, ...Measure[]];
  /** Room to keep at the right, for the names of lines. */
  margin?: number;
  /** Bars, boxes and dots can be turned into rows. Lines cannot. */
  canTurn: boolean;
  /** The categories at which a value is missing, when the marks do not show that themselves. */
  gaps?: number[];
  marks(slot: Slot): PlotMarks[];
  tipAt(index: number): Tip;
}

/** Past this many, a cross for each gap would be a smear. */
const MAX_MARKED_GAPS = 200;
const CROSS = "path://M1 0L5 4L9 0L10 1L6 5L10 9L9 10L5 6L1 10L0 9L4 5L0 1Z";

/** The look of the cross that marks a missing value. */
export function gapMarks({ style }: Scene): ScatterSeriesOption {
  return { type: "scatter", symbol: CROSS, symbolSize: 8, itemStyle: { color: style.text, opacity: 1 }, z: 5 };
}

/** The plot's series on their axes, then a cross for each gap. The crosses stand on a hidden axis of their own. */
export function seriesOf(scene: Scene, plot: Plot, slot: Slot): { series: SeriesOption[]; gapAxes: object[] } {
  const axisIndex = slot.down ? "xAxisIndex" : "yAxisIndex";
  const series = plot
    .marks(slot)
    .map(({ measure = 0, ...marks }) => ({ ...marks, [axisIndex]: measure }) as SeriesOption);
  const { gaps = [], measures, categories } = plot;
  if (gaps.length === 0 || gaps.length > MAX_MARKED_GAPS) return { series, gapAxes: [] };
  const missing = new Set(gaps);
  const crosses = {
    ...gapMarks(scene),
    [axisIndex]: measures.length,
    data: categories.map((_, index) => (missing.has(index) ? 0 : "-")),
    // On the axis itself, a cross is neither mistaken for a value nor lost inside a bar.
    symbolSize: 10,
    clip: false,
  };
  return { series: [...series, crosses], gapAxes: [{ type: "value", min: 0, max: 1, show: false }] };
}
