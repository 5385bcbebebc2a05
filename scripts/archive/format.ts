// An export is gzipped JSON, one record a line: `start`, the companies, each `report` followed by its pages and the
// bytes of its originals, the charts if asked for, and `end`. It holds nothing of the search index, which the importing
// release builds for itself. Format 1 had no ids, kinds, tables or originals, and is read through the schemas' defaults.
import { statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { analysisSchema } from "../../src/core/analysis.ts";
import { companySchema } from "../../src/core/company.ts";
import { documentHeaderSchema, MAX_PAGES } from "../../src/core/document.ts";
import { pageSchema } from "../../src/core/page.ts";
import { lineageSchema } from "../../src/core/upload.ts";

export const FORMAT = "folio-export";
/** Raise it when a record changes, and go on reading the earlier versions. */
export const VERSION = 2;

export const startSchema = z.object({ format: z.literal(FORMAT), version: z.number().int().min(1) });

/** A chart, a saved data set or a viewer, as `/api/charts` gives and takes it. */
const chartObjectSchema = z.object({ key: z.string(), metadata: z.record(z.string(), z.string()), text: z.string() });
export type ChartObject = z.infer<typeof chartObjectSchema>;

const countsSchema = z.object({ companies: z.number(), reports: z.number(), pages: z.number(), charts: z.number() });
export type Counts = z.infer<typeof countsSchema>;

const documentRecordSchema = z.object({
  type: z.literal("report"),
  header: documentHeaderSchema,
  analysis: analysisSchema,
  pageCount: z.number().int().min(1).max(MAX_PAGES),
  lineage: lineageSchema.prefault({}),
  isBest: z.boolean().default(true),
});
export type DocumentRecord = z.infer<typeof documentRecordSchema>;

export const recordSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("company"), company: companySchema }),
  documentRecordSchema,
  z.object({ type: z.literal("page"), page: pageSchema }),
  z.object({ type: z.literal("bytes"), base64: z.string() }),
  z.object({ type: z.literal("chart"), object: chartObjectSchema }),
  z.object({ type: z.literal("end"), counts: countsSchema }),
]);
export type ExportRecord = z.infer<typeof recordSchema>;

export function noCounts(): Counts {
  return { companies: 0, reports: 0, pages: 0, charts: 0 };
}

export function describeCounts({ companies, reports, pages, charts }: Counts): string {
  const chartPart = charts > 0 ? `, chart files: ${charts}` : "";
  return `companies: ${companies}, reports: ${reports}, pages: ${pages}${chartPart}`;
}

/** The file that a path on the command line means: itself or, for a folder, the export inside it. */
export function exportFile(path: string): string {
  const isFolder = /[/\\]$/.test(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? join(path, `${FORMAT}.jsonl.gz`) : path;
}
