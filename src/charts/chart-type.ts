import type { EChartsOption, SeriesOption, TitleComponentOption } from "echarts";
import type { Provenance } from "../core/citation.ts";
import type { Fault } from "../core/refusal.ts";
import type { Side } from "./axis-sides.ts";
import type { AxisRoles, Dataset, Language, Series, View, ZoomAxis } from "./model.ts";
import type { Style } from "./templates.ts";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A series with what it keeps when others are hidden or drawn in another panel. */
export interface DrawnSeries extends Series {
  /** What ECharts and the legend know it by. */
  key: string;
  color: string;
  shape: "bar" | "line";
  side: Side;
  axisName?: string;
}

export interface DrawnData extends Dataset {
  series: DrawnSeries[];
}

/** What a chart type draws from: the series of one panel, without those that the reader has hidden. */
export interface Scene {
  data: DrawnData;
  language: Language;
  style: Style;
  view: View;
  /** The room left between the legend and the notes. */
  box: Box;
  /** One of several panels, whose heading already gives the unit. */
  isPanel: boolean;
  /** The categories are periods or numbers, so an axis may skip some of their labels. */
  isSequence: boolean;
}

export interface TipRow {
  name: string;
  value: string;
  color?: string;
  /** The key of the series that it is a value of. */
  key?: string;
  provenance?: Provenance | null;
}

/** What is said of one point, in its tooltip and to a screen reader. */
export interface Tip {
  head: string;
  rows: TipRow[];
}

/** A mark as ECharts identifies it. */
export interface Mark {
  seriesIndex: number;
  dataIndex: number;
}

/** The points of a drawing that a pointer or the keyboard can visit. */
export interface Points {
  count: number;
  tipAt(index: number): Tip;
  /** The axis of categories, when a point is a whole category and not one mark. */
  along?: ZoomAxis | "angle";
  /** How the category under the pointer is shown. */
  pointer?: "shadow" | "line" | "none";
  /** These two are needed unless point n is item n of the first series. */
  indexOf?(mark: Mark): number;
  markOf?(index: number): Mark;
  /** How far along each axis a mark is, in percent, so that a zoomed view can follow it. */
  positionOf?(index: number): Partial<Record<ZoomAxis, number>>;
}

export interface Zoom {
  axes: ZoomAxis[];
  /** Where the slider of the first axis goes, if there is one. */
  slider?: Box;
}

type Components = "xAxis" | "yAxis" | "polar" | "angleAxis" | "radiusAxis" | "visualMap";

/** One panel. Indexes of axes and series count within it. */
export interface Drawing extends Pick<EChartsOption, Components> {
  grid?: Box;
  series: SeriesOption[];
  /** Every free-standing text, such as an axis name. */
  texts?: TitleComponentOption[];
  points: Points;
  zoom?: Zoom;
}

export type Rule = (data: Dataset) => Fault[];
export type Caution = (data: Dataset) => string[];

export interface ChartType {
  /** A table has one value a category in each series; samples may differ in length. */
  takes: "table" | "samples" | "flows";
  /** What each row is, for a type that takes a fixed set of rows. Any other type draws a panel for each unit. */
  rows?: string[];
  /** Whether it can draw a second value axis, and so a second unit in one panel. */
  twoAxes?: boolean;
  axisRoles?: AxisRoles;
  /** It shows values as parts of a whole, so a total must not be among them. */
  addsUp?: boolean;
  /** What the legend lists and can hide. */
  legend?: "bars" | "lines" | "shapes" | "slices";
  /** Whether the drawing names every entry itself, so that a still picture needs no legend. */
  isSelfLabelled?(scene: Scene): boolean;
  /** Why data cannot be drawn truthfully. They run only on data of the right form. */
  rules?: Rule[];
  /** How a drawing of this data may mislead, each with its remedy, for the caller. */
  cautions?: Caution[];
  /** What the reader must know of how the data was read. */
  notes?(data: Dataset, language: Language): string[];
  /** The height that a panel needs, when that depends on the data. */
  height?(scene: Scene, usual: number): number;
  draw(scene: Scene): Drawing;
}
