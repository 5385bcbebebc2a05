import { echarts } from "../echarts.ts";
import type { Chart, Selection } from "../model.ts";
import { buildOption, preferredHeight } from "../option.ts";
import { describeChart } from "../page/describe.ts";
import { escapeMarkup } from "../page/markup.ts";
import { titleOf } from "../page/words.ts";

const WIDTH = 900;
/** One such character in a label would make the whole file unreadable. */
const NOT_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const LARGE_PICTURE = 100_000;
/** What ECharts ends each mark's tag with, for hovering and scripts. That is nearly half of a picture with many marks. */
const HOVER_ATTRIBUTES = /(?: (?:ecmeta_\w+|class)="[^"]*")+>/g;

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

/** A still SVG with its text alternative. The `.svg` link and the page's downloads are both drawn here. */
export function drawPicture(chart: Chart, dark = false, selection?: Selection): Picture {
  const view = { width: WIDTH, dark, still: true, ...selection };
  const size = { width: WIDTH, height: preferredHeight(chart, view) };
  const drawing = echarts.init(null, null, { renderer: "svg", ssr: true, ...size });
  try {
    drawing.setOption(buildOption(chart, { ...view, ...size }));
    const alternative = `<title>${escapeMarkup(titleOf(chart))}</title><desc>${escapeMarkup(describeChart(chart, selection?.hidden))}</desc>`;
    const svg = drawing.renderToSVGString().replace(">", () => ` role="img">${alternative}`);
    const lean = svg.length > LARGE_PICTURE ? svg.replace(HOVER_ATTRIBUTES, ">") : svg;
    return { svg: lean.replace(NOT_XML, "\uFFFD"), ...size };
  } finally {
    drawing.dispose();
  }
}
