import type { Analysis } from "../../src/core/analysis.ts";
import type { Document, DocumentHeader } from "../../src/core/document.ts";
import { inParts } from "../../src/core/upload.ts";
import type { ReportIndex } from "../../src/search/index/build-index.ts";

/**
 * A document with its pages, tables and index already written as the bodies of an upload's requests. A few long
 * runs of bytes pass between processes far more cheaply than the many small objects that they were made from.
 */
export interface EncodedDocument<Header = DocumentHeader> {
  header: Header;
  analysis: Omit<Analysis, "tables">;
  pageCount: number;
  /** JSON, in UTF-8. */
  parts: Uint8Array<ArrayBuffer>[];
}

export function encodeDocument<Header>(
  { header, analysis, pages }: Omit<Document, "header"> & { header: Header },
  index: ReportIndex,
): EncodedDocument<Header> {
  const { tables: _, ...withoutTables } = analysis;
  const parts = Object.entries(index).flatMap(([name, rows]) =>
    [...inParts(rows)].map((part) => new TextEncoder().encode(`{"${name}":${part}}`)),
  );
  return { header, analysis: withoutTables, pageCount: pages.length, parts };
}
