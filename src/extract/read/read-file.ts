import { open, readFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import type { Page } from "../../core/page.ts";
import { Refusal, refuse } from "../../core/refusal.ts";
import { FactCollector } from "./html/xbrl-facts.ts";
import { checkFileSize, checkPageCount, checkPageSize, MAX_PDF_BYTES, MAX_TEXT_BYTES } from "./limits.ts";

const HEAD_BYTES = 4096;
const MARKUP = /<(!doctype html|html|body|document)[\s>]/i;
const DOWNLOAD_AGAIN = "Download the report again.";

/**
 * Reads a PDF, an HTML filing or a text file into pages. Several paths are the parts of one report, such as a 10-K
 * and its exhibit 13, and their pages follow one another. Throws a `Refusal` that gives the cause.
 */
export async function readPages(paths: string | string[]): Promise<Page[]> {
  const parts = [paths].flat();
  const pages: Page[] = [];
  const facts = new FactCollector();
  for (const path of parts) {
    try {
      const read = await readPart(path, facts);
      checkPageCount(pages.length + read.length);
      pages.push(...read);
    } catch (error) {
      if (parts.length === 1 || !(error instanceof Refusal)) throw error;
      throw new Refusal(error.faults.map((fault) => ({ ...fault, error: `In ${basename(path)}: ${fault.error}` })));
    }
  }
  for (const [index, page] of pages.entries()) checkPageSize(page.text.length, index + 1);
  if (pages.every((page) => page.text === "")) refuse("The file holds no text.", DOWNLOAD_AGAIN);
  facts.attach(pages[0] as Page);
  return pages;
}

// Each reader is imported when first needed, which spares a new reader process the start-up of the others.
async function readPart(path: string, facts: FactCollector): Promise<Page[]> {
  const { size, head } = await peek(path);
  if (size === 0) refuse("The file is empty.", DOWNLOAD_AGAIN);
  const extension = extname(path).toLowerCase();
  if (head.slice(0, 1024).includes("%PDF-")) {
    checkFileSize(size, MAX_PDF_BYTES);
    return (await import("./pdf/read-pdf.ts")).readPdf(path);
  }
  if (extension === ".pdf") {
    const content = MARKUP.test(head) ? "an HTML page, most likely the error page of a failed download" : "not a PDF";
    refuse(`The file is named .pdf but is ${content}.`, DOWNLOAD_AGAIN);
  }
  checkFileSize(size, MAX_TEXT_BYTES);
  const text = (await import("./decode.ts")).decodeText(await readFile(path));
  if (text.slice(0, HEAD_BYTES).includes("\0")) {
    refuse("The file is not a PDF, an HTML filing or text.", "Unpack it, or save it as a PDF, and load that.");
  }
  if (/^\.x?html?$/.test(extension) || MARKUP.test(text.slice(0, HEAD_BYTES))) {
    return (await import("./html/read-html.ts")).readHtml(text, facts);
  }
  return (await import("./read-text.ts")).readText(text);
}

async function peek(path: string): Promise<{ size: number; head: string }> {
  try {
    const file = await open(path);
    try {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES));
      return { size: (await file.stat()).size, head: buffer.toString("latin1", 0, bytesRead) };
    } finally {
      await file.close();
    }
  } catch (error) {
    return refuse(`The file cannot be opened: ${(error as Error).message}.`, "Check the path and its permissions.");
  }
}
