import { basename } from "node:path";
import type { Analysis } from "../../../src/core/analysis.ts";
import type { Company } from "../../../src/core/company.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import {
  type Claim,
  type Identified,
  identifyDocument,
  withUnreadablePages,
} from "../../../src/extract/identify/identify-document.ts";
import { identifyDownload, type Listing } from "../../../src/extract/identify/identify-download.ts";
import type { ReadDocument } from "../../../src/extract/read/read-files.ts";
import { buildIndex, type ReportIndex } from "../../../src/search/index/build-index.ts";
import { readPaths } from "./read-paths.ts";

/** What is known of a document before it is read: the user's word on a file, or a source's on a download. */
export type Origin =
  { given: Claim; force?: boolean; encoding?: string } | { company: Company; listing: Listing; encoding?: undefined };

/** A document that is ready to be uploaded. */
export interface PreparedDocument extends ReadDocument, Identified {
  analysis: Analysis;
  index: ReportIndex;
}

/** All the heavy work on one document, so that a reader process can do it. */
export async function prepareDocument(
  paths: string[],
  origin: Origin,
  companies: Company[],
): Promise<PreparedDocument> {
  const read = await readPaths(paths, origin.encoding);
  const { pages } = read;
  const identified =
    "listing" in origin
      ? identifyDownload(pages, origin.company, origin.listing)
      : identifyDocument({ ...origin, pages, companies, fileName: basename(paths[0] ?? "") });
  const header = withUnreadablePages(identified.header, read.unreadablePages, pages.length);
  const analysis = analyse(pages, header);
  const index = buildIndex({ header: { ...header, sourceHash: "" }, analysis, pages });
  return { ...read, header, companies: identified.companies, analysis, index };
}
