/** The stored forms of chart data and charts. Stored objects outlive releases, so fields are only ever added. */
import type { CitedDocument, Provenance } from "../core/citation.ts";

export type Language = "en" | "zh";

export interface Series {
  name: string;
  /** One a category; null is a gap. */
  values: (number | null)[];
  /** "CNY", "USD/share", "%". Series with different units never share an axis. */
  unit?: string;
  /** One a value: where it is printed, how it was computed, or why it is a gap. */
  provenance?: (Provenance | null)[];
  /** The heading that a table's row stands under. */
  section?: string;
  /** The sum of other series, so it is never stacked on them or sliced beside them. */
  isTotal?: boolean;
  /** A chart leaves it out unless the caller names it: a share beside its amount, or a second breakdown of one total. */
  isAside?: boolean;
  /** The row of a printed table that the series comes from. A row with several heads or units gives several series. */
  tableRow?: {
    index: number;
    label: string;
    /** On a total that is printed above its parts: their indexes. Arithmetic alone would take the last for a difference. */
    partsBelow?: number[];
  };
  /** In a table with several heads for each period, the one that this series is under: "金额". */
  head?: string;
}

export interface Flow {
  source: string;
  target: string;
  value: number;
}

/** What the x and y axis names of a chart type stand for, when not for categories and values. */
export type AxisRoles = "shares" | "coordinates" | "bins" | "samples" | "cells";

/** What a `data_id` stands for. */
export interface Dataset {
  /** Empty when the values have no labels. */
  categories: string[];
  series: Series[];
  /** A Sankey chart's data, in place of categories and series. */
  flows?: Flow[];
  title?: string;
  subtitle?: string;
  xAxisName?: string;
  yAxisNames?: string[];
  /** The axis names carry over only to a type whose axes have the same roles. */
  axisRoles?: AxisRoles;
  seriesTypes?: ("bar" | "line")[];
  /** Repeated with every chart of this data. */
  warnings?: string[];
  /** What the person who opens the data must know, in its language. Pages, pictures and downloads show them. */
  notes?: string[];
  /** The caller's own line under the chart, such as "Company filings". */
  source?: string;
  /** The categories of a waterfall that are totals. Absent when they are to follow from the arithmetic. */
  totals?: string[];
  /** The unit of `flows`. */
  flowUnit?: string;
  /** The language of the titles and notes, when the labels alone would not tell. */
  language?: Language;
  /** Known for figures from reports, and absent for a caller's own labels. */
  categoryKind?: "periods" | "names";
  /** The documents that the series cite, by id. */
  documents?: Record<string, CitedDocument>;
}

/** Everything needed to draw one chart. */
export interface Chart {
  type: string;
  template: string;
  language: Language;
  data: Dataset;
}

export type ZoomAxis = "x" | "y";

/** The part of a chart that its reader has chosen to see. */
export interface Selection {
  /** The keys of the legend entries that are hidden. */
  hidden?: string[];
  /** In percent of each axis that is zoomed into. */
  zoom?: Partial<Record<ZoomAxis, { start: number; end: number }>>;
}

/** Where a chart is being drawn. */
export interface View extends Selection {
  width: number;
  height: number;
  dark: boolean;
  /** A still picture has no zoom slider and no scrolling legend. */
  still: boolean;
}
