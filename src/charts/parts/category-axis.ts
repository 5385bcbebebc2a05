import type { Scene } from "../chart-type.ts";
import { FONT_SIZE, LINE_HEIGHT, lineCount, textWidth, widest, wrap } from "./text.ts";

export interface CategoryAxis {
  option: { type: "category"; axisLabel: object } & Record<string, unknown>;
  /** The room that its labels take, away from the plot. */
  depth: number;
}

const LABEL_GAP = 4;

const isDate = (label: string): boolean => label.length < 20 && /\d{2}/.test(label);

/** Whether a reader can supply the label from its neighbours, as with dates, months and numbers. */
export const isInSequence = (label: string): boolean =>
  isDate(label) || textWidth(label) < 28 || /^.{1,2}月$/.test(label);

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
      ...(everyLabel ? { interval: 0 } : { hideOverlap: true }),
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

/** Labels beneath a plot. They stay horizontal: wrapped, then shortened, then thinned out. */
export function categoriesAcross(
  scene: Scene,
  categories: string[],
  width: number,
): CategoryAxis & { losesNames: boolean } {
  const slot = width / categories.length - LABEL_GAP;
  const everyLabel = fitsEveryLabel(categories, slot);
  const format = (label: string): string =>
    everyLabel ? wrap(label, slot, 3) : wrap(label, Math.min(130, Math.max(70, width / 3.5)), 2);
  const sample = sampled(categories).map(format);
  const option = axisOption(scene, categories, format, everyLabel);
  if (!everyLabel) Object.assign(option.axisLabel, { padding: [0, 6] });
  return {
    option,
    depth: Math.max(1, ...sample.map(lineCount)) * LINE_HEIGHT + 8,
    losesNames: everyLabel ? sample.some((label) => label.includes("…")) : !sampled(categories).every(isInSequence),
  };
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
