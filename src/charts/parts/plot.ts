import type { SeriesOption } from "echarts";
import type { PlacedLegend } from "./legend.ts";
import type { Hovered, Tip } from "./tooltip.ts";
import type { Measure } from "./value-axis.ts";

/** The room that one category gets. */
export interface Slot {
  size: number;
  /** The categories run down the side, and their bars across. */
  down: boolean;
}

/** Values by category, to be laid out as columns or as rows. */
export interface Plot {
  categories: string[];
  /** The left axis, and perhaps a right one. */
  measures: [Measure, ...Measure[]];
  legend?: PlacedLegend;
  /** Room to keep at the right, for the names of lines. */
  margin?: number;
  /** Bars alone can be turned into rows. */
  shapes: "bars" | "some bars" | "no bars";
  marks(slot: Slot): SeriesOption[];
  describe(first: Hovered, all: Hovered[]): Tip;
}
