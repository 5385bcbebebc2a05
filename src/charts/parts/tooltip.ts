import type { TooltipComponentOption } from "echarts";
import type { Mark, Points, Scene, Tip, TipRow } from "../chart-type.ts";
import { citationsOf, citationUrl, type Phrase, provenanceLines } from "../citation.ts";
import { CITATION_WORDS } from "../citation-words.ts";
import { exactNumber, withUnit } from "../format.ts";
import type { Series } from "../model.ts";
import { escapeMarkup } from "../page/markup.ts";
import { WORDS } from "../words.ts";

/** Past this many rows, each cites only its page, and a click on its mark gives the rest. */
const MAX_ROWS_CITED_IN_FULL = 4;
const MAX_ROWS_UNSCROLLED = 12;

interface PanelPoints {
  points: Points;
  first: { series: number };
}

/** One stored value, exact, with its unit and where it comes from. */
export function valueRow(
  { language }: Scene,
  series: Series & { key?: string },
  index: number,
  color?: string,
): TipRow {
  const value = series.values[index] ?? null;
  return {
    name: series.name,
    value: value === null ? WORDS[language].noValue : withUnit(exactNumber(value), series.unit),
    color,
    key: series.key,
    provenance: series.provenance?.[index],
  };
}

/** What is said of the mark that ECharts reports. */
export function tipOf(panels: PanelPoints[], { seriesIndex, dataIndex }: Mark): Tip | undefined {
  const panel = panels.findLast(({ first }) => first.series <= seriesIndex);
  if (!panel) return undefined;
  const { points, first } = panel;
  return points.tipAt(points.indexOf?.({ seriesIndex: seriesIndex - first.series, dataIndex }) ?? dataIndex);
}

function phraseHtml({ text, url }: Phrase): string {
  const words = escapeMarkup(text);
  return url ? `<a href="${escapeMarkup(url)}" target="_blank" rel="noopener noreferrer">${words}</a>` : words;
}

function rowHtml({ name, value, color, provenance }: TipRow, { data, language }: Scene, isInFull: boolean): string {
  // The viewer's policy forbids style attributes, so a series' colour is an SVG fill.
  const swatch = color
    ? `<svg class="tip-swatch" width="10" height="10"><rect width="10" height="10" rx="2" fill="${color}"/></svg>`
    : "";
  const lines = provenance && isInFull ? provenanceLines(provenance, data.documents, language) : [];
  const pages = (isInFull ? [] : citationsOf(provenance)).map((citation) =>
    phraseHtml({ text: CITATION_WORDS[language].pages([citation.page]), url: citationUrl(citation, data.documents) }),
  );
  return (
    `<div class="tip-row">${swatch}<span class="tip-name">${escapeMarkup(name)}</span> ` +
    `<span class="tip-value">${escapeMarkup(value)}</span>` +
    `${pages.length > 0 ? ` <span class="tip-page">${pages.join(" ")}</span>` : ""}</div>` +
    lines.map((line) => `<div class="tip-source">${line.map(phraseHtml).join("")}</div>`).join("")
  );
}

/** Stands still, straight above or below the pointer, while the same mark is hovered, so that it can be entered. */
function restingPosition(): TooltipComponentOption["position"] {
  let mark = "";
  let position = [0, 0];
  return ([x, y], hovered, _element, _rectangle, { contentSize: [width, height], viewSize }) => {
    const [first] = [hovered].flat();
    const current = `${first?.seriesIndex} ${first?.dataIndex}`;
    if (current !== mark) {
      const isAbove = y > height + 12 || y > viewSize[1] / 2;
      [mark, position] = [current, [x - width / 2, isAbove ? y - height - 12 : y + 12]];
    }
    return position;
  };
}

/** The one tooltip of a chart. Its words come from the panel under the pointer. */
export function tooltip(scene: Scene, panels: PanelPoints[]): TooltipComponentOption {
  const { data, style, view } = scene;
  const { along, pointer = "none" } = panels[0]?.points ?? {};
  const hasLinks = data.series.some(({ provenance }) => provenance);
  const enterable = hasLinks || (along !== undefined && data.series.length > MAX_ROWS_UNSCROLLED);
  return {
    trigger: along ? "axis" : "item",
    axisPointer: {
      type: pointer,
      axis: along === "angle" ? "angle" : "auto",
      lineStyle: { color: style.muted },
      shadowStyle: { color: style.muted, opacity: 0.1 },
    },
    confine: true,
    enterable,
    ...(enterable && { position: restingPosition(), hideDelay: 400, transitionDuration: 0 }),
    backgroundColor: style.background,
    borderColor: style.muted,
    borderWidth: 1,
    padding: [8, 10],
    textStyle: { color: style.text, fontSize: 13, fontFamily: style.font },
    extraCssText:
      `box-sizing:border-box;width:max-content;max-width:${Math.min(460, view.width - 16)}px;` +
      `max-height:${Math.round(Math.min(520, view.height * 0.7))}px;overflow:auto;white-space:normal;overflow-wrap:anywhere`,
    formatter: (hovered) => {
      const [mark] = [hovered].flat() as Mark[];
      const tip = mark && tipOf(panels, mark);
      if (!tip) return "";
      const heading = tip.head ? `<div class="tip-head">${escapeMarkup(tip.head)}</div>` : "";
      return heading + tip.rows.map((row) => rowHtml(row, scene, tip.rows.length <= MAX_ROWS_CITED_IN_FULL)).join("");
    },
  };
}
