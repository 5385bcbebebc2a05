import type { Scene } from "../chart-type.ts";
import { MAX_NAMED } from "../sequence.ts";
import { isNarrow } from "./box.ts";
import { FONT_SIZE, LINE_HEIGHT, lineCount, shorten, widest, wrap } from "./text.ts";
import { countInView } from "./zoom.ts";

export interface CategoryAxis {
  option: { type: "category"; axisLabel: object } & Record<string, unknown>;
  /** The room that its labels take, away from the plot. */
  depth: number;
}

const LABEL_GAP = 4;
const MAX_LINES_ACROSS = 3;
const MAX_LINES_DOWN = 4;
const MAX_TURNED_WIDTH = 130;
/** In less room than this, too little of a shortened name is left to recognise. */
const MIN_SHORTENED_WIDTH = 90;
/** The most that two value axes usually take from a plot's width. */
const VALUE_AXES_WIDTH = 110;

/** Labels spread evenly through a long list stand for all of it. */
function sampled(labels: string[]): string[] {
  const stride = Math.ceil(labels.length / MAX_NAMED);
  return labels.filter((_, index) => index % stride === 0 || index === labels.length - 1);
}

function axisOption(
  { style }: Scene,
  categories: string[],
  formatter: (label: string) => string,
  showsEveryLabel: boolean,
): CategoryAxis["option"] {
  return {
    type: "category",
    data: categories,
    axisLine: { lineStyle: { color: style.muted } },
    axisTick: { show: false },
    axisLabel: {
      color: style.text,
      fontSize: FONT_SIZE,
      lineHeight: LINE_HEIGHT,
      formatter,
      ...(showsEveryLabel ? { interval: 0 } : { hideOverlap: true, textMargin: [0, 3] }),
    },
  };
}

/** Whether every label fits this width uncut. A date split into a tall column of scraps does not count. */
function fitWhole(categories: string[], room: number): boolean {
  if (room < 7) return false;
  return sampled(categories).every((label) => {
    const fitted = wrap(label, room, MAX_LINES_ACROSS);
    const isScraps = room < 24 && lineCount(fitted) > 1 && /\d/.test(label);
    return !isScraps && (!fitted.includes("…") || label.includes("…"));
  });
}

/** Whether names would be cut or skipped beneath their bars. On a phone they are not turned on a slant either. */
export function needsRows(
  { isSequence, box }: Scene,
  categories: string[],
  width = box.width - VALUE_AXES_WIDTH,
): boolean {
  if (isSequence || categories.length > MAX_NAMED) return false;
  const pitch = width / categories.length;
  if (fitWhole(categories, pitch - LABEL_GAP)) return false;
  return isNarrow(box) || pitch < LINE_HEIGHT * Math.SQRT2 || widest(categories) > MAX_TURNED_WIDTH;
}

/** Names on a slant, or on end where even that is too tight. */
function turned(scene: Scene, categories: string[], pitch: number): CategoryAxis {
  const format = (label: string): string => shorten(label, MAX_TURNED_WIDTH);
  const rotate = pitch >= LINE_HEIGHT * Math.SQRT2 && !isNarrow(scene.box) ? 45 : 90;
  const option = axisOption(scene, categories, format, true);
  const depth = widest(sampled(categories).map(format)) * Math.sin((rotate * Math.PI) / 180) + LINE_HEIGHT + 6;
  return { option: { ...option, axisLabel: { ...option.axisLabel, rotate, margin: 12 } }, depth };
}

/**
 * Labels beneath a plot, horizontal and wrapped wherever they can be. Past that, a sequence is thinned out, while
 * names are shortened or turned, since a reader cannot supply one that is skipped.
 */
export function categoriesAcross(scene: Scene, categories: string[], width: number): CategoryAxis {
  const pitch = width / countInView(scene, "x", categories.length);
  const room = pitch - LABEL_GAP;
  const showsEveryLabel = fitWhole(categories, room) || (!scene.isSequence && room >= MIN_SHORTENED_WIDTH);
  if (!showsEveryLabel && !scene.isSequence && pitch >= FONT_SIZE + 1) return turned(scene, categories, pitch);
  const format = (label: string): string =>
    showsEveryLabel
      ? wrap(label, room, MAX_LINES_ACROSS + 1)
      : wrap(label, Math.min(130, Math.max(70, width / 3.5)), 2);
  const depth = Math.max(1, ...sampled(categories).map(format).map(lineCount)) * LINE_HEIGHT + 8;
  return { option: axisOption(scene, categories, format, showsEveryLabel), depth };
}

function rowLabelWidth({ box }: Scene): number {
  return Math.min(280, box.width * 0.4);
}

/** How many lines the longest label beside a row takes. */
export function rowLabelLines(scene: Scene, categories: string[]): number {
  return Math.max(
    1,
    ...sampled(categories).map((label) => lineCount(wrap(label, rowLabelWidth(scene), MAX_LINES_DOWN))),
  );
}

/** Labels to the left of a plot whose rows are `pitch` apart, the first at the top. */
export function categoriesDown(scene: Scene, categories: string[], pitch: number): CategoryAxis {
  const lines = Math.min(MAX_LINES_DOWN, Math.floor(pitch / LINE_HEIGHT));
  const format = (label: string): string => wrap(label, rowLabelWidth(scene), Math.max(1, lines));
  return {
    option: { ...axisOption(scene, categories, format, lines > 0), inverse: true },
    depth: widest(sampled(categories).map(format)) + 10,
  };
}
