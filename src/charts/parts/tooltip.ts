import type { TooltipComponentOption } from "echarts";
import type { Provenance } from "../../core/citation.ts";
import type { Scene } from "../chart-type.ts";
import { type Phrase, provenanceLines } from "../citation.ts";
import { exactNumber, withUnit } from "../format.ts";
import type { Series } from "../model.ts";
import { escapeMarkup } from "../page/markup.ts";
import { WORDS } from "../words.ts";

export interface TipRow {
  name: string;
  value: string;
  color?: string;
  provenance?: Provenance | null;
}

export interface Tip {
  head: string;
  rows: TipRow[];
}

/** What ECharts says of a mark under the pointer. */
export interface Hovered {
  seriesIndex: number;
  dataIndex: number;
  dataType?: string;
  value?: unknown;
}

const MAX_ROWS_UNSCROLLED = 12;

function phraseHtml({ text, url }: Phrase): string {
  const words = escapeMarkup(text);
  return url ? `<a href="${escapeMarkup(url)}" target="_blank" rel="noopener noreferrer">${words}</a>` : words;
}

// The viewer's policy forbids style attributes, so a series' colour is an SVG fill.
function rowHtml({ name, value, color, provenance }: TipRow, scene: Scene): string {
  const swatch = color
    ? `<svg class="tip-swatch" width="10" height="10"><rect width="10" height="10" rx="2" fill="${color}"/></svg>`
    : "";
  const lines = provenance ? provenanceLines(provenance, scene.data.documents, scene.language) : [];
  const notes = lines.map((line) => line.map(phraseHtml).join(""));
  return (
    `<div class="tip-row">${swatch}<span class="tip-name">${escapeMarkup(name)}</span> ` +
    `<span class="tip-value">${escapeMarkup(value)}</span></div>` +
    notes.map((html) => `<div class="tip-source">${html}</div>`).join("")
  );
}

/** One stored value, exact, with its unit and citation. */
export function valueRow({ language }: Scene, series: Series, index: number, color?: string): TipRow {
  const value = series.values[index] ?? null;
  return {
    name: series.name,
    value: value === null ? WORDS[language].noValue : withUnit(exactNumber(value), series.unit),
    color,
    provenance: series.provenance?.[index],
  };
}

/** Stands still, straight above or below the pointer, while the same mark is hovered, so that it can be entered. */
function restingPosition(): TooltipComponentOption["position"] {
  let mark = "";
  let position = [0, 0];
  return ([x, y], hovered, _element, _rectangle, { contentSize: [width, height], viewSize }) => {
    const [first] = [hovered].flat();
    const current = `${first?.seriesIndex} ${first?.dataIndex}`;
    if (current !== mark) {
      const above = y > height + 12 || y > viewSize[1] / 2;
      [mark, position] = [current, [x - width / 2, above ? y - height - 12 : y + 12]];
    }
    return position;
  };
}

export function tooltip(
  scene: Scene,
  trigger: "item" | "axis",
  describe: (first: Hovered, all: Hovered[]) => Tip,
): TooltipComponentOption {
  const { data, style, view } = scene;
  const enterable =
    data.series.some(({ provenance }) => provenance) ||
    (trigger === "axis" && data.series.length > MAX_ROWS_UNSCROLLED);
  return {
    trigger,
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
      `max-height:${Math.round(view.height * 0.7)}px;overflow:auto;white-space:normal;overflow-wrap:anywhere`,
    formatter: (parameters) => {
      const all = [parameters].flat() as Hovered[];
      if (!all[0]) return "";
      const { head, rows } = describe(all[0], all);
      const heading = head ? `<div class="tip-head">${escapeMarkup(head)}</div>` : "";
      return heading + rows.map((row) => rowHtml(row, scene)).join("");
    },
  };
}

/** Shades the category under the pointer. */
export function shadowPointer({ style }: Scene): TooltipComponentOption["axisPointer"] {
  return { type: "shadow", shadowStyle: { color: style.muted, opacity: 0.1 } };
}
