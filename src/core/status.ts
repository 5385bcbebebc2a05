/** What a server says of itself at /api/status, for `folio doctor`. */
export interface ServerStatus {
  format: number;
  databases: { name: string; bytes: number }[];
  capacityMb: number;
  documents: number;
  staleDocuments: number;
  /** Databases that hold documents, but are not bound. */
  unboundDatabases: string[];
  hasReaderFiles: boolean;
  hasQueue: boolean;
  /** The markets that the server is set to load from, on request or for its watchlist. */
  loadsFrom: string[];
  hasSecContact: boolean;
}
