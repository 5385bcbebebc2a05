import type { BarSeriesOption } from "echarts";
import type { Series } from "../model.ts";

/**
 * The place of each series' bars within a category. Series that never meet, such as actual and forecast or one for
 * each currency, share a place, so that no bar stands off-centre beside an empty one.
 */
export function lanesOf(series: Series[]): number[] {
  const lanes: Series[][] = [];
  return series.map((each) => {
    const meets = ({ values }: Series): boolean =>
      values.some((value, at) => value !== null && each.values[at] !== null);
    const free = lanes.findIndex((others) => !others.some(meets));
    const lane = free < 0 ? lanes.length : free;
    lanes[lane] = [...(lanes[lane] ?? []), each];
    return lane;
  });
}

/** ECharts gives a stack one place, and nothing piles up in a stack of series that never meet. */
export function inLane(lanes: number[], index: number): Pick<BarSeriesOption, "stack"> {
  return lanes.filter((lane) => lane === lanes[index]).length > 1 ? { stack: `lane ${lanes[index]}` } : {};
}
