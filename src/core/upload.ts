// What a writer sends to the library. The defaults are what a writer of format 1 meant by leaving a field out.
import { z } from "zod";
import { analysisSchema } from "./analysis.ts";
import { DOCUMENT_ID, documentHeaderSchema, MAX_PAGE_CHARACTERS, MAX_PAGES } from "./document.ts";
import type { TableOutline } from "./stored-tables.ts";

/** How many rows a document's own search index is spread over. */
export const INDEX_BUCKETS = 64;

/** What a document takes with it from one store to another. */
export const lineageSchema = z.object({
  id: z.string().regex(DOCUMENT_ID).optional(),
  linkKey: z
    .string()
    .regex(/^[0-9a-f]{32}$/)
    .optional(),
  /** Of two equally good documents of a period, the one loaded later is the best. Default: now. */
  loadedAt: z.number().int().optional(),
  /** Makes it better than every document of its period that was loaded before it. */
  force: z.boolean().default(false),
  analyserVersion: z.number().int().default(1),
});
export type Lineage = z.infer<typeof lineageSchema>;

/** `expectedCopy` for a write that must yield if the library already has the document. */
export const NO_COPY = 0;

/** Opens an upload. The pages follow in parts, each with its tables. */
export const uploadSchema = lineageSchema.extend({
  header: documentHeaderSchema,
  analysis: analysisSchema.omit({ tables: true }),
  pageCount: z.number().int().min(1).max(MAX_PAGES),
  glossaryVersion: z.number().int().default(1),
  /** For a write made from an earlier reading: the copy that was live then. It yields if that has changed. */
  expectedCopy: z.number().int().min(NO_COPY).optional(),
});
export type Upload = z.infer<typeof uploadSchema>;

/** A page as it is sent and stored: the columns of `pages` and of `page_index` in schema.sql. */
const storedPageSchema = z.object({
  number: z.number().int().min(1).max(MAX_PAGES),
  text: z.string().max(MAX_PAGE_CHARACTERS),
  carried: z.string(),
  detail: z.string(),
  tables: z.string().default("[]"),
  tableStart: z.number().int().optional(),
  body: z.string(),
  labels: z.string(),
});
export type StoredPage = z.infer<typeof storedPageSchema>;

/** One row of a document's own index. */
const indexBucketSchema = z.object({ bucket: z.number().int().min(0), terms: z.string() });
export type IndexBucket = z.infer<typeof indexBucketSchema>;

export const uploadPartSchema = z.object({
  pages: z.array(storedPageSchema).default([]),
  buckets: z.array(indexBucketSchema).default([]),
});
export type UploadPart = z.infer<typeof uploadPartSchema>;

/** D1 binds at most 2 MB as one value, and searches wait while a part is written. */
const PART_BYTES = 1_000_000;

/** Splits pages or index rows into JSON arrays of about a megabyte. */
export function* inParts(rows: unknown[]): Generator<string> {
  const encoder = new TextEncoder();
  let part: string[] = [];
  let bytes = 0;
  for (const row of rows) {
    const json = JSON.stringify(row);
    const size = encoder.encode(json).length;
    if (part.length > 0 && bytes + size > PART_BYTES) {
      yield `[${part.join(",")}]`;
      part = [];
      bytes = 0;
    }
    part.push(json);
    bytes += size;
  }
  yield `[${part.join(",")}]`;
}

/** R2 takes the parts of a large file in equal sizes of at least 5 MiB. A file of one part is sent whole. */
export const ORIGINAL_PART_BYTES = 8 * 1024 * 1024;

/** What a search reads of a stored page. */
export interface PageText extends Pick<StoredPage, "number" | "text" | "carried"> {
  /** The tables that start on the page or run onto it. */
  tables: TableOutline[];
}
