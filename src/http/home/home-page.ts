import { EXAMPLES } from "../../charts/examples.ts";
import type { Chart } from "../../charts/model.ts";
import { embedJson, escapeMarkup, pageStart } from "../../charts/page/markup.ts";
import { viewerTag } from "../../charts/page/stored-page.ts";
import { CURRENT_VIEWER } from "../../charts/storage/viewers.ts";
import { SAMPLE_COMPANIES } from "../../core/samples.ts";
import { callOf } from "../../tools/charts/call-of.ts";
import { clientSnippets, type Snippet } from "./client-snippets.ts";
import { FIRST_QUESTIONS, SAMPLE_CALL } from "./samples.ts";

const SUMMARY =
  "Folio is an MCP server. With it an AI assistant reads the reports of companies listed in mainland China, " +
  "Hong Kong and the US. Their numbers reach a chart or a spreadsheet without being retyped, and each one opens its page.";

export interface Home {
  origin: string;
  needsToken: boolean;
  /** A chart of the sample reports, when they are loaded. */
  cited?: Chart;
}

const copyable = (text: string): string => `<pre><code>${escapeMarkup(text)}</code></pre>`;

/** The page's script draws the chart in this element's place. */
const chartSlot = (chart: Chart): string =>
  `<div class="chart-slot"><script type="application/json">${embedJson(chart)}</script></div>`;

/** A call as JSON, with one argument a line. */
function callText(name: string, args: object): string {
  const lines = Object.entries(args)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return `{"name": "${name}", "arguments": {\n${lines.join(",\n")}\n}}`;
}

function citedSection(chart: Chart | undefined): string {
  if (!chart) return "";
  return `<article id="cited">
<p>Click a bar to see that number lit on its page, or a point to see its formula.</p>
${chartSlot(chart)}
<details><summary>The two calls that draw it</summary>
${copyable(callText("getFinancialMetrics", SAMPLE_CALL))}
${copyable(callText("createBarLineChart", { data_id: "THE_DATA_ID_OF_THAT_RESULT" }))}
</details>
</article>`;
}

function samplesSection(areLoaded: boolean): string {
  const companies = SAMPLE_COMPANIES.map(
    ({ name, market, stockCode }) => `<li><h3>${name}</h3><code>${market} ${stockCode}</code></li>`,
  );
  const status = areLoaded
    ? "Three fictional companies come with Folio, so these work as soon as you have connected."
    : "These need Folio's three fictional companies, which are not loaded here. " +
      "<code>npm start</code> loads them into an empty store, and this page then shows a chart that opens their reports.";
  return `<p>${status}</p>
<ul class="companies">${companies.join("")}</ul>
<div id="questions">${FIRST_QUESTIONS.map(copyable).join("\n")}</div>`;
}

function snippetSection({ client, instruction, code }: Snippet): string {
  return `<section class="snippet"><h3>${client}</h3><p>${instruction}</p>${copyable(code)}</section>`;
}

function exampleSection(chart: Chart): string {
  return `<article id="${chart.type}">${chartSlot(chart)}
<details><summary>The call for this <code>${chart.type}</code></summary>${copyable(callText(...callOf(chart)))}</details>
</article>`;
}

/** Complete without scripts, but for the charts, which `code` draws. */
export function homePage({ origin, needsToken, cited }: Home, code: string): string {
  return `${pageStart("en", "Folio: financial reports and charts for AI assistants")}
<meta name="description" content="${SUMMARY}">
</head>
<body>
<main class="home">
<header>
<p class="brand">Folio</p>
<h1>From a question to a chart that cites its pages</h1>
<p class="lead">${SUMMARY}</p>
</header>
${citedSection(cited)}
<h2>Connect</h2>
<p>The endpoint is <code>${escapeMarkup(origin)}/mcp</code>, over Streamable HTTP.
For fewer tools, use <code>/mcp/reports</code> or <code>/mcp/charts</code>.</p>
<div id="snippets">
${clientSnippets(`${origin}/mcp`, needsToken).map(snippetSection).join("\n")}
</div>
<h2>First questions</h2>
${samplesSection(cited !== undefined)}
<h2>Every chart type</h2>
<p>These are live: hover over them, click a legend, open a table. Their data is made up.</p>
<div id="gallery">
${EXAMPLES.map(exampleSection).join("\n")}
</div>
</main>
${viewerTag(CURRENT_VIEWER.hash)}
<script>${code}</script>
</body>
</html>
`;
}
