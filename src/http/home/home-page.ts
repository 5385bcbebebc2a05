import { escapeMarkup, pageStart } from "../../charts/page/markup.ts";
import { viewerTag } from "../../charts/page/stored-page.ts";
import { CURRENT_VIEWER } from "../../charts/storage/viewers.ts";
import { clientSnippets, type Snippet } from "./client-snippets.ts";

const SUMMARY =
  "Folio is an MCP server. With it an AI assistant searches the reports of companies listed in mainland China, " +
  "Hong Kong and the US, reads them page by page, and draws charts whose figures cite their pages.";

const STEPS = `<ol class="steps">
<li><h3>Find</h3><code>searchCompanyInfo</code><p>A company, by code or by name in English or Chinese.</p></li>
<li><h3>Read</h3><code>getFinancialMetrics</code><p>Its statement figures, each with its page and printed row.</p></li>
<li><h3>Chart</h3><code>createBarLineChart</code><p>An id stands in for the data, so no number is retyped.</p></li>
</ol>`;

function snippetSection({ client, instruction, code }: Snippet): string {
  return `<section class="snippet"><h3>${client}</h3><p>${instruction}</p><pre><code>${escapeMarkup(code)}</code></pre></section>`;
}

/** Complete without scripts, but for the gallery, which `code` draws. */
export function homePage(origin: string, needsToken: boolean, code: string): string {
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
${STEPS}
<h2>Connect</h2>
<p>The endpoint is <code>${escapeMarkup(origin)}/mcp</code>, over Streamable HTTP.
For fewer tools, use <code>/mcp/reports</code> or <code>/mcp/charts</code>.</p>
<div id="snippets">
${clientSnippets(`${origin}/mcp`, needsToken).map(snippetSection).join("\n")}
</div>
<h2>Every chart type</h2>
<p>These are live: hover over them, click a legend, open a table. Their data is made up.</p>
<div id="gallery"></div>
</main>
${viewerTag(CURRENT_VIEWER.hash)}
<script>${code}</script>
</body>
</html>
`;
}
