import type { DataZoomComponentOption } from "echarts";
import type { Box, Scene, Zoom } from "../chart-type.ts";
import type { ZoomAxis } from "../model.ts";
import { colorAt, mix } from "./color.ts";

const MAX_WITHOUT_SLIDER = 24;
const SLIDER = 20;

/** The room that a slider takes beside a plot of this many categories. */
export function sliderRoom({ view }: Scene, count: number): number {
  return view.still || count <= MAX_WITHOUT_SLIDER ? 0 : SLIDER + 10;
}

/** How many of the categories along an axis are in view. */
export function countInView({ view }: Scene, axis: ZoomAxis, count: number): number {
  const { start = 0, end = 100 } = view.zoom?.[axis] ?? {};
  const indexAt = (percent: number): number => Math.round((percent / 100) * (count - 1));
  return Math.min(count, Math.max(2, indexAt(end) - indexAt(start) + 1));
}

/** Zoom along the categories, with a slider at the far edge of `outer` when the plot has left room for one. */
export function categoryZoom(axis: ZoomAxis, plot: Box, outer: Box, hasSlider: boolean): Zoom {
  const slider =
    axis === "y"
      ? { left: outer.left + outer.width - SLIDER, top: plot.top, width: SLIDER, height: plot.height }
      : { left: plot.left, top: outer.top + outer.height - SLIDER, width: plot.width - 4, height: SLIDER };
  return { axes: [axis], slider: hasSlider ? slider : undefined };
}

interface ZoomedPanel {
  zoom?: Zoom;
  points: { along?: string };
  first: Record<ZoomAxis, number>;
}

/** All panels zoom together. Each component's id starts with the name of its axis. */
export function zoomComponents({ style, view }: Scene, panels: ZoomedPanel[]): DataZoomComponentOption[] {
  return (["x", "y"] as const).flatMap((axis): DataZoomComponentOption[] => {
    const zoomed = panels.filter(({ zoom }) => zoom?.axes.includes(axis));
    if (zoomed.length === 0 || (view.still && !view.zoom?.[axis])) return [];
    const isCategories = zoomed.every(({ zoom }) => zoom?.axes.length === 1);
    const shared = {
      [`${axis}AxisIndex`]: zoomed.map(({ first }) => first[axis]),
      ...(isCategories && { minValueSpan: 1 }),
      ...view.zoom?.[axis],
    };
    // A drag stays free to scroll the page, and so does the wheel over a tall chart of rows.
    const gesture = { preventDefaultMouseMove: false, disabled: isCategories && axis === "y" };
    const sliders = zoomed.flatMap(({ zoom }) => zoom?.slider ?? []);
    return [
      { type: "inside", id: axis, ...shared, ...gesture },
      ...sliders.map((place, index) => ({
        type: "slider",
        id: `${axis} slider ${index}`,
        ...shared,
        ...place,
        showDetail: false,
        showDataShadow: false,
        brushSelect: false,
        borderColor: style.grid,
        backgroundColor: style.background,
        fillerColor: mix(style.background, colorAt(style, 0), 0.18),
        handleStyle: { color: style.background, borderColor: style.muted },
      })),
    ];
  });
}
