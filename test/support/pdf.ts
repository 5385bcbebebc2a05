import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { afterAll } from "vitest";

export type Draw = (pdf: PDFKit.PDFDocument) => void;

/** A PDF with one page for each drawing. */
export function makePdf(pages: Draw[], options: PDFKit.PDFDocumentOptions = {}): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false, margin: 0, ...options });
  for (const draw of pages) draw(pdf.addPage().fontSize(10));
  pdf.end();
  return buffer(pdf);
}

/** Draws rows of cells, each column from its own left edge. */
export const drawRows =
  (rows: string[][], lefts = [50, 300, 380, 460], top = 60): Draw =>
  (pdf) => {
    for (const [row, cells] of rows.entries()) {
      for (const [column, cell] of cells.entries()) pdf.text(cell, lefts[column], top + 14 * row, { lineBreak: false });
    }
  };

/** Gives a function that saves a file in a folder that lasts as long as the test file. */
export function scratchFiles(): (name: string, content: string | Uint8Array) => string {
  const folder = mkdtempSync(join(tmpdir(), "folio-files-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name, content) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
