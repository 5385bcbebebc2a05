import { McpServer } from "@modelcontextprotocol/server";
import { chartTools } from "../tools/charts/index.ts";
import type { Tool, ToolContext } from "../tools/define/define-tool.ts";
import { reportTools } from "../tools/reports/index.ts";
import { researchTools } from "../tools/research/index.ts";
import { callTool } from "./call-tool.ts";
import { registerPrompts } from "./prompts.ts";
import { registerViewerResource } from "./viewer-resource.ts";

export type Family = "reports" | "charts" | "research";

const TOOLS: Record<Family, Tool[]> = { reports: reportTools, charts: chartTools, research: researchTools };

const INSTRUCTIONS: Record<Family, string> = {
  reports: [
    "Financial reports of companies listed in CN-A, HK and US. A company's name works wherever its code does; look it up with searchCompanyInfo when a name is unclear.",
    "A report type is the issuer's fiscal year plus a4 (annual), q1, h2 (half-year, which is also a US second-quarter 10-Q) or q3: 2024a4.",
    "Start with the tool that answers directly:",
    "- getFinancialMetrics: any statement line, ratio or formula, by year, single quarter or trailing twelve months.",
    "- getFinancialTable: a whole statement or any other table, such as segments, joined across reports.",
    "- screenCompanies: rank, filter or count a market's companies.",
    "- listFinancialReports: what is loaded or was published. compareReports: what changed in a section.",
    "For anything else, search (financialKeywordSearch), then read the pages found (getFinancialReportPages). Give terms, not sentences, best in Simplified Chinese for CN-A and English for HK and US. Find a statement by its name with matchMode ALL. The first 3 to 5 pages hold the contents.",
    "Never retype or calculate a number: ask for a formula, and chart the data_id. Cite each figure's report and page with its url, and pass on any warnings. A missing figure is never zero.",
  ].join("\n"),
  research:
    "Reports and announcements of companies listed in mainland China, Hong Kong and the US. Search with a question that names the company and the year, fetch the pages found, and cite each with its url.",
  charts:
    "Chart tools return a link to an interactive page: give it to the user. Every chart also returns a data_id, " +
    "which any chart tool takes in place of the data. Use null for a missing value, never 0.",
};

/** Builds the server for one request. */
export function createServer(families: Family[], context: ToolContext): McpServer {
  const instructions = families.map((family) => INSTRUCTIONS[family]).join("\n\n");
  const mcp = new McpServer({ name: "folio", title: "Folio", version: "0.1.0" }, { instructions });
  const tools = families.flatMap((family) => TOOLS[family]).filter((tool) => tool.isOffered(context.env));

  // Handled here and not through registerTool, which would word bad arguments and unknown tools its own way.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", () => ({ tools: tools.map((tool) => tool.listing) }));
  mcp.server.setRequestHandler("tools/call", ({ params }) => callTool(params, tools, context));
  if (families.includes("reports")) registerPrompts(mcp, families.includes("charts"));
  if (families.includes("charts")) registerViewerResource(mcp, context.origin);
  // The SDK announces that its lists may change, for which clients hold a stream open. Ours never do.
  for (const list of ["prompts", "resources"] as const) {
    if (mcp.server.getCapabilities()[list]) mcp.server.registerCapabilities({ [list]: { listChanged: false } });
  }
  return mcp;
}
