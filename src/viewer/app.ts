/** Connects the viewer to a chat host that shows it inline, as an MCP App. */
import { App, type AppEventMap, applyDocumentTheme, type McpUiHostContext } from "@modelcontextprotocol/ext-apps";
import { CHART_META_KEY } from "../charts/app-meta.ts";
import { dataUrlOf } from "../charts/data/links.ts";
import type { Chart } from "../charts/model.ts";
import { readPage } from "../charts/page/stored-page.ts";
import { WORDS } from "../charts/page/words.ts";
import { element, externalLink } from "./dom.ts";

const app = new App({ name: "Folio", version: "1" });
const main = document.body.appendChild(element("main", { class: "chart-inline" }));

function followTheme(context: McpUiHostContext | undefined): void {
  if (context?.theme) applyDocumentTheme(context.theme);
}

/** A sandboxed frame can neither save a file nor open a link, so both go through the host. */
async function save(file: File): Promise<void> {
  const blob = btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
  const resource = { uri: `file:///${file.name}`, mimeType: file.type, blob };
  const { isError } = await app.downloadFile({ contents: [{ type: "resource", resource }] });
  if (isError) throw new Error("The host did not save the file.");
}

function openThroughHost(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link) return;
  event.preventDefault();
  void app.openLink({ url: link.href });
}

/** For a chart too large for its result, and for a host that drops `_meta`. */
async function fetchChart(link: string): Promise<Chart> {
  const response = await fetch(link);
  if (!response.ok) throw new Error(`The chart's link answered ${response.status}.`);
  return readPage(await response.text());
}

async function showResult({ content, structuredContent, isError, _meta }: AppEventMap["toolresult"]): Promise<void> {
  const [first] = content;
  const pageUrl = first?.type === "text" ? first.text : (structuredContent as { url?: string } | undefined)?.url;
  // A failure is worded for the model, which will try again; the frame stays empty.
  if (isError || !pageUrl) return main.replaceChildren();
  try {
    const chart = (_meta?.[CHART_META_KEY] as Chart | undefined) ?? (await fetchChart(pageUrl));
    folioViewer.showChart(main, chart, {
      embedded: true,
      pageUrl,
      excelUrl: dataUrlOf(pageUrl, "xlsx"),
      save: app.getHostCapabilities()?.downloadFile && save,
    });
  } catch {
    const words = WORDS[app.getHostContext()?.locale?.startsWith("zh") ? "zh" : "en"];
    main.replaceChildren(element("p", {}, `${words.cannotShow} `, externalLink(words.openChart, pageUrl)));
  }
}

document.addEventListener("click", openThroughHost);
app.addEventListener("toolresult", showResult);
app.addEventListener("hostcontextchanged", followTheme);
void app.connect().then(() => followTheme(app.getHostContext()));
