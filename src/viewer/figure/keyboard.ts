import type { Tip } from "../../charts/chart-type.ts";
import type { Words } from "../../charts/page/words.ts";
import { element } from "../dom.ts";
import { Cursor } from "./cursor.ts";
import type { Plot } from "./plot.ts";
import type { Sources } from "./sources.ts";

const ZOOM_STEP = 2;

/** The keys that do something on this chart. */
function keysHint(plot: Plot, { isCited }: Sources, { keys }: Words): string {
  const hasLegend = plot.layout.legend.length > 0;
  return [keys.points, isCited && keys.source, hasLegend && keys.legend, plot.zoomAxes.length > 0 && keys.zoom]
    .filter(Boolean)
    .join(" · ");
}

/** Makes the plot work from the keyboard. Returns the line that names the keys and says what each one did. */
export function addKeyboard(plot: Plot, sources: Sources, words: Words): HTMLElement {
  const cursor = new Cursor(plot);
  let entry = -1;
  /** Set while the last move was among the points, and not within the legend. */
  let tip: Tip | undefined;

  const visit = (visited: Tip | undefined): string => {
    tip = visited;
    sources.show(tip);
    const rows = tip?.rows.map(({ name, value }) => `${name} ${value}`) ?? [];
    return [tip?.head, ...rows].filter(Boolean).join(words.separator);
  };
  const describeEntry = (): string => {
    const chosen = plot.layout.legend[entry];
    return chosen ? words.labelled(chosen.name, chosen.isHidden ? words.hidden : words.shown) : "";
  };
  const chooseEntry = (direction: number): string => {
    if (plot.layout.legend.length > 0) tip = undefined;
    entry = Math.max(0, Math.min(entry + direction, plot.layout.legend.length - 1));
    return describeEntry();
  };
  const activate = (): string => {
    if (tip && sources.isCited) {
      sources.open(tip);
      return "";
    }
    entry = Math.max(0, entry);
    const chosen = plot.layout.legend[entry];
    if (chosen) plot.toggle(chosen.key);
    return describeEntry();
  };
  const zoom = (factor: number): string => {
    plot.hideTip();
    cursor.zoomBy(factor);
    return "";
  };
  const dismiss = (): string => {
    plot.hideTip();
    return visit(undefined);
  };

  const actions: Record<string, () => string> = {
    ArrowRight: () => visit(cursor.step(1)),
    ArrowLeft: () => visit(cursor.step(-1)),
    Home: () => visit(cursor.moveTo(0)),
    End: () => visit(cursor.moveTo(Number.POSITIVE_INFINITY)),
    ArrowDown: () => chooseEntry(1),
    ArrowUp: () => chooseEntry(-1),
    Enter: activate,
    "+": () => zoom(ZOOM_STEP),
    "=": () => zoom(ZOOM_STEP),
    "-": () => zoom(1 / ZOOM_STEP),
    "0": () => zoom(0),
    Escape: dismiss,
  };
  const hint = element("div");
  const status = element("span", { role: "status" });
  plot.element.addEventListener("focus", () => hint.replaceChildren(keysHint(plot, sources, words)));
  plot.element.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.target !== plot.element || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    status.textContent = action();
  });
  // What was announced may have counted a series that a click has since hidden.
  plot.changes.addEventListener("hide", () => status.replaceChildren());
  return element("div", { class: "keys" }, hint, status);
}
