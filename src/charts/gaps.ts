import type { Series } from "./model.ts";

function isOccupied({ values, provenance }: Series, index: number): boolean {
  return values[index] != null || provenance?.[index]?.kind === "missing";
}

/**
 * The lane of each series: the place of its bars within a category. Series that never meet, such as actual and
 * forecast, share a lane, so that no bar stands off-centre beside an empty one.
 */
export function lanesOf(series: Series[]): number[] {
  const lanes: Series[][] = [];
  return series.map((each) => {
    const meets = (other: Series): boolean =>
      !each.values.some((_, index) => isOccupied(each, index)) ||
      other.values.some((_, index) => isOccupied(other, index) && isOccupied(each, index));
    const free = lanes.findIndex((others) => !others.some(meets));
    const lane = free < 0 ? lanes.length : free;
    lanes[lane] = [...(lanes[lane] ?? []), each];
    return lane;
  });
}

/** For each series, the positions at which a reader would miss a value: those that nothing else in its lane fills. */
export function gapsOf(series: Series[]): number[][] {
  const lanes = lanesOf(series);
  return series.map((each, row) => {
    const lane = series.filter((other, index) => other !== each && lanes[index] === lanes[row]);
    const isGap = (index: number): boolean =>
      each.values[index] === null && !lane.some((other) => isOccupied(other, index));
    return [...each.values.keys()].filter(isGap);
  });
}
