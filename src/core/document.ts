import { z } from "zod";
import type { Analysis, Outline } from "./analysis.ts";
import { MARKETS, parseReportType, parseStockCode, reportTypeTitle } from "./identifiers.ts";
import type { Page } from "./page.ts";
import type { Versions } from "./versions.ts";

export const MAX_PAGES = 5000;
/** Keeps a page with its layout and index text inside D1's 2 MB row. */
export const MAX_PAGE_CHARACTERS = 200_000;

/** Of two documents of one period, the one whose kind comes first here is the better. */
export const DOCUMENT_KINDS = [
  "periodic_report",
  "summary",
  "earnings_release",
  "current_report",
  "announcement",
  "other",
] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

/** The kinds that report on a period. Only a document with a period has figures. */
export const KINDS_WITH_PERIOD: DocumentKind[] = ["periodic_report", "summary", "earnings_release"];

/** What a document of each kind is called when it has no title of its own. */
const KIND_TITLES: Record<DocumentKind, string> = {
  periodic_report: "Report",
  summary: "Summary",
  earnings_release: "Earnings Release",
  current_report: "Current Report",
  announcement: "Announcement",
  other: "Document",
};

/**
 * How well a document covers its period, best first. `transition` covers the months between two fiscal years, and
 * `partial` is anything short of a periodic report, such as a summary or an earnings release.
 */
export const EDITIONS = ["corrected", "full", "amendment", "transition", "partial"] as const;
export type Edition = (typeof EDITIONS)[number];

export const DOCUMENT_ID = /^doc_[0-9a-f]{12}$/;

/** A file that a document was read from, kept in R2 under its SHA-256. */
const originalSchema = z.object({
  hash: z.string().regex(/^[0-9a-f]{64}$/),
  name: z.string().max(500),
  contentType: z.string().max(100),
  size: z.number().int().min(1),
  /** How many of the document's pages it gave. The originals' pages follow one another. */
  pageCount: z.number().int().min(1).optional(),
});
export type Original = z.infer<typeof originalSchema>;

/** The fields of a header that can change without the document being read again. */
export const headerChangesSchema = z.object({
  title: z.string().max(500).optional(),
  sourceUrl: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .optional(),
  /** As the source states it; it wins over the analysis's. */
  periodEnd: z.iso.date().optional(),
  publishedOn: z.iso.date().optional(),
  originals: z.array(originalSchema).max(100).optional(),
});
export type HeaderChanges = z.infer<typeof headerChangesSchema>;

/** What a document is and where it came from. */
export const documentHeaderSchema = headerChangesSchema
  .extend({
    market: z.enum(MARKETS),
    stockCode: z.string(),
    kind: z.enum(DOCUMENT_KINDS).optional(),
    /** The period that it reports on. An announcement has none. */
    reportType: z
      .string()
      .regex(/^(19|20)\d\d(a4|h2|q1|q3)$/)
      .optional(),
    edition: z.enum(EDITIONS).optional(),
    /** Who filed it, which tells apart two issuers that have had the same code. */
    issuerId: z.string().max(100).optional(),
    /** Pages whose text could not be read: scans, and fonts that do not say what they draw. */
    unreadablePages: z.array(z.number().int().min(1)).max(MAX_PAGES).optional(),
    /** SHA-256 of the original file or files, so that a second run need not read them. */
    sourceHash: z.string().max(200),
  })
  .refine(({ market, stockCode }) => parseStockCode(stockCode, market) === stockCode, "not a code of that market")
  // Format 1 had no kinds, only editions.
  .transform(({ kind, ...header }) => ({
    ...header,
    kind: kind ?? (header.edition === "partial" ? "summary" : "periodic_report"),
  }));
export type DocumentHeader = z.infer<typeof documentHeaderSchema>;

export interface Document {
  header: DocumentHeader;
  analysis: Analysis;
  pages: Page[];
}

/** A document as the library's catalogue lists it. `periodEnd` is the source's, or else the one that the pages state. */
export interface StoredDocument extends DocumentHeader, Versions {
  id: string;
  /** The number of its live copy, which every reanalysis changes. */
  copy: number;
  /** The secret behind its reader links. */
  linkKey: string;
  /** Whether its period's name, such as 2024a4, stands for this document. */
  isBest: boolean;
  forced: boolean;
  /** Milliseconds since 1970. */
  loadedAt: number;
  pageCount: number;
  /** The binding of the database that holds the pages. */
  holder: string;
  statements: Outline["statements"];
}

/** Orders the documents of one period: the lower, the better. */
export function editionRank(header: Pick<DocumentHeader, "kind" | "edition" | "unreadablePages">): number {
  const { kind, edition = "full", unreadablePages = [] } = header;
  const rank = kind === "periodic_report" ? EDITIONS.indexOf(edition) : EDITIONS.length + DOCUMENT_KINDS.indexOf(kind);
  return 10 * rank + Number(unreadablePages.length > 0);
}

type Nameable = Pick<StoredDocument, "id" | "isBest" | "reportType">;

/** What results call a document: its period's name when it is the period's best, and otherwise its id. */
export function documentName({ id, isBest, reportType }: Nameable): string {
  return isBest && reportType ? reportType : id;
}

/** Reads a document's id, or a report type in any of its spellings. */
export function parseDocumentName(text: string): string | undefined {
  const id = text.trim().toLowerCase();
  return DOCUMENT_ID.test(id) ? id : parseReportType(text);
}

/** "2024 Annual Report" for a periodic report. Any other document goes by its own title, or else by its kind. */
export function documentTitle(
  document: Pick<DocumentHeader, "kind" | "edition" | "reportType" | "title" | "publishedOn">,
): string {
  const { kind, edition, reportType, title, publishedOn } = document;
  if (reportType && kind === "periodic_report" && edition !== "transition") return reportTypeTitle(reportType);
  const kindTitle = edition === "transition" ? "Transition Report" : KIND_TITLES[kind];
  return title ?? [reportType?.slice(0, 4) ?? publishedOn, kindTitle].filter(Boolean).join(" ");
}
