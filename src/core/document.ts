import { z } from "zod";
import { type Analysis, analysisSchema } from "./analysis.ts";
import { MARKETS, parseStockCode } from "./identifiers.ts";
import type { Page } from "./page.ts";

export const MAX_PAGES = 5000;
/** Keeps a page with its layout and index text inside D1's 2 MB row. */
export const MAX_PAGE_CHARACTERS = 200_000;

export const DOCUMENT_KINDS = [
  "periodic_report",
  "summary",
  "earnings_release",
  "current_report",
  "announcement",
  "other",
] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/** `partial` is a summary, digest or results announcement. Only `full` may replace `full` unasked. */
export const EDITIONS = ["full", "partial", "amendment"] as const;
export type Edition = (typeof EDITIONS)[number];

/** Which report this is and where it came from. */
export const reportHeaderSchema = z
  .object({
    market: z.enum(MARKETS),
    stockCode: z.string(),
    reportType: z.string().regex(/^(19|20)\d\d(a4|h2|q1|q3)$/),
    edition: z.enum(EDITIONS),
    /** SHA-256 of the original file or files, so that a second run need not read them. */
    sourceHash: z.string().max(200),
    sourceUrl: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .optional(),
    /** As the source states it; it wins over the analysis's. */
    periodEnd: z.iso.date().optional(),
    publishedOn: z.iso.date().optional(),
  })
  .refine(({ market, stockCode }) => parseStockCode(stockCode, market) === stockCode, "not a code of that market");
export type ReportHeader = z.infer<typeof reportHeaderSchema>;

export interface Report {
  header: ReportHeader;
  analysis: Analysis;
  pages: Page[];
}

/** A line of the library's catalogue. */
export interface ReportListing extends ReportHeader {
  pageCount: number;
  /** The binding of the database that holds the pages. */
  database: string;
}

/** Opens an upload; the pages follow in batches. */
export const uploadSchema = z.object({
  header: reportHeaderSchema,
  analysis: analysisSchema,
  pageCount: z.number().int().min(1).max(MAX_PAGES),
  /** Lets a summary or an amendment replace a full report. */
  force: z.boolean().default(false),
});
export type Upload = z.infer<typeof uploadSchema>;

/** A page as it is sent and stored: the columns of `pages` and of `page_index` in schema.sql. */
export const storedPageSchema = z.object({
  number: z.number().int().min(1).max(MAX_PAGES),
  text: z.string().max(MAX_PAGE_CHARACTERS),
  carried: z.string(),
  detail: z.string(),
  body: z.string(),
  labels: z.string(),
});
export type StoredPage = z.infer<typeof storedPageSchema>;

/** One row of a report's own index. */
export const indexBucketSchema = z.object({ bucket: z.number().int().min(0), terms: z.string() });
export type IndexBucket = z.infer<typeof indexBucketSchema>;

export const uploadPartSchema = z.object({
  pages: z.array(storedPageSchema).default([]),
  buckets: z.array(indexBucketSchema).default([]),
});
export type UploadPart = z.infer<typeof uploadPartSchema>;
