/** The viewer's bundle. On a chart's page it draws that chart; elsewhere it waits to be called. */
import { addStyles, element } from "./dom.ts";
import { saveInBrowser } from "./figure/downloads.ts";
import { showChart } from "./figure/figure.ts";
import styles from "./viewer.css";

function offlineUrl(): string | undefined {
  // The offline copy has its viewer inline, and no server to ask.
  if (!document.currentScript?.hasAttribute("src")) return undefined;
  return `${location.pathname}${location.search ? `${location.search}&` : "?"}download`;
}

addStyles(styles);
globalThis.folioViewer = { showChart, saveInBrowser };

const stored = document.getElementById("chart")?.textContent;
if (stored) {
  const main = document.body.appendChild(element("main", { class: "chart-page" }));
  showChart(main, JSON.parse(stored), { save: saveInBrowser, offlineUrl: offlineUrl() });
}
