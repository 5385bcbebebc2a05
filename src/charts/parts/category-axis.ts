import type { Scene } from "../chart-type.ts";
import { FONT_SIZE, LINE_HEIGHT, lineCount, shorten, widest, wrap } from "./text.ts";

export interface CategoryAxis {
  option: { type: "category"; axisLabel: object } & Record<string, unknown>;
  /** The room that its labels take, away from the plot. */
  depth: number;
}

const LABEL_GAP = 4;
const SHORT_STEP =
  /^(.?|.?\d.?|.{1,2}月|周.|jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)$/i;
const LONGEST_TURNED = 100;
/** In less room than this, too little of a shortened name is left to recognise. */
const MIN_SHORTENED = 56;

const isDate = (label: string): boolean => label.length < 20 && /\d{2}/.test(label);

/** Whether a reader can supply the label from its neighbours, as with dates, months and numbers. */
export const isInSequence = (label: string): boolean => isDate(label) || SHORT_STEP.test(label);

/** Labels spread evenly through a long list stand for all of it. */
function sampled(labels: string[]): string[] {
  const stride = Math.ceil(labels.length / 200);
  return labels.filter((_, index) => index % stride === 0 || index === labels.length - 1);
}

function axisOption(
  { style }: Scene,
  categories: string[],
  formatter: (label: string) => string,
  everyLabel: boolean,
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
      ...(everyLabel ? { interval: 0 } : { hideOverlap: true, textMargin: 0 }),
    },
  };
}

/** Whether every label can be shown: whole, or shortened and still told apart. Dates and numbers are never cut. */
function fitsEveryLabel(categories: string[], room: number): boolean {
  if (room < 7) return false;
  const fitted = categories.map((label) => wrap(label, room, 3));
  const cut = categories.filter((_, index) => fitted[index]?.includes("…"));
  if (room < 24) return cut.length === 0 && fitted.every((label) => lineCount(label) < 2 || !/\d/.test(label));
  return !cut.some(isDate) && new Set(fitted).size === new Set(categories).size;
}

/** Names on a slant, or on end where even that is too tight. */
function turned(scene: Scene, categories: string[], pitch: number): CategoryAxis {
  const format = (label: string): string => shorten(label, LONGEST_TURNED);
  const rotate = pitch >= LINE_HEIGHT * Math.SQRT2 ? 45 : 90;
  const option = axisOption(scene, categories, format, true);
  const depth = widest(categories.map(format)) * Math.sin((rotate * Math.PI) / 180) + LINE_HEIGHT + 6;
  return { option: { ...option, axisLabel: { ...option.axisLabel, rotate, margin: 12 } }, depth };
}

/**
 * Labels beneath a plot, horizontal wherever they can be: wrapped, then shortened. Past that, a sequence is thinned
 * out, while names are turned, since a reader cannot supply one that is skipped.
 */
export function categoriesAcross(
  scene: Scene,
  categories: string[],
  width: number,
): CategoryAxis & { crowdsNames: boolean } {
  const pitch = width / categories.length;
  const slot = pitch - LABEL_GAP;
  const everyLabel = fitsEveryLabel(categories, slot);
  const format = (label: string): string =>
    everyLabel ? wrap(label, slot, 3) : wrap(label, Math.min(130, Math.max(70, width / 3.5)), 2);
  const sample = sampled(categories).map(format);
  const crowdsNames = everyLabel
    ? sample.some((label) => label.includes("…"))
    : !sampled(categories).every(isInSequence);
  if (crowdsNames && pitch >= LINE_HEIGHT && slot < MIN_SHORTENED) {
    return { ...turned(scene, categories, pitch), crowdsNames };
  }
  const depth = Math.max(1, ...sample.map(lineCount)) * LINE_HEIGHT + 8;
  return { option: axisOption(scene, categories, format, everyLabel), depth, crowdsNames };
}

/** Labels to the left of a plot, the first at the top. */
export function categoriesDown(scene: Scene, categories: string[], height: number): CategoryAxis {
  const lines = Math.min(3, Math.floor(height / categories.length / LINE_HEIGHT));
  const format = (label: string): string => wrap(label, Math.min(260, scene.box.width * 0.36), Math.max(1, lines));
  return {
    option: { ...axisOption(scene, categories, format, lines > 0), inverse: true },
    depth: widest(sampled(categories).map(format)) + 10,
  };
}
