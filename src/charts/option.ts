import type { EChartsOption } from "echarts";
import type { Scene } from "./chart-type.ts";
import type { Chart, View } from "./model.ts";
import { inset, isNarrow } from "./parts/box.ts";
import { frame } from "./parts/frame.ts";
import { styleOf } from "./templates.ts";
import { CHART_TYPES, type ChartTypeId } from "./types/index.ts";

const TALLEST = 2400;
/** Roughly what the heading, legend and axes take from a chart's height. */
const SURROUNDINGS = 150;

/** The whole picture of a chart, laid out for one view. Pure, so the browser and the Worker draw alike. */
export function buildOption({ type, template, language, data }: Chart, view: View): EChartsOption {
  const style = styleOf(template, view.dark);
  const margin = isNarrow(view) ? 12 : 20;
  const whole = { left: 0, top: 0, width: view.width, height: view.height };
  const box = inset(whole, { left: margin, top: margin, right: margin, bottom: margin - 4 });
  const scene: Scene = { data, language, style, view, box };
  const framed = frame(scene);
  const drawing = CHART_TYPES[type as ChartTypeId].draw({ ...scene, box: framed.box });
  return {
    backgroundColor: style.background,
    textStyle: { fontFamily: style.font },
    animation: false,
    // A picture is taken once, so it cannot wait for marks that are drawn over several frames.
    ...(view.still && { progressive: 0 }),
    ...drawing,
    title: [...framed.texts, ...(drawing.title ?? [])],
  };
}

/** The height at which a chart reads well: greater for one that lists many rows. */
export function preferredHeight({ type, data }: Chart, width: number): number {
  const usual = Math.min(560, Math.max(440, width * 0.58));
  const needed = (CHART_TYPES[type as ChartTypeId].height?.(data) ?? 0) + SURROUNDINGS;
  return Math.round(Math.min(TALLEST, Math.max(usual, needed)));
}
