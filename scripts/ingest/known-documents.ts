import type { DocumentHeader, StoredDocument } from "../../src/core/document.ts";
import { codeOfCik, isCik } from "../../src/core/issuers.ts";
import { companyName } from "../library/selection.ts";

/** Documents with the same key compete to be their period's best, or are the same file. */
export const periodKey = (header: DocumentHeader): string =>
  `${companyName(header)} ${header.reportType ?? header.sourceHash}`;

function areOtherIssuers(a: { issuerId?: string }, b: { issuerId?: string }): boolean {
  return isCik(a.issuerId) && isCik(b.issuerId) && a.issuerId !== b.issuerId;
}

/** What a run knows the library to hold: the documents that were there at its start, and those that it has written. */
export class KnownDocuments {
  private readonly byHash = new Map<string, StoredDocument[]>();
  private readonly bestByPeriod = new Map<string, StoredDocument>();
  private readonly issuerByCode = new Map<string, string>();

  constructor(atStart: StoredDocument[]) {
    for (const document of atStart) {
      this.remember(document);
      if (document.issuerId) this.issuerByCode.set(companyName(document), document.issuerId);
    }
  }

  /** The documents that were loaded from files with this hash. */
  copiesOf(sourceHash: string): StoredDocument[] {
    return this.byHash.get(sourceHash) ?? [];
  }

  storedCopy(header: DocumentHeader): StoredDocument | undefined {
    return this.copiesOf(header.sourceHash).find((copy) => periodKey(copy) === periodKey(header));
  }

  remember(document: StoredDocument): void {
    const others = this.copiesOf(document.sourceHash).filter(({ id }) => id !== document.id);
    this.byHash.set(document.sourceHash, [...others, document]);
    if (document.isBest) this.bestByPeriod.set(periodKey(document), document);
  }

  /** The best document of a header's period so far, unless that is another issuer's or the one being filed anew. */
  rivalOf(header: DocumentHeader, refiles?: StoredDocument): StoredDocument | undefined {
    const best = this.bestByPeriod.get(periodKey(header));
    return best && best.id !== refiles?.id && !areOtherIssuers(best, header) ? best : undefined;
  }

  /** Says so when the library filed a document, or another issuer's, under a code other than the one it prints. */
  issuerNotes(header: DocumentHeader, stored: StoredDocument): string[] {
    if (stored.stockCode !== header.stockCode) return [`its issuer no longer goes by ${header.stockCode}`];
    const earlier = this.issuerByCode.get(companyName(stored));
    if (!stored.issuerId) return [];
    this.issuerByCode.set(companyName(stored), stored.issuerId);
    if (!isCik(earlier) || !areOtherIssuers({ issuerId: earlier }, stored)) return [];
    return [`the documents of the earlier ${stored.stockCode} are now under ${codeOfCik(earlier)}`];
  }
}
