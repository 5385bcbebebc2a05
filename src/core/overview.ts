// What the library page is told of the library.
import type { StoredDocument } from "./document.ts";
import type { CompanyKey } from "./identifiers.ts";

export interface CompanyOverview extends CompanyKey {
  name: string;
  documentCount: number;
  staleCount: number;
}

export interface LibraryOverview {
  companies: CompanyOverview[];
  /** False on a deployment without the loading queue. */
  canLoad: boolean;
}

export interface DocumentOverview
  extends Pick<
    StoredDocument,
    "id" | "market" | "stockCode" | "kind" | "reportType" | "title" | "isBest" | "publishedOn" | "pageCount"
  > {
  /** Its title, or what it is called when it has none. */
  label: string;
  isStale: boolean;
  url?: string;
}
