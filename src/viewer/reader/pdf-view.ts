import {
  GlobalWorkerOptions,
  getDocument,
  PDFDataRangeTransport,
  type PDFPageProxy,
  type RenderTask,
  TextLayer,
  Util,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import { element } from "../dom.ts";
import type { OriginalPage, OriginalView, PageData } from "./page-data.ts";
import { type Box, type Glyph, uprightGlyphs } from "./pdf-glyphs.ts";
import { cellOf, confirmedBoxes, estimatedBox } from "./pdf-places.ts";

type TextContent = Awaited<ReturnType<PDFPageProxy["getTextContent"]>>;

const RANGE_BYTES = 64 * 1024;
/** In CSS pixels. Lit text is never shown smaller, even if the page must then scroll sideways, as it does on a phone. */
const MIN_LIT_HEIGHT = 10;
/** In CSS pixels a point. */
const MAX_FITTED_SCALE = 2;
/** Safari on a phone draws nothing on a larger canvas. */
const MAX_CANVAS_PIXELS = 16_000_000;
/** In points, around the lit text. */
const LIGHT_MARGIN = 1.5;

/** Left to itself, pdf.js starts by asking for the whole file. This asks only for the ranges that a page needs. */
class RangeReader extends PDFDataRangeTransport {
  onFailure: (error: unknown) => void = () => {};

  constructor(private readonly original: OriginalPage) {
    super(original.size, null);
  }

  override requestDataRange(begin: number, end: number): void {
    fetch(this.original.url, { headers: { Range: `bytes=${begin}-${end - 1}` } })
      .then(async (response) => {
        if (response.status !== 206) throw new Error(`The original answered with status ${response.status}.`);
        this.onDataRange(begin, new Uint8Array(await response.arrayBuffer()));
      })
      .catch((error) => this.onFailure(error));
  }
}

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
const widths = new Map<string, number>();

function widthIn(fontFamily: string, character: string): number {
  const key = `${character}${fontFamily}`;
  if (!widths.has(key)) {
    ruler.font = `100px ${fontFamily}`;
    widths.set(key, ruler.measureText(character).width);
  }
  return widths.get(key) as number;
}

function glyphsAt(page: PDFPageProxy, { items, styles }: TextContent, rotation: number): Glyph[] {
  const { transform } = page.getViewport({ scale: 1 / page.userUnit, rotation });
  const runs = items
    .filter((item) => "str" in item)
    .map(({ str, transform: own, width, fontName }) => ({
      text: str,
      matrix: Util.transform(transform, own),
      width,
      measure: (character: string) => widthIn(styles[fontName]?.fontFamily ?? "serif", character),
    }));
  return uprightGlyphs(runs);
}

/**
 * Turns the page to where the cited text reads upright, or with nothing cited, most of its text. All four turns are
 * tried, since a page stored by an earlier release does not say which of its lines lie on their side.
 */
function placeLights(page: PDFPageProxy, content: TextContent, data: PageData): { rotation: number; boxes: Box[] } {
  const cells = data.spans.map((span) => cellOf(data, span));
  const turns = [0, 90, 180, 270].map((turn) => {
    const rotation = (page.rotate + turn) % 360;
    const glyphs = glyphsAt(page, content, rotation);
    const confirmed = cells.map((cell) => confirmedBoxes(glyphs, cell));
    const boxes = cells.flatMap((cell, at) => confirmed[at] ?? (cell.turn === turn ? [estimatedBox(cell)] : []));
    return { rotation, boxes, confirmedCount: confirmed.filter(Boolean).length, glyphCount: glyphs.length };
  });
  turns.sort(
    (a, b) => b.confirmedCount - a.confirmedCount || b.boxes.length - a.boxes.length || b.glyphCount - a.glyphCount,
  );
  return turns[0] as (typeof turns)[number];
}

function light({ left, right, top, bottom }: Box, scale: number): HTMLElement {
  const node = element("div", { class: "lit" });
  node.style.left = `${(left - LIGHT_MARGIN) * scale}px`;
  node.style.top = `${(top - LIGHT_MARGIN) * scale}px`;
  node.style.width = `${(right - left + 2 * LIGHT_MARGIN) * scale}px`;
  node.style.height = `${(bottom - top + 2 * LIGHT_MARGIN) * scale}px`;
  return node;
}

/** Draws a PDF's pages in `pane`. `files` is the address of pdf.js's worker, character maps and fonts. */
export function openPdf(pane: HTMLElement, original: OriginalPage, files: string): OriginalView {
  GlobalWorkerOptions.workerSrc = `${files}pdf-worker.js`;
  const range = new RangeReader(original);
  const loading = getDocument({
    range,
    rangeChunkSize: RANGE_BYTES,
    disableAutoFetch: true,
    disableStream: true,
    isEvalSupported: false,
    cMapUrl: `${files}cmaps/`,
    standardFontDataUrl: `${files}standard_fonts/`,
    wasmUrl: `${files}wasm/`,
    iccUrl: `${files}iccs/`,
  });
  // pdf.js would wait for a failed range for ever.
  const failure = new Promise<never>((_, reject) => {
    range.onFailure = reject;
  });
  let latest = 0;
  let rendering: RenderTask | undefined;
  let shown: PDFPageProxy | undefined;

  async function draw(data: PageData, number: number, zoom: number): Promise<void> {
    const turn = ++latest;
    rendering?.cancel();
    const page = await (await loading.promise).getPage(number);
    const content = await page.getTextContent();
    if (turn !== latest) return;

    const { rotation, boxes } = placeLights(page, content, data);
    const fitted = pane.clientWidth / page.getViewport({ scale: 1 / page.userUnit, rotation }).width;
    const readable = boxes[0] ? MIN_LIT_HEIGHT / (boxes[0].bottom - boxes[0].top) : 0;
    const scale = zoom * Math.min(MAX_FITTED_SCALE, Math.max(fitted, readable));
    const viewport = page.getViewport({ scale: scale / page.userUnit, rotation });
    const density = Math.min(devicePixelRatio, Math.sqrt(MAX_CANVAS_PIXELS / (viewport.width * viewport.height)));
    const canvas = element("canvas");
    canvas.width = viewport.width * density;
    canvas.height = viewport.height * density;
    rendering = page.render({ canvas, viewport, transform: [density, 0, 0, density, 0, 0] });
    await rendering.promise.catch((error) => {
      if (turn === latest) throw error;
    });
    if (turn !== latest) return;

    const selectable = element("div", { class: "selectable", "aria-hidden": "true" });
    const sheet = element("div", { class: "sheet" }, canvas, ...boxes.map((box) => light(box, scale)), selectable);
    sheet.style.width = `${Math.floor(viewport.width)}px`;
    sheet.style.setProperty("--total-scale-factor", String(scale));
    pane.replaceChildren(sheet);
    if (shown !== page) {
      shown?.cleanup();
      pane.scrollTo(0, 0);
    }
    shown = page;
    sheet.querySelector(".lit")?.scrollIntoView({ block: "center", inline: "nearest" });
    await new TextLayer({ textContentSource: content, container: selectable, viewport }).render();
  }

  return {
    show: (data, number, zoom) => Promise.race([draw(data, number, zoom), failure]).then(() => "shown"),
    close(): void {
      latest++;
      void loading.destroy();
    },
  };
}
