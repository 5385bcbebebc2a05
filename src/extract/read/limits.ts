import { MAX_PAGE_CHARACTERS, MAX_PAGES } from "../../core/document.ts";
import { refuse } from "../../core/refusal.ts";

const MEGABYTE = 1024 * 1024;
export const MAX_PDF_BYTES = 1024 * MEGABYTE;
/** HTML and text are decoded into one string, which Node caps at about twice this. */
export const MAX_TEXT_BYTES = 250 * MEGABYTE;
/** Old filings leave tags open by the thousand. */
export const MAX_HTML_DEPTH = 10_000;

export function checkFileSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  refuse(
    `The file is ${Math.ceil(bytes / MEGABYTE)} MB, and the limit for its kind is ${limit / MEGABYTE} MB.`,
    "Load a smaller copy, such as the one that the exchange publishes.",
  );
}

export function checkPageCount(count: number): void {
  if (count <= MAX_PAGES) return;
  refuse(`The file has more than ${MAX_PAGES} pages, which is the limit.`, "Load the report without its attachments.");
}

export function checkPageSize(characters: number, page: number): void {
  if (characters <= MAX_PAGE_CHARACTERS) return;
  refuse(
    `Page ${page} has ${characters} characters, and the limit is ${MAX_PAGE_CHARACTERS}.`,
    "Load a copy that is divided into ordinary pages.",
  );
}
