/** How chart tools and their results reach the viewer when a host shows it inline, as an MCP App. */

export const VIEWER_URI = "ui://folio/chart";

/** The `_meta` of every tool that draws a chart. */
export const VIEWER_TOOL_META = { ui: { resourceUri: VIEWER_URI } };

/** The key of the `Chart` in a result's `_meta`. */
export const CHART_META_KEY = "folio/chart";
