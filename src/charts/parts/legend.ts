import type { LegendComponentOption, TitleComponentOption } from "echarts";
import type { Box, Scene } from "../chart-type.ts";
import { WORDS } from "../words.ts";
import { inset, isNarrow } from "./box.ts";
import { mix } from "./color.ts";
import { keysOf } from "./keys.ts";
import { FONT_SIZE, note, shorten, textWidth } from "./text.ts";

const GAP = 12;
const ICON = 12;
const ROW = ICON + GAP + 1;

export interface PlacedLegend {
  legend?: LegendComponentOption;
  texts: TitleComponentOption[];
  /** The room left beneath it. */
  box: Box;
}

interface Entries {
  /** Which are lines. */
  lines?: boolean[];
  /** What follows each name. */
  notes?: string[];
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

/** A legend above the plot, for two names or more. A long one scrolls, or in a still picture counts what it omits. */
export function placeLegend(scene: Scene, names: string[], { lines = [], notes = [] }: Entries = {}): PlacedLegend {
  const { box, style, view, language } = scene;
  if (names.length < 2) return { texts: [], box };
  const keys = keysOf(names);
  const mostRows = view.still ? 5 : isNarrow(box) ? 4 : 2;
  const fitted = (width: number): string[] =>
    names.map((name, index) => shorten(name + (notes[index] ?? ""), Math.min(width, 340)));
  const rows = rowsOf(fitted(box.width - 24), box.width);
  const overflows = (rows.at(-1) ?? 1) > mostRows;
  const scrolls = overflows && !view.still;
  const labels = new Map(fitted(box.width - (scrolls ? 130 : 24)).map((label, index) => [keys[index], label]));
  const shown = overflows && view.still ? rows.indexOf(mostRows) : names.length;
  const height = (scrolls ? 1 : Math.min(rows.at(-1) ?? 1, mostRows)) * ROW;
  const omitted = WORDS[language].more(names.length - shown);
  return {
    legend: {
      type: scrolls ? "scroll" : "plain",
      data: keys.slice(0, shown).map((name, index) => ({
        name,
        icon: lines[index] ? "path://M0 0h12v3H0z" : "roundRect",
      })),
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
    texts: shown < names.length ? [note(scene, omitted, { left: box.left, top: box.top + height - ROW })] : [],
    box: inset(box, { top: height + 2 }),
  };
}
