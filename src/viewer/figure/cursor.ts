import type { Tip } from "../../charts/chart-type.ts";
import type { ZoomAxis } from "../../charts/model.ts";
import type { CombinedPanel } from "../../charts/parts/combine.ts";
import type { Plot, Zoom } from "./plot.ts";

/** An arrow key crosses what is in view in at most this many presses. Zooming in reaches the points between. */
const MAX_STEPS = 200;
const WHOLE = { start: 0, end: 100 };

type Position = Partial<Record<ZoomAxis, number>>;

/** A range of `span` percent, as near to centred on `middle` as the ends allow. */
function rangeAround(middle: number, span: number): { start: number; end: number } {
  const start = Math.max(0, Math.min(middle - span / 2, 100 - span));
  return { start, end: Math.min(100, start + span) };
}

/** The keyboard's place among the points of a chart, counted through all of its panels. */
export class Cursor {
  private point: number | undefined;

  constructor(private readonly plot: Plot) {}

  private get count(): number {
    return this.plot.layout.panels.reduce((total, { points }) => total + points.count, 0);
  }

  /** Shows the point's tooltip, after moving a zoomed view to it, and returns what the tooltip says. */
  moveTo(point: number): Tip | undefined {
    this.point = Math.max(0, Math.min(point, this.count - 1));
    if (!this.isInView(this.point)) this.zoomBy(1);
    const place = this.placeOf(this.point);
    if (!place) return undefined;
    this.plot.hideTip();
    this.plot.instance.dispatchAction({ type: "showTip", ...this.targetOf(place.panel, place.index) });
    return place.panel.points.tipAt(place.index);
  }

  step(direction: 1 | -1): Tip | undefined {
    if (this.point === undefined) {
      const firstInView = Array.from({ length: this.count }).findIndex((_, point) => this.isInView(point));
      return this.moveTo(firstInView);
    }
    const [axis] = this.plot.zoomAxes;
    const { start, end } = (axis && this.plot.selection.zoom[axis]) ?? WHOLE;
    const stride = axis ? Math.ceil((this.count * (end - start)) / 100 / MAX_STEPS) : 1;
    return this.moveTo(this.point + direction * stride);
  }

  /** Zooms around the point, or around the middle of the view when there is none yet. */
  zoomBy(factor: number): void {
    const position = this.point === undefined ? {} : this.positionOf(this.point);
    const zoom: Zoom = {};
    for (const axis of this.plot.zoomAxes) {
      const { start, end } = this.plot.selection.zoom[axis] ?? WHOLE;
      const narrowest = this.plot.zoomAxes.length > 1 ? 0.01 : 100 / Math.max(1, this.count - 1);
      const span = Math.min(100, Math.max((end - start) / factor, narrowest));
      zoom[axis] = rangeAround(position[axis] ?? (start + end) / 2, span);
    }
    this.plot.zoomTo(zoom);
  }

  private placeOf(point: number): { panel: CombinedPanel; index: number } | undefined {
    let index = point;
    for (const panel of this.plot.layout.panels) {
      if (index < panel.points.count) return { panel, index };
      index -= panel.points.count;
    }
    return undefined;
  }

  private positionOf(point: number): Position {
    const place = this.placeOf(point);
    if (!place) return {};
    const { along, count, positionOf } = place.panel.points;
    return positionOf?.(place.index) ?? (along ? { [along]: (place.index / Math.max(1, count - 1)) * 100 } : {});
  }

  private isInView(point: number): boolean {
    const position = this.positionOf(point);
    return this.plot.zoomAxes.every((axis) => {
      const { start, end } = this.plot.selection.zoom[axis] ?? WHOLE;
      const percent = position[axis] ?? start;
      return percent >= start && percent <= end;
    });
  }

  /** A category is found by its pixel, which works even where its series are thinned or have gaps. */
  private targetOf({ points, grid, first }: CombinedPanel, index: number): object {
    const { along, markOf } = points;
    if (grid && (along === "x" || along === "y")) {
      const middle = { x: grid.left + grid.width / 2, y: grid.top + grid.height / 2 };
      return { ...middle, [along]: this.plot.instance.convertToPixel({ [`${along}AxisIndex`]: first[along] }, index) };
    }
    const { seriesIndex = 0, dataIndex = index } = markOf?.(index) ?? {};
    return { seriesIndex: first.series + seriesIndex, dataIndex };
  }
}
