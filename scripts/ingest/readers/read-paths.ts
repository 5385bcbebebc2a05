import { type FileHandle, open, readFile } from "node:fs/promises";
import { MAX_PAGES } from "../../../src/core/document.ts";
import type { Page } from "../../../src/core/page.ts";
import { refuse } from "../../../src/core/refusal.ts";
import { LITEPARSE_OPTIONS, type PdfEngine } from "../../../src/extract/read/pdf/engine.ts";
import { type ReadDocument, readFiles, type SourceFile } from "../../../src/extract/read/read-files.ts";

/** Only this many pages' raw text is in memory at once. Each batch reloads the fonts, so smaller ones are slower. */
const BATCH_PAGES = 150;
const MAX_PDF_BYTES_IN_MEMORY = 32 * 1024 * 1024;

/** Reads the files of one report from disk, PDFs with LiteParse's native engine. */
export async function readPaths(paths: string[], encoding?: string): Promise<ReadDocument> {
  return readFiles(await Promise.all(paths.map(fileOnDisk)), { openPdf, encoding });
}

export async function readPages(paths: string | string[]): Promise<Page[]> {
  return (await readPaths([paths].flat())).pages;
}

async function withFile<T>(path: string, use: (file: FileHandle) => Promise<T>): Promise<T> {
  try {
    const file = await open(path);
    return await use(file).finally(() => file.close());
  } catch (error) {
    refuse(`The file cannot be opened: ${(error as Error).message}.`, "Check the path and its permissions.");
  }
}

async function fileOnDisk(path: string): Promise<SourceFile> {
  const { size } = await withFile(path, (file) => file.stat());
  const read = (length?: number): Promise<Uint8Array> =>
    withFile(path, async (file) => {
      if (length === undefined) return file.readFile();
      const { buffer, bytesRead } = await file.read(Buffer.alloc(length));
      return buffer.subarray(0, bytesRead);
    });
  return { name: path, size, read };
}

async function openPdf({ name: path, size }: SourceFile): Promise<PdfEngine> {
  const { LiteParse } = await import("@llamaindex/liteparse");
  const options = { ...LITEPARSE_OPTIONS, maxPages: MAX_PAGES };
  // LiteParse goes by a path's extension, and given bytes it holds them all in memory.
  const staysOnDisk = /\.pdf$/i.test(path) && size > MAX_PDF_BYTES_IN_MEMORY;
  const input = staysOnDisk ? path : hideStructureTree(await readFile(path));
  return {
    async *batches() {
      const batches = new LiteParse(options).parseBatches(input, { batchSize: BATCH_PAGES });
      for await (const { totalPages, result } of batches) yield { totalPages, pages: result.pages };
    },
    async readUpright(turned) {
      const targetPages = turned.map(({ page }) => page).join(",");
      const parser = new LiteParse({
        ...options,
        targetPages,
        pageOrientationCorrections: turned,
        emitWordBoxes: true,
      });
      return (await parser.parse(input)).pages;
    },
  };
}

/**
 * Works around a fault of LiteParse 2.14: it loads a tagged PDF's accessibility tree for every page even when
 * `extractStructureTree` is off, which takes about 8% of the reading time and changes none of the text. So the
 * tree's key is renamed in our copy of the bytes. Remove this when LiteParse honours that option.
 */
function hideStructureTree(pdf: Buffer): Buffer {
  const key = "/StructTreeRoot";
  for (let at = pdf.indexOf(key); at >= 0; at = pdf.indexOf(key, at + 1)) {
    if (/^\s+\d+\s+\d+\s+R/.test(pdf.toString("latin1", at + key.length, at + 40))) pdf.write("/X", at);
  }
  return pdf;
}
