import type { Chart } from "../../charts/model.ts";
import { footnotesOf } from "../../charts/notes.ts";
import { describeChart } from "../../charts/page/describe.ts";
import { titleOf, WORDS, type Words } from "../../charts/page/words.ts";
import { styleOf } from "../../charts/templates.ts";
import { tableToRead } from "../data/table.ts";
import { tableView } from "../data/table-view.ts";
import { button, element, externalLink } from "../dom.ts";
import type { Host } from "../host.ts";
import { isDark, onThemeChange } from "../theme.ts";
import { downloadButtons } from "./downloads.ts";
import { addKeyboard } from "./keyboard.ts";
import { Plot } from "./plot.ts";
import { Sources } from "./sources.ts";

/** Gives what surrounds the chart the colours of its template. */
function followTemplate(target: HTMLElement, template: string): void {
  const paint = (): void => {
    const { background, text, muted, grid, colors } = styleOf(template, isDark());
    for (const [name, color] of Object.entries({ background, text, muted, line: grid, accent: colors[0] })) {
      target.style.setProperty(`--${name}`, color ?? null);
    }
  };
  paint();
  onThemeChange(paint);
}

/** Lets the wheel scroll the surrounding page. With Ctrl, which is also what a pinch sends, it still zooms. */
function releaseWheel(frame: HTMLElement): void {
  const keepFromChart = (event: Event): void => {
    if (!(event as WheelEvent).ctrlKey) event.stopPropagation();
  };
  for (const type of ["wheel", "mousewheel"])
    frame.addEventListener(type, keepFromChart, { capture: true, passive: true });
}

function tableToggle(table: HTMLElement, words: Words): HTMLElement {
  const show = (shown: boolean): void => {
    table.hidden = !shown;
    toggle.ariaExpanded = String(shown);
  };
  const toggle = button(words.dataTable, () => show(toggle.ariaExpanded === "false"));
  show(false);
  return toggle;
}

function zoomReset(plot: Plot, words: Words): HTMLElement {
  const reset = button(words.resetZoom, () => {
    plot.zoomTo({});
    plot.element.focus({ preventScroll: true });
  });
  reset.hidden = true;
  plot.changes.addEventListener("zoom", () => {
    reset.hidden = !Object.values(plot.selection.zoom).some(Boolean);
  });
  return reset;
}

/** Fills `container` with the chart, its text alternative, its controls and its table. */
export function showChart(container: HTMLElement, chart: Chart, host: Host): void {
  const words = WORDS[chart.language];
  const title = titleOf(chart);
  // The chart draws its own title; the heading is for assistive technology.
  const heading = element(host.embedded ? "h3" : "h1", { class: "unseen" }, title);
  const frame = element("div", { class: "plot", tabindex: "0", role: "img" });
  frame.ariaLabel = words.labelled(title, describeChart(chart));
  const figure = element("figure", { class: "figure", lang: words.locale }, heading, frame);
  followTemplate(host.embedded ? figure : document.documentElement, chart.template);
  if (host.embedded) releaseWheel(frame);
  container.replaceChildren(figure);

  const plot = new Plot(frame, chart);
  plot.changes.addEventListener("hide", () => {
    frame.ariaLabel = words.labelled(title, describeChart(chart, plot.selection.hidden));
  });
  const sources = new Sources(chart, plot);
  const table = tableView(tableToRead(chart), words);
  table.append(...footnotesOf(chart).map((note) => element("p", { class: "note" }, note)));
  const controls = element(
    "div",
    { class: "controls" },
    tableToggle(table, words),
    zoomReset(plot, words),
    host.pageUrl && externalLink(words.openChart, host.pageUrl),
    downloadButtons(chart, plot, host),
  );
  figure.append(
    element("div", { class: "beneath" }, sources.element, controls, addKeyboard(plot, sources, words), table),
  );
}
