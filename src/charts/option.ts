import type { EChartsOption } from "echarts";
import type { Scene } from "./chart-type.ts";
import type { Chart, View } from "./model.ts";
import { inset, isNarrow } from "./parts/box.ts";
import { frame } from "./parts/frame.ts";
import { styleOf } from "./templates.ts";
import { CHART_TYPES, type ChartTypeId } from "./types/index.ts";

const TALLEST = 2400;
/** Roughly what the margins, legend and axes take from a chart's height. */
const SURROUNDINGS = 120;

function sceneOf({ template, language, data }: Chart, view: View): Scene {
  const margin = isNarrow(view) ? 12 : 20;
  const whole = { left: 0, top: 0, width: view.width, height: view.height };
  const box = inset(whole, { left: margin, top: margin, right: margin, bottom: margin - 4 });
  return { data, language, style: styleOf(template, view.dark), view, box };
}

/** The whole picture of a chart, laid out for one view. Pure, so the browser and the Worker draw alike. */
export function buildOption(chart: Chart, view: View): EChartsOption {
  const scene = sceneOf(chart, view);
  const { texts, box } = frame(scene);
  const drawing = CHART_TYPES[chart.type as ChartTypeId].draw({ ...scene, box });
  return {
    backgroundColor: scene.style.background,
    textStyle: { fontFamily: scene.style.font },
    animation: false,
    // A picture is taken once, so it cannot wait for marks that are drawn over several frames.
    ...(view.still && { progressive: 0 }),
    ...drawing,
    title: [...texts, ...(drawing.title ?? [])],
  };
}

/** The height at which a chart reads well: greater for a long heading, or for many rows. */
export function preferredHeight(chart: Chart, width: number): number {
  const scene = sceneOf(chart, { width, height: TALLEST, dark: false, still: false });
  const framing = scene.box.height - frame(scene).box.height;
  const usual = Math.min(520, Math.max(400, width * 0.54));
  const needed = (CHART_TYPES[chart.type as ChartTypeId].height?.(chart.data, width) ?? 0) + SURROUNDINGS;
  return Math.round(Math.min(TALLEST, Math.max(usual, needed) + framing));
}
