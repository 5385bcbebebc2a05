import type { Mark, Tip, TipRow } from "../../charts/chart-type.ts";
import { citationUrl, provenanceLines } from "../../charts/citation.ts";
import type { Chart } from "../../charts/model.ts";
import { WORDS } from "../../charts/page/words.ts";
import { button, element, phraseLine } from "../dom.ts";
import type { Plot } from "./plot.ts";

/**
 * Leads from a point to where its values are printed. A panel under the chart has each value's place, or its formula
 * with the amount and link of every input. It stays until the next point is chosen, so a finger or Tab can reach it.
 */
export class Sources {
  readonly element: HTMLElement;
  readonly isCited: boolean;

  constructor(
    private readonly chart: Chart,
    plot: Plot,
  ) {
    this.isCited = chart.data.series.some(({ provenance }) => provenance);
    this.element = element("section", {
      class: "sources",
      hidden: "",
      "aria-label": WORDS[chart.language].sourceColumn,
    });
    if (!this.isCited) return;

    let isTouch = false;
    plot.element.addEventListener("pointerdown", ({ pointerType }) => {
      isTouch = pointerType === "touch";
    });
    plot.instance.on("click", (event) => {
      const tip = event.componentType === "series" ? plot.tipOf(event as Mark) : undefined;
      if (!tip) return;
      // Where a category has several bars, the click is for one of them.
      const clicked = tip.rows.filter(({ key }) => key === event.seriesName);
      const chosen = clicked.length > 0 ? { ...tip, rows: clicked } : tip;
      // A tap is the only way to see a tooltip, so it never leaves the page.
      if (isTouch) this.show(chosen);
      else this.open(chosen);
    });
    plot.changes.addEventListener("hide", () => this.show(undefined));
  }

  show(tip: Tip | undefined): void {
    const rows = tip?.rows.filter(({ provenance }) => provenance) ?? [];
    const close = button(WORDS[this.chart.language].close, () => this.show(undefined));
    const heading = element("header", {}, element("strong", {}, tip?.head));
    this.element.hidden = rows.length === 0;
    this.element.replaceChildren(...(rows.length > 0 ? [heading, ...rows.map((row) => this.rowView(row)), close] : []));
  }

  /** One printed value opens its page at once. Anything else has several things to say, and opens the panel. */
  open(tip: Tip): void {
    this.show(tip);
    const [only, ...others] = tip.rows.flatMap(({ provenance }) => provenance ?? []);
    const hasOnePlace = only?.kind === "printed" && others.length === 0;
    const firstLink = this.element.querySelector("a");
    if (hasOnePlace && citationUrl(only.citation, this.chart.data.documents)) {
      // Clicking the link itself lets a chat host open it.
      firstLink?.click();
      return;
    }
    firstLink?.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  private rowView({ name, value, provenance }: TipRow): HTMLElement {
    const { data, language } = this.chart;
    const lines = provenance ? provenanceLines(provenance, data.documents, language) : [];
    const heading = element("div", {}, WORDS[language].labelled(name, ""), element("strong", {}, value));
    return element("div", { class: "source" }, heading, ...lines.map(phraseLine));
  }
}
