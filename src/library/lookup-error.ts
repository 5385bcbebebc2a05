import type { Company } from "../core/company.ts";
import type { Market } from "../core/identifiers.ts";

export interface CompanyRequest {
  /** A code or a name, as the caller wrote it. */
  stockCode: string;
  market?: Market;
}

export type LookupProblem =
  /** `listed` are the companies that the request could mean, none of which has a document. */
  | { problem: "company not loaded"; request: CompanyRequest; listed: Company[] }
  | { problem: "several companies"; request: CompanyRequest; candidates: Company[] }
  | { problem: "document not loaded"; company: Company; name: string }
  | { problem: "period not loaded"; name: string; market?: Market };

/** The library lacks what was asked for. It carries the facts alone, and whoever took the call words them. */
export class LookupError extends Error {
  constructor(readonly details: LookupProblem) {
    super(details.problem);
  }
}

/** A copy was replaced or removed between reading the catalogue and reading its rows. */
export class CopyChanged extends Error {}

export async function retryIfCopyChanged<Result>(read: () => Promise<Result>, retries = 3): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof CopyChanged && retries > 0) return retryIfCopyChanged(read, retries - 1);
    throw error;
  }
}
