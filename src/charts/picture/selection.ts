import type { EChartsOption } from "echarts";

export interface ZoomRange {
  xAxisIndex?: number;
  yAxisIndex?: number;
  /** In percent of the axis. */
  start: number;
  end: number;
}

/** The part of a chart that its reader has chosen to see. */
export interface Selection {
  /** By legend key; false is hidden. */
  shown: Record<string, boolean>;
  zoom: ZoomRange[];
}

/** Carries a selection over to a new layout, or to a still picture that has no legend or zoom of its own. */
export function withSelection(option: EChartsOption, selection: Selection | undefined): EChartsOption {
  if (!selection) return option;
  const zooms = [option.dataZoom ?? []].flat();
  return {
    ...option,
    legend: { ...(option.legend ?? { show: false }), selected: selection.shown },
    dataZoom: selection.zoom.map((range, index) => ({ type: "inside", ...zooms[index], ...range })),
  };
}
