// From files to a document that is ready to be stored. The command and the Worker both load through this.
import type { Analysis } from "../core/analysis.ts";
import type { Company } from "../core/company.ts";
import { analyse } from "../extract/analyse.ts";
import {
  type Claim,
  type Identified,
  identifyDocument,
  withUnreadablePages,
} from "../extract/identify/identify-document.ts";
import { identifyDownload, type Listing } from "../extract/identify/identify-download.ts";
import type { ReadDocument } from "../extract/read/read-files.ts";
import { buildIndex, type ReportIndex } from "../search/index/build-index.ts";

/** What is known of a document before it is read: the user's word on a file, or a source's on a download. */
export type Origin =
  { given: Claim; fileName: string; force?: boolean; encoding?: string } | { company: Company; listing: Listing };

export interface PreparedDocument extends ReadDocument, Identified {
  analysis: Analysis;
  index: ReportIndex;
}

/** Identifies, analyses and indexes what was read. `companies` are those that a file's company is looked up among. */
export function prepareDocument(read: ReadDocument, origin: Origin, companies: Company[]): PreparedDocument {
  const { pages } = read;
  const identified =
    "listing" in origin
      ? identifyDownload(pages, origin.company, origin.listing)
      : identifyDocument({ ...origin, pages, companies });
  const header = withUnreadablePages(identified.header, read.unreadablePages, pages.length);
  const analysis = analyse(pages, header);
  const index = buildIndex({ header: { ...header, sourceHash: "" }, analysis, pages });
  return { ...read, header, companies: identified.companies, analysis, index };
}

/** The name under which a download's file is kept and offered to a reader: `AAPL_2025-02-20.htm`, then `…_2.htm`. */
export function downloadName(
  { stockCode }: Company,
  { publishedOn }: Listing,
  index: number,
  extension: string,
): string {
  return `${stockCode}_${publishedOn}${index > 0 ? `_${index + 1}` : ""}${extension}`;
}
