import type { EChartsOption } from "echarts";
import { valueCountOf } from "../../charts/dataset.ts";
import { echarts } from "../../charts/echarts.ts";
import type { Chart } from "../../charts/model.ts";
import { buildOption, preferredHeight } from "../../charts/option.ts";
import { type Selection, withSelection, type ZoomRange } from "../../charts/picture/selection.ts";
import { isDark, onThemeChange } from "../theme.ts";

/** SVG stays sharp in print and its text can be found and translated; past this many values, canvas is faster. */
const MAX_SVG_VALUES = 3000;

/** A live chart that fills its element's width, and keeps its zoom and legend through every new layout. */
export class Plot {
  readonly instance: ReturnType<typeof echarts.init>;
  /** As last laid out. */
  option: EChartsOption = {};
  /** The latest zoom, in percent. */
  range = { start: 0, end: 100 };
  private layout = "";

  constructor(
    readonly element: HTMLElement,
    private readonly chart: Chart,
  ) {
    const { series, flows = [] } = chart.data;
    const count = valueCountOf(series) + flows.length;
    const renderer = count > MAX_SVG_VALUES ? "canvas" : "svg";
    this.instance = echarts.init(element, null, { renderer, width: 1, height: 1 });
    this.instance.on("datazoom", (event) => {
      const zoom = event as ZoomRange & { batch?: ZoomRange[] };
      const { start, end } = zoom.batch?.[0] ?? zoom;
      this.range = { start, end };
    });
    this.draw();
    // Drawing changes the element's height, which an observer may not do in its own frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(element);
    onThemeChange(() => this.draw());
  }

  selection(): Selection | undefined {
    if (!this.layout) return undefined;
    const { legend = [], dataZoom = [] } = this.instance.getOption() as {
      legend?: { selected: Selection["shown"] }[];
      dataZoom?: ZoomRange[];
    };
    const zoom = dataZoom.map(({ xAxisIndex, yAxisIndex, start, end }) => ({ xAxisIndex, yAxisIndex, start, end }));
    return { shown: legend[0]?.selected ?? {}, zoom };
  }

  /** Shows `span` percent of the chart, as near to starting at `start` as the ends allow. */
  zoom(start: number, span: number): void {
    const width = Math.min(100, span);
    const from = Math.max(0, Math.min(start, 100 - width));
    this.instance.dispatchAction({ type: "dataZoom", start: from, end: from + width });
  }

  private draw(): void {
    const width = this.element.clientWidth;
    const dark = isDark();
    const layout = `${width} ${dark}`;
    if (width === 0 || layout === this.layout) return;
    const selection = this.selection();
    const height = preferredHeight(this.chart, width);
    this.layout = layout;
    this.option = buildOption(this.chart, { width, height, dark, still: false });
    this.instance.resize({ width, height });
    this.instance.setOption(withSelection(this.option, selection), { notMerge: true });
  }
}
