import { z } from "zod";
import type { DocumentKind } from "./document.ts";

/** Where something is printed within a document. A page's text never changes, so a place outlives any reanalysis. */
export const placeSchema = z.object({
  /** From 1, by position in the file. */
  page: z.number().int().min(1),
  /** The line of the page's text, from 0. */
  row: z.number().int().min(0).optional(),
  /** The character of that line at which the number starts, from 0. */
  column: z.number().int().min(0).optional(),
  /** How many characters the number takes, its brackets or sign included. */
  length: z.number().int().min(1).optional(),
});
export type Place = z.infer<typeof placeSchema>;

/** A run of characters on one line of a page's text. */
export type Span = Required<Omit<Place, "page">>;

/** A place in a document. Words and links are made from it only where it is shown. */
export interface Citation extends Place {
  /** The document's id. */
  document: string;
}

/** What a page needs to name a cited document and to link to it, without asking the library. */
export interface CitedDocument {
  company: string;
  kind: DocumentKind;
  /** The period that it reports on, when it has one. */
  reportType?: string;
  title?: string;
  sourceUrl?: string;
  /** The reader's address for the whole document. Absent when the server gives out no reader links. */
  readerUrl?: string;
}

/** A printed amount and its place. */
export interface CitedAmount {
  /** The row's label as printed. */
  label: string;
  value: number;
  unit?: string;
  /** The period in a reader's words, when it is not that of the figure that uses the amount. */
  period?: string;
  citation: Citation;
}

/** Where a value of a data set comes from. */
export type Provenance = (
  | { kind: "printed"; label: string; citation: Citation }
  | {
      kind: "computed";
      /** In a reader's words: "(Revenue − Cost of revenue) / Revenue". */
      formula: string;
      /** The same as spreadsheet arithmetic, in which `{0}` is the first input: "({0}-{1})/{0}*100". */
      expression: string;
      inputs: CitedAmount[];
    }
  | { kind: "missing"; reason: string; citation?: Citation }
) & {
  /** One more thing to know, such as that it is from a comparative column or an earnings release. */
  note?: string;
  /** The other printing of a restated value: the later one, or the first when the later one is shown. */
  restatement?: CitedAmount & { isLater: boolean };
};

/** The reader's address for one place of a document, or for a page with these keywords lit. */
export function placeUrl(readerUrl: string, { page, row, column, length }: Place, keywords: string[] = []): string {
  const url = new URL(readerUrl);
  for (const [name, value] of Object.entries({ page, row, column, length })) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  for (const keyword of keywords) url.searchParams.append("q", keyword);
  return url.href;
}
