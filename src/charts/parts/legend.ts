import type { LegendComponentOption, PieSeriesOption, TitleComponentOption } from "echarts";
import type { Box, ChartType, Scene } from "../chart-type.ts";
import { hasValues } from "../dataset.ts";
import { WORDS } from "../words.ts";
import { inset, isNarrow } from "./box.ts";
import { mix } from "./color.ts";
import { slicesOf } from "./slices.ts";
import { FONT_SIZE, note, shorten, textWidth } from "./text.ts";

const GAP = 12;
const ICON = 12;
const ROW = ICON + GAP + 1;
const ICONS = { bar: "roundRect", line: "path://M0 0h12v3H0z" };

export interface LegendEntry {
  /** Its position among the series, or among the categories for a slice. */
  index: number;
  key: string;
  name: string;
  shape: "bar" | "line";
  /** It has something to draw. */
  hasMarks: boolean;
  isHidden: boolean;
}

export interface PlacedLegend {
  legend?: LegendComponentOption;
  texts: TitleComponentOption[];
  /** The room left beneath it. */
  box: Box;
}

/** What a legend lists. A lone series or slice needs none. */
export function legendEntries(scene: Scene, { legend }: ChartType): LegendEntry[] {
  if (!legend) return [];
  const { noValue } = WORDS[scene.language];
  const entries =
    legend === "slices"
      ? slicesOf(scene).map(({ index, key, label, value }) => ({
          index,
          key,
          name: label,
          shape: "bar" as const,
          hasMarks: value > 0,
        }))
      : scene.data.series.map((series, index) => {
          const hasMarks = hasValues(series);
          return {
            index,
            key: series.key,
            name: hasMarks ? series.name : `${series.name} (${noValue})`,
            shape: series.shape,
            hasMarks,
          };
        });
  const hidden = new Set(scene.view.hidden);
  return entries.length < 2 ? [] : entries.map((entry) => ({ ...entry, isHidden: hidden.has(entry.key) }));
}

/** ECharts lists only what some series has, so an empty pie stands in for the entries that are hidden. */
export function hiddenEntriesSeries(entries: LegendEntry[]): PieSeriesOption[] {
  const data = entries.filter(({ isHidden }) => isHidden).map(({ key }) => ({ name: key, value: 0 }));
  return data.length > 0
    ? [{ type: "pie", radius: 0, silent: true, showEmptyCircle: false, label: { show: false }, data }]
    : [];
}

/** The row that each entry lands on, from 1. */
function rowsOf(labels: string[], width: number): number[] {
  let row = 1;
  let used = 0;
  return labels.map((label) => {
    const entry = ICON + 6 + textWidth(label);
    if (used > 0 && used + entry > width) [row, used] = [row + 1, 0];
    used += entry + GAP;
    return row;
  });
}

/** A legend above the plot. A long one scrolls, or in a still picture counts what it omits. */
export function placeLegend({ box, style, view, language }: Scene, all: LegendEntry[]): PlacedLegend {
  const entries = view.still ? all.filter(({ isHidden }) => !isHidden) : all;
  if (entries.length === 0) return { texts: [], box };
  const maxRows = view.still ? 12 : isNarrow(box) ? 8 : 3;
  const fitted = (width: number): string[] => entries.map(({ name }) => shorten(name, Math.min(width, 400)));
  const rows = rowsOf(fitted(box.width - 24), box.width);
  const overflows = (rows.at(-1) ?? 1) > maxRows;
  const scrolls = overflows && !view.still;
  const labels = new Map(fitted(box.width - (scrolls ? 130 : 24)).map((label, index) => [entries[index]?.key, label]));
  const listed = overflows && view.still ? entries.slice(0, rows.indexOf(maxRows)) : entries;
  const height = (scrolls ? 1 : Math.min(rows.at(-1) ?? 1, maxRows)) * ROW;
  const omitted = WORDS[language].more(entries.length - listed.length);
  const lastRow = { left: box.left, top: box.top + height - ROW };
  return {
    legend: {
      type: scrolls ? "scroll" : "plain",
      data: listed.map(({ key, shape }) => ({ name: key, icon: ICONS[shape] })),
      selected: Object.fromEntries(all.map(({ key, isHidden }) => [key, !isHidden])),
      formatter: (key) => labels.get(key) ?? key,
      left: box.left,
      top: box.top,
      width: box.width,
      padding: 0,
      itemGap: GAP,
      itemWidth: ICON,
      itemHeight: ICON,
      itemStyle: { borderWidth: 0 },
      textStyle: { color: style.text, fontSize: FONT_SIZE },
      inactiveColor: mix(style.background, style.muted, 0.5),
      inactiveBorderWidth: 0,
      pageIconSize: 12,
      pageIconColor: style.text,
      pageIconInactiveColor: style.grid,
      pageTextStyle: { color: style.muted },
    },
    texts: listed.length < entries.length ? [note({ style }, omitted, lastRow)] : [],
    box: inset(box, { top: height + 2 }),
  };
}
