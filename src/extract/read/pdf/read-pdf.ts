import { readFile, stat } from "node:fs/promises";
import { LiteParse } from "@llamaindex/liteparse";
import { MAX_PAGES } from "../../../core/document.ts";
import type { Page } from "../../../core/page.ts";
import { refuse } from "../../../core/refusal.ts";
import { checkPageCount } from "../limits.ts";
import { layOutPage } from "./lay-out-page.ts";
import type { PdfPage } from "./pieces.ts";

/** Only this many pages' raw text is in memory at once. Each batch reloads the fonts, so smaller ones are slower. */
const BATCH_PAGES = 150;
const MAX_BYTES_IN_MEMORY = 32 * 1024 * 1024;
/** A scan often has a typed cover or a stamped page. */
const MIN_SHARE_WITH_TEXT = 0.05;
const RUN_OCR = "Run it through an OCR program, such as OCRmyPDF, and load the result.";

const parser = new LiteParse({
  ocrEnabled: false,
  quiet: true,
  maxPages: MAX_PAGES,
  outputFormat: "text",
  extractLinks: false,
  imageMode: "off",
  preserveVerySmallText: true,
});

export async function readPdf(path: string): Promise<Page[]> {
  const pages: Page[] = [];
  for await (const batch of batches(path)) {
    checkPageCount(batch.totalPages);
    for (const page of batch.pages) pages.push(layOutPage(page));
  }
  checkReadable(pages);
  return pages;
}

/**
 * LiteParse loads a tagged PDF's accessibility tree for every page, which is slow and changes none of the text.
 * It has no option against that, so the key is renamed in our copy of the bytes.
 */
function hideStructureTree(pdf: Buffer): Buffer {
  const key = "/StructTreeRoot";
  for (let at = pdf.indexOf(key); at >= 0; at = pdf.indexOf(key, at + 1)) {
    if (/^\s+\d+\s+\d+\s+R/.test(pdf.toString("latin1", at + key.length, at + 40))) pdf.write("/X", at);
  }
  return pdf;
}

async function* batches(path: string): AsyncGenerator<{ totalPages: number; pages: PdfPage[] }> {
  // LiteParse goes by a path's extension, and given bytes it holds them all in memory.
  const staysOnDisk = /\.pdf$/i.test(path) && (await stat(path)).size > MAX_BYTES_IN_MEMORY;
  const input = staysOnDisk ? path : hideStructureTree(await readFile(path));
  try {
    for await (const { totalPages, result } of parser.parseBatches(input, { batchSize: BATCH_PAGES })) {
      yield { totalPages, pages: result.pages };
    }
  } catch (error) {
    const { message } = error as Error;
    if (/password/i.test(message)) {
      refuse("The PDF needs a password.", "Open it with the password, save a copy without one, and load that.");
    }
    refuse(`The PDF is damaged or cut short (${message}).`, "Download the report again.");
  }
}

function checkReadable(pages: Page[]): void {
  const withText = pages.filter((page) => page.text !== "");
  if (withText.length <= MIN_SHARE_WITH_TEXT * pages.length) {
    const extent = withText.length === 0 ? "no text" : `text on only ${withText.length} of its ${pages.length} pages`;
    refuse(`The PDF has ${extent}: it is a scan, which needs OCR.`, RUN_OCR);
  }
  const garbled = withText.filter(({ text }) => (text.match(/[\ue000-\uf8ff\ufffd]/g)?.length ?? 0) > text.length / 2);
  if (garbled.length > withText.length / 2) {
    refuse("The PDF's fonts do not say which characters they draw, so its text needs OCR.", RUN_OCR);
  }
}
