import type { DataZoomComponentOption } from "echarts";
import type { Box, Scene } from "../chart-type.ts";
import { colorAt, mix } from "./color.ts";

const MAX_WITHOUT_SLIDER = 24;
const SLIDER = 20;

/** The room that a slider takes beside a plot of this many categories. */
export function sliderRoom({ view }: Scene, count: number): number {
  return view.still || count <= MAX_WITHOUT_SLIDER ? 0 : SLIDER + 10;
}

/** Zooming by wheel or pinch, which leaves a drag free to scroll the page. */
export const GESTURE_ZOOM = { type: "inside", preventDefaultMouseMove: false } as const;

/** Zoom along the categories: by gesture always, and by a slider at the far edge of `outer` when there are many. */
export function categoryZoom(
  scene: Scene,
  count: number,
  { plot, outer, down = false }: { plot: Box; outer: Box; down?: boolean },
): DataZoomComponentOption[] {
  const { style, view } = scene;
  if (view.still) return [];
  const axis = { ...(down ? { yAxisIndex: 0 } : { xAxisIndex: 0 }), minValueSpan: 1 };
  // A tall chart fills the window, where the wheel has to scroll the page.
  const gesture = { ...GESTURE_ZOOM, ...axis, disabled: down };
  if (sliderRoom(scene, count) === 0) return [gesture];
  const place = down
    ? { left: outer.left + outer.width - SLIDER, top: plot.top, width: SLIDER, height: plot.height }
    : { left: plot.left, top: outer.top + outer.height - SLIDER, width: plot.width - 4, height: SLIDER };
  const slider: DataZoomComponentOption = {
    type: "slider",
    ...axis,
    ...place,
    showDetail: false,
    showDataShadow: false,
    brushSelect: false,
    borderColor: style.grid,
    backgroundColor: style.background,
    fillerColor: mix(style.background, colorAt(style, 0), 0.18),
    handleStyle: { color: style.background, borderColor: style.muted },
  };
  return [gesture, slider];
}
