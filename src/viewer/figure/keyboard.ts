import type { LegendComponentOption } from "echarts";
import type { Words } from "../../charts/page/words.ts";
import { element } from "../dom.ts";
import type { Plot } from "./plot.ts";

/** An arrow key crosses what is in view in at most this many presses. */
const MAX_STEPS = 200;
const ZOOM_STEP = 2;

function first<T>(part: T | T[] | undefined): T | undefined {
  return Array.isArray(part) ? part[0] : part;
}

/** The keyboard's place in a chart: a point, and an entry of the legend. Each move returns what to announce. */
class Cursor {
  private point = -1;
  private entry = -1;

  constructor(
    private readonly plot: Plot,
    private readonly words: Words,
  ) {}

  private get categories(): unknown[] | undefined {
    const axis = first(this.plot.option.xAxis);
    return axis?.type === "category" && first(this.plot.option.tooltip)?.trigger === "axis" ? axis.data : undefined;
  }

  private get count(): number {
    return (this.categories ?? (first(this.plot.option.series)?.data as unknown[] | undefined) ?? []).length;
  }

  private get legend(): LegendComponentOption {
    return first(this.plot.option.legend) ?? {};
  }

  private get entryKey(): string | undefined {
    return (this.legend.data as { name: string }[] | undefined)?.[this.entry]?.name;
  }

  private get percent(): number {
    return (this.point / Math.max(1, this.count - 1)) * 100;
  }

  moveTo(point: number): string {
    const { instance, range, option } = this.plot;
    this.point = Math.max(0, Math.min(point, this.count - 1));
    const span = range.end - range.start;
    if (this.percent < range.start || this.percent > range.end) this.plot.zoom(this.percent - span / 2, span);
    if (this.categories) {
      // By position, which works whichever series are hidden or thinned.
      const { top, height } = first(option.grid) as { top: number; height: number };
      const x = instance.convertToPixel({ xAxisIndex: 0 }, this.point);
      instance.dispatchAction({ type: "showTip", x, y: top + height / 2 });
    } else {
      const root = first(option.series)?.type === "treemap" ? 1 : 0;
      instance.dispatchAction({ type: "showTip", seriesIndex: 0, dataIndex: this.point + root });
    }
    const lines = this.plot.element.querySelectorAll(".tip-head, .tip-row, .tip-source");
    return Array.from(lines, (line) => line.textContent).join(this.words.separator);
  }

  step(direction: number): string {
    const { start, end } = this.plot.range;
    const stride = Math.ceil((this.count * (end - start)) / 100 / MAX_STEPS);
    return this.moveTo(this.point < 0 ? Math.round((start / 100) * (this.count - 1)) : this.point + direction * stride);
  }

  zoom(factor: number): string {
    const { start, end } = this.plot.range;
    const span = Math.max((end - start) / factor, 100 / this.count);
    this.plot.zoom((this.point < 0 ? (start + end) / 2 : this.percent) - span / 2, span);
    return "";
  }

  chooseEntry(direction: number): string {
    const entries = this.legend.data?.length ?? 0;
    this.entry = Math.max(0, Math.min(this.entry + direction, entries - 1));
    return this.describeEntry();
  }

  toggleEntry(): string {
    this.entry = Math.max(0, this.entry);
    if (this.entryKey) this.plot.instance.dispatchAction({ type: "legendToggleSelect", name: this.entryKey });
    return this.describeEntry();
  }

  private describeEntry(): string {
    const { entryKey, legend, words } = this;
    if (!entryKey) return "";
    const label = typeof legend.formatter === "function" ? legend.formatter(entryKey) : entryKey;
    return words.labelled(label, this.plot.selection()?.shown[entryKey] === false ? words.hidden : words.shown);
  }
}

/** Makes the plot work from the keyboard. Returns the line that names the keys and says what each one did. */
export function addKeyboard(plot: Plot, words: Words): HTMLElement {
  const cursor = new Cursor(plot, words);
  const hideTip = (): string => {
    plot.instance.dispatchAction({ type: "hideTip" });
    return "";
  };
  const actions: Record<string, () => string> = {
    ArrowRight: () => cursor.step(1),
    ArrowLeft: () => cursor.step(-1),
    Home: () => cursor.moveTo(0),
    End: () => cursor.moveTo(Number.POSITIVE_INFINITY),
    ArrowDown: () => cursor.chooseEntry(1),
    ArrowUp: () => cursor.chooseEntry(-1),
    Enter: () => cursor.toggleEntry(),
    "+": () => cursor.zoom(ZOOM_STEP),
    "=": () => cursor.zoom(ZOOM_STEP),
    "-": () => cursor.zoom(1 / ZOOM_STEP),
    "0": () => cursor.zoom(0),
    Escape: hideTip,
  };
  const status = element("span", { role: "status" });
  plot.element.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.target !== plot.element || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    status.textContent = action();
  });
  return element("p", { class: "keys" }, words.keys, status);
}
