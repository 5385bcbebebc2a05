import type { EChartsOption, TitleComponentOption } from "echarts";
import type { Fault } from "../core/refusal.ts";
import type { AxisRoles, Dataset, Language, View } from "./model.ts";
import type { Style } from "./templates.ts";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** What a chart type draws from. */
export interface Scene {
  data: Dataset;
  language: Language;
  style: Style;
  view: View;
  /** The room left between the heading and the source line. */
  box: Box;
}

/** `title` holds every free-standing text, such as an axis name. */
export type Drawing = Omit<EChartsOption, "title"> & { title?: TitleComponentOption[] };

export type Rule = (data: Dataset) => Fault[];
export type Caution = (data: Dataset) => string[];

export interface ChartType {
  /** A table has one value a category in each series; samples may differ in length. */
  takes: "table" | "samples" | "flows";
  /** What each row is, for a type that takes a fixed set of rows. */
  rows?: string[];
  /** Whether it can draw a second value axis, and so a second unit. */
  twoAxes?: boolean;
  axisRoles?: AxisRoles;
  /** Why data cannot be drawn truthfully. They run only on data of the right form. */
  rules?: Rule[];
  /** How a drawing of this data may mislead, each with its remedy. */
  cautions?: Caution[];
  /** The plot height that it needs, when that grows with the data. */
  height?(data: Dataset, width: number): number;
  draw(scene: Scene): Drawing;
}
