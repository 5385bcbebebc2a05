import type { Mark, Tip } from "../../charts/chart-type.ts";
import { valueCountOf } from "../../charts/dataset.ts";
import { echarts } from "../../charts/echarts.ts";
import type { Chart, Selection, ZoomAxis } from "../../charts/model.ts";
import { type Layout, layOut, preferredHeight } from "../../charts/option.ts";
import { tipOf } from "../../charts/parts/tooltip.ts";
import { isDark, onThemeChange } from "../theme.ts";

/** SVG stays sharp in print and its text can be found and translated; past this many values, canvas is faster. */
const MAX_SVG_VALUES = 3000;
/** How long a zoom must rest before the labels are laid out for it. */
const SETTLE_MS = 150;

export type Zoom = NonNullable<Selection["zoom"]>;

interface ZoomEvent {
  dataZoomId?: string;
  start: number;
  end: number;
}

/** A live chart that fills its element's width. Whatever the reader hides or zooms into, it is laid out anew for. */
export class Plot {
  readonly instance: ReturnType<typeof echarts.init>;
  layout: Layout = { option: {}, panels: [], legend: [] };
  readonly selection: Required<Selection> = { hidden: [], zoom: {} };
  /** Fires "zoom" and "hide". */
  readonly changes = new EventTarget();
  /** A larger chart has no labels on its marks, and leaves zooming to ECharts alone. */
  private readonly isSmall: boolean;
  private drawnFor = "";
  private legendPage = 0;
  private settling = 0;

  constructor(
    readonly element: HTMLElement,
    private readonly chart: Chart,
  ) {
    const { series, flows = [] } = chart.data;
    this.isSmall = valueCountOf(series) + flows.length <= MAX_SVG_VALUES;
    this.instance = echarts.init(element, null, { renderer: this.isSmall ? "svg" : "canvas", width: 1, height: 1 });
    this.instance.on("legendselectchanged", (event) => void this.toggle((event as { name: string }).name));
    this.instance.on("legendscroll", (event) => {
      this.legendPage = (event as { scrollDataIndex: number }).scrollDataIndex;
    });
    this.instance.on("datazoom", (event) => this.followZoom(event as ZoomEvent));
    this.fit();
    // Drawing changes the element's height, which an observer may not do in its own frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.fit())).observe(element);
    onThemeChange(() => this.fit());
  }

  get zoomAxes(): ZoomAxis[] {
    return [...new Set(this.layout.panels.flatMap(({ zoom }) => zoom?.axes ?? []))];
  }

  tipOf(mark: Mark): Tip | undefined {
    return tipOf(this.layout.panels, mark);
  }

  /** Hides or shows a legend entry. The last one with marks stays, since an empty chart would say nothing. */
  toggle(key: string): void {
    const { hidden } = this.selection;
    const next = hidden.includes(key) ? hidden.filter((other) => other !== key) : [...hidden, key];
    if (this.layout.legend.some((entry) => entry.hasMarks && !next.includes(entry.key))) this.selection.hidden = next;
    this.hideTip();
    this.draw();
    this.changes.dispatchEvent(new Event("hide"));
  }

  /** Zooms each axis to its range, and any other back to the whole. */
  zoomTo(zoom: Zoom): void {
    const batch = this.zoomAxes.map((axis) => ({ dataZoomId: axis, start: 0, end: 100, ...zoom[axis] }));
    if (batch.length === 0) return;
    this.instance.dispatchAction({ type: "dataZoom", batch });
    clearTimeout(this.settling);
    if (this.isSmall) this.draw();
  }

  hideTip(): void {
    this.instance.dispatchAction({ type: "hideTip" });
  }

  private followZoom(event: ZoomEvent & { batch?: ZoomEvent[] }): void {
    for (const { dataZoomId = "", start, end } of event.batch ?? [event]) {
      this.selection.zoom[dataZoomId.startsWith("y") ? "y" : "x"] =
        start <= 0 && end >= 100 ? undefined : { start, end };
    }
    this.changes.dispatchEvent(new Event("zoom"));
    if (this.isSmall) this.drawWhenSettled();
  }

  /** A new layout would take the slider from under a pointer that is still dragging it. */
  private drawWhenSettled(): void {
    clearTimeout(this.settling);
    this.settling = window.setTimeout(
      () => (this.element.matches(":active") ? this.drawWhenSettled() : this.draw()),
      SETTLE_MS,
    );
  }

  private fit(): void {
    if (`${this.element.clientWidth} ${isDark()}` !== this.drawnFor) this.draw();
  }

  private draw(): void {
    const width = this.element.clientWidth;
    if (width === 0) return;
    const unsized = { width, dark: isDark(), still: false, ...this.selection };
    const height = preferredHeight(this.chart, unsized);
    this.drawnFor = `${width} ${unsized.dark}`;
    this.layout = layOut(this.chart, { ...unsized, height });
    const { option } = this.layout;
    const legend = option.legend && { ...option.legend, scrollDataIndex: this.legendPage };
    if (width !== this.instance.getWidth() || height !== this.instance.getHeight())
      this.instance.resize({ width, height });
    this.instance.setOption({ ...option, legend }, { notMerge: true });
  }
}
