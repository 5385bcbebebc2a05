/** The viewer's bundle. On a chart's page it draws that chart; elsewhere it waits to be called. */
import { dataUrlOf } from "../charts/data/links.ts";
import baseStyles from "./base.css";
import { addStyles, element } from "./dom.ts";
import { saveInBrowser } from "./figure/downloads.ts";
import { showChart } from "./figure/figure.ts";
import type { Host } from "./host.ts";
import styles from "./viewer.css";

/** The downloads that the server makes. The offline copy has its viewer inline, and no server to ask. */
function serverDownloads(): Pick<Host, "offlineUrl" | "excelUrl"> {
  if (!document.currentScript?.hasAttribute("src")) return {};
  const offlineUrl = `${location.pathname}${location.search ? `${location.search}&` : "?"}download`;
  return { offlineUrl, excelUrl: dataUrlOf(location.href, "xlsx") };
}

addStyles(baseStyles + styles);
globalThis.folioViewer = { showChart, saveInBrowser };

const stored = document.getElementById("chart")?.textContent;
if (stored) {
  const main = document.body.appendChild(element("main", { class: "chart-page" }));
  showChart(main, JSON.parse(stored), { save: saveInBrowser, ...serverDownloads() });
}
