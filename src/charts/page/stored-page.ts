/**
 * The page kept in R2. It is also the only copy of a chart's data, so `CHART_START`, `SCRIPT_END` and `viewerTag`
 * are part of the stored format: every later release has to find them in pages written today.
 */
import { upgraded } from "../format-1.ts";
import type { Chart } from "../model.ts";
import { embedJson, escapeMarkup, pageStart } from "./markup.ts";
import { titleOf, WORDS } from "./words.ts";

const CHART_START = '<script type="application/json" id="chart">';
const SCRIPT_END = "</script>";

export function viewerTag(hash: string): string {
  return `<script src="/charts/viewer/${hash}.js"></script>`;
}

export function writePage(chart: Chart, viewerHash: string): string {
  const words = WORDS[chart.language];
  const title = titleOf(chart);
  return `${pageStart(words.locale, title)}
<meta property="og:title" content="${escapeMarkup(title)}">
<meta property="og:description" content="${escapeMarkup(chart.data.subtitle || words.interactiveChart)}">
</head>
<body>
<noscript>${words.needsScript}</noscript>
${CHART_START}${embedJson(chart)}${SCRIPT_END}
${viewerTag(viewerHash)}
</body>
</html>
`;
}

export function readPage(page: string): Chart {
  const start = page.indexOf(CHART_START) + CHART_START.length;
  const chart: Chart = JSON.parse(page.slice(start, page.indexOf(SCRIPT_END, start)));
  return { ...chart, data: upgraded(chart.data) };
}
