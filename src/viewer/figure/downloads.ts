import type { Chart } from "../../charts/model.ts";
import { footnotesOf } from "../../charts/notes.ts";
import { fileName } from "../../charts/page/file-name.ts";
import { WORDS } from "../../charts/page/words.ts";
import { drawPicture, type Picture } from "../../charts/picture/draw-picture.ts";
import { toCsv } from "../data/csv.ts";
import { tableBySeries } from "../data/table.ts";
import { button, element } from "../dom.ts";
import type { Host } from "../host.ts";
import { isDark } from "../theme.ts";
import type { Plot } from "./plot.ts";

const PNG_SCALE = 2;
/** Safari reads a download's address only after its user has confirmed. */
const KEEP_ADDRESS_MS = 60_000;

export function saveInBrowser(file: File): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

async function toPng({ svg, width, height }: Picture): Promise<Blob> {
  const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Pictures show what the reader sees, zoom and hidden series included. The CSV and Excel hold all of the data. */
export function downloadButtons(
  chart: Chart,
  plot: Plot,
  { save, offlineUrl, excelUrl }: Host,
): HTMLElement | undefined {
  if (!save && !excelUrl) return undefined;
  const words = WORDS[chart.language];
  const picture = (): Picture => drawPicture(chart, isDark(), plot.selection);
  const problem = element("span", { role: "alert" });
  const offer = (extension: string, type: string, make: () => BlobPart | Promise<BlobPart>): HTMLElement | undefined =>
    save &&
    button(extension.toUpperCase(), async () => {
      try {
        await save(new File([await make()], fileName(chart, extension), { type }));
        problem.replaceChildren();
      } catch {
        problem.replaceChildren(words.downloadFailed);
      }
    });
  return element(
    "div",
    { class: "downloads", role: "group", "aria-label": words.download },
    element("span", { "aria-hidden": "true" }, words.download),
    offer("png", "image/png", () => toPng(picture())),
    offer("svg", "image/svg+xml", () => picture().svg),
    offer("csv", "text/csv", () => toCsv(tableBySeries(chart), words, footnotesOf(chart))),
    excelUrl && element("a", { class: "button", href: excelUrl, download: "" }, "Excel"),
    offlineUrl && element("a", { class: "button", href: offlineUrl, download: "", title: words.offlineHint }, "HTML"),
    problem,
  );
}
