import type { McpServer } from "@modelcontextprotocol/server";
import appCode from "../../dist/app.txt";
import { VIEWER_URI } from "../charts/app-meta.ts";
import { pageStart } from "../charts/page/markup.ts";
import { CURRENT_VIEWER } from "../charts/storage/viewers.ts";

const MIME_TYPE = "text/html;profile=mcp-app";

function appPage(): string {
  return `${pageStart("en", "Folio")}
</head>
<body><script>${CURRENT_VIEWER.code}</script><script>${appCode}</script></body>
</html>
`;
}

/** Offers the viewer to hosts that show MCP Apps. It reaches only this server, to fetch a large chart. */
export function registerViewerResource(mcp: McpServer, origin: string): void {
  const _meta = { ui: { csp: { connectDomains: [origin] }, prefersBorder: true } };
  const listing = { title: "Chart viewer", description: "Draws a chart tool's result.", mimeType: MIME_TYPE, _meta };
  mcp.registerResource("chart-viewer", VIEWER_URI, listing, () => ({
    contents: [{ uri: VIEWER_URI, mimeType: MIME_TYPE, text: appPage(), _meta }],
  }));
}
