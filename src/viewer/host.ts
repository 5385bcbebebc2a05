import type { Chart } from "../charts/model.ts";

/** What differs between the places that show a chart: its own page, a chat, the home page. */
export interface Host {
  /** Absent where files cannot be saved. */
  save?(file: File): void | Promise<void>;
  /** The address of the offline copy. */
  offlineUrl?: string;
  /** The address of the workbook, which the server makes. */
  excelUrl?: string;
  /** The chart's own page, when it is being shown somewhere else. */
  pageUrl?: string;
  /** Among other content, the chart leaves the page its heading, its colours and the mouse wheel. */
  embedded?: boolean;
}

/** What the viewer's bundle offers to the small scripts that are loaded after it. */
export interface Viewer {
  showChart(container: HTMLElement, chart: Chart, host: Host): void;
  saveInBrowser(file: File): void;
}

declare global {
  var folioViewer: Viewer;
}
