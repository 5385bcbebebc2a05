import type { Page } from "../../core/page.ts";
import { Refusal, refuse } from "../../core/refusal.ts";
import { FactCollector } from "./html/xbrl-facts.ts";
import { checkFileSize, checkPageCount, checkPageSize, MAX_PDF_BYTES, MAX_TEXT_BYTES } from "./limits.ts";
import type { PdfEngine } from "./pdf/engine.ts";

/** A file wherever it is kept. Its bytes are asked for only when needed, since a PDF engine may do without them. */
export interface SourceFile {
  /** Its name or path, with its extension. */
  name: string;
  size: number;
  /** All of its bytes, or only the first `length`. */
  read(length?: number): Promise<Uint8Array>;
}

export interface ReadOptions {
  /** Opens a PDF with the engine that this runtime has. */
  openPdf(file: SourceFile): PdfEngine | Promise<PdfEngine>;
  /** The encoding of HTML and text, such as `gbk`. Default: detected. */
  encoding?: string;
}

interface ReadFile {
  pages: Page[];
  /** From 1: pages that are only a picture, or whose fonts do not say which characters they draw. */
  unreadablePages: number[];
  /** With the charset, for HTML and text. */
  contentType: string;
}

export interface ReadDocument extends Omit<ReadFile, "contentType"> {
  /** One entry for each file, in order. */
  files: { contentType: string; pageCount: number }[];
}

const HEAD_BYTES = 4096;
/** The PDF standard lets a header stand anywhere within this many bytes. */
const PDF_HEADER_BYTES = 1024;
const MARKUP = /<(!doctype html|html|body|document)[\s>]/i;
const DOWNLOAD_AGAIN = "Download the report again.";

/** A file whose bytes are in memory already. */
export function fileFromBytes(name: string, bytes: Uint8Array): SourceFile {
  return { name, size: bytes.length, read: async (length) => bytes.subarray(0, length) };
}

/**
 * Reads a PDF, an HTML filing or a text file into pages. Several files are the parts of one report, such as a 10-K
 * and its exhibit 13, and their pages follow one another. Throws a `Refusal` that gives the cause.
 */
export async function readFiles(files: SourceFile[], options: ReadOptions): Promise<ReadDocument> {
  const document: ReadDocument = { pages: [], unreadablePages: [], files: [] };
  const facts = new FactCollector();
  for (const file of files) {
    try {
      const { pages, unreadablePages, contentType } = await readFile(file, options, facts);
      const pagesBefore = document.pages.length;
      checkPageCount(pagesBefore + pages.length);
      document.pages.push(...pages);
      document.unreadablePages.push(...unreadablePages.map((page) => pagesBefore + page));
      document.files.push({ contentType, pageCount: pages.length });
    } catch (error) {
      if (files.length === 1 || !(error instanceof Refusal)) throw error;
      const name = file.name.split(/[\\/]/).at(-1);
      throw new Refusal(error.faults.map((fault) => ({ ...fault, error: `In ${name}: ${fault.error}` })));
    }
  }
  for (const [index, page] of document.pages.entries()) checkPageSize(page.text.length, index + 1);
  if (document.pages.every((page) => page.text === "")) refuse("The file holds no text.", DOWNLOAD_AGAIN);
  facts.attach(document.pages[0] as Page);
  return document;
}

// Each reader is imported when first needed, which spares a new reader process the start-up of the others.
async function readFile(file: SourceFile, options: ReadOptions, facts: FactCollector): Promise<ReadFile> {
  if (file.size === 0) refuse("The file is empty.", DOWNLOAD_AGAIN);
  const head = String.fromCharCode(...(await file.read(HEAD_BYTES)));
  if (head.slice(0, PDF_HEADER_BYTES).includes("%PDF-")) {
    checkFileSize(file.size, MAX_PDF_BYTES);
    const { readPdf } = await import("./pdf/read-pdf.ts");
    return { ...(await readPdf(await options.openPdf(file))), contentType: "application/pdf" };
  }
  if (/\.pdf$/i.test(file.name)) {
    const content = MARKUP.test(head) ? "an HTML page, most likely the error page of a failed download" : "not a PDF";
    refuse(`The file is named .pdf but is ${content}.`, DOWNLOAD_AGAIN);
  }
  checkFileSize(file.size, MAX_TEXT_BYTES);
  const { decodeText } = await import("./decode.ts");
  const { charset, head: firstText, parts } = decodeText(await file.read(), options.encoding);
  if (/\.x?html?$/i.test(file.name) || MARKUP.test(firstText)) {
    const { readHtml } = await import("./html/read-html.ts");
    return { pages: readHtml(parts, facts), unreadablePages: [], contentType: `text/html; charset=${charset}` };
  }
  const { readText } = await import("./read-text.ts");
  return { pages: readText([...parts].join("")), unreadablePages: [], contentType: `text/plain; charset=${charset}` };
}
