import type { Analysis } from "../../src/core/analysis.ts";
import type { Company } from "../../src/core/company.ts";
import type { Document, DocumentHeader, HeaderChanges, Original, StoredDocument } from "../../src/core/document.ts";
import type { ReportKey } from "../../src/core/identifiers.ts";
import { refuse } from "../../src/core/refusal.ts";
import { unpackTables } from "../../src/core/stored-tables.ts";
import { type Lineage, ORIGINAL_PART_BYTES, type StoredPage } from "../../src/core/upload.ts";
import { ANALYSER_VERSION, GLOSSARY_VERSION } from "../../src/core/versions.ts";
import { buildIndex, type ReportIndex } from "../../src/search/index/build-index.ts";
import { ApiClient, hasStatus } from "./api-client.ts";
import { type EncodedDocument, encodeDocument } from "./encoded-document.ts";

const COMPANIES_PER_REQUEST = 500;
const GONE = 404;
const CHANGED_MEANWHILE = 409;

export interface PutOptions extends Partial<Lineage> {
  /** The bytes of the header's originals, in order. Leave it out when the library has them already. */
  files?: Blob[];
  /** For a write made from an earlier reading: the copy that was live then, or `NO_COPY`. */
  expectedCopy?: number;
}

/** A whole document, and its entry in the catalogue when it was read. */
export interface ReadDocument extends Document {
  stored: StoredDocument;
}

interface DocumentReply {
  document: StoredDocument;
  header: DocumentHeader;
  analysis: Omit<Analysis, "tables">;
}

const periodPath = (key: ReportKey): string => `reports/${key.market}/${key.stockCode}/${key.reportType}`;

/** The library of a Folio server, as the command sees it. */
export class LibraryClient extends ApiClient {
  private async listAll<Row>(path: string, keyOf: (row: Row) => (string | undefined)[]): Promise<Row[]> {
    const rows: Row[] = [];
    for (;;) {
      const last = rows.at(-1);
      const after = encodeURIComponent(last ? keyOf(last).join(" ") : "");
      const next = await this.request<Row[]>("GET", `${path}?after=${after}`);
      if (next.length === 0) return rows;
      rows.push(...next);
    }
  }

  /** Every document, by company and then by period or date. */
  async listDocuments(): Promise<StoredDocument[]> {
    const sortKey = ({ market, stockCode, reportType, isBest, publishedOn, sourceHash }: StoredDocument): string =>
      [
        market,
        stockCode,
        reportType ? reportType.slice(0, 4) + reportType[5] : "~",
        isBest ? 0 : 1,
        publishedOn,
        sourceHash,
      ].join(" ");
    const documents = await this.listAll<StoredDocument>("documents", ({ id }) => [id]);
    return documents.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
  }

  /** The best document of each period. */
  listReports(): Promise<(StoredDocument & ReportKey)[]> {
    return this.listAll("reports", (report) => [report.market, report.stockCode, report.reportType]);
  }

  listCompanies(): Promise<Company[]> {
    return this.listAll<Company>("companies", (company) => [company.market, company.stockCode]);
  }

  /** Merges any number of records into the company list and returns how many companies changed. */
  async putCompanies(companies: Company[]): Promise<number> {
    let changed = 0;
    for (let start = 0; start < companies.length; start += COMPANIES_PER_REQUEST) {
      const part = companies.slice(start, start + COMPANIES_PER_REQUEST);
      changed += (await this.request<{ changed: number }>("PUT", "companies", part)).changed;
    }
    return changed;
  }

  /**
   * The document becomes visible whole, replacing any earlier copy of itself, or not at all.
   * Returns nothing when it yielded to a later write of the same document.
   */
  putDocument(
    document: Document,
    { index, ...options }: PutOptions & { index?: ReportIndex } = {},
  ): Promise<StoredDocument | undefined> {
    return this.putEncoded(encodeDocument(document, index ?? buildIndex(document)), options);
  }

  /** The same, for a document that another process has indexed and encoded. */
  async putEncoded(
    { header, analysis, pageCount, parts }: EncodedDocument,
    { files, ...options }: PutOptions = {},
  ): Promise<StoredDocument | undefined> {
    const { id: copy } = await this.request<{ id: number }>("POST", "uploads", {
      analyserVersion: ANALYSER_VERSION,
      ...options,
      glossaryVersion: GLOSSARY_VERSION,
      header,
      analysis,
      pageCount,
    });
    try {
      await this.putOriginals(header.originals ?? [], files ?? []);
      for (const part of parts) await this.requestWithBody("PUT", `uploads/${copy}`, part);
      return await this.request<StoredDocument>("POST", `uploads/${copy}/commit`);
    } catch (error) {
      if (!hasStatus(error, CHANGED_MEANWHILE)) throw error;
      return this.discardOriginals(header.originals);
    }
  }

  /** Sets fields of a stored document's header. Returns nothing when the document has been removed. */
  async changeDocument(
    id: string,
    changes: HeaderChanges & { force?: boolean },
    files: Blob[] = [],
  ): Promise<StoredDocument | undefined> {
    await this.putOriginals(changes.originals ?? [], files);
    const changed = await this.request<StoredDocument>("PATCH", `documents/${id}`, changes).catch(ignoreGone);
    return changed ?? this.discardOriginals(changes.originals);
  }

  /** For a write that did not land. The server keeps the files that another document uses. */
  private async discardOriginals(originals: Original[] = []): Promise<undefined> {
    for (const { hash } of originals) await this.request("DELETE", `originals/${hash}`);
  }

  private async putOriginals(originals: Original[], files: Blob[]): Promise<void> {
    for (const [at, file] of files.entries()) {
      const path = `originals/${originals[at]?.hash}`;
      if (file.size <= ORIGINAL_PART_BYTES) await this.requestWithBody("PUT", path, await file.arrayBuffer());
      else await this.putInParts(path, file);
    }
  }

  private async putInParts(path: string, file: Blob): Promise<void> {
    const { uploadId } = await this.request<{ uploadId: string }>("POST", `${path}/parts`);
    const query = new URLSearchParams({ uploadId });
    const parts: unknown[] = [];
    for (let start = 0; start < file.size; start += ORIGINAL_PART_BYTES) {
      const bytes = await file.slice(start, start + ORIGINAL_PART_BYTES).arrayBuffer();
      parts.push(await this.requestWithBody("PUT", `${path}/parts/${parts.length + 1}?${query}`, bytes));
    }
    await this.request("POST", `${path}/complete?${query}`, parts);
  }

  /** An original's bytes as they arrive, or nothing when it is not stored. */
  async getOriginal({ hash, name, size }: Original): Promise<ReadableStream<Uint8Array> | undefined> {
    const response = await this.download(`originals/${hash}`).catch(ignoreGone);
    let received = 0;
    const requireWhole = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, stream): void {
        received += bytes.length;
        stream.enqueue(bytes);
      },
      flush(): void {
        if (received === size) return;
        refuse(`The server sent ${received} of the ${size} bytes of ${name}.`, "Run the command again.");
      },
    });
    // Piping also locks the body. Node empties an unlocked one when it collects the response as garbage.
    return response?.body?.pipeThrough(requireWhole);
  }

  /** Starts again when the document is replaced while it is read, so that it never comes out mixed. */
  private async read(path: string): Promise<ReadDocument> {
    const { document: stored, header, analysis } = await this.request<DocumentReply>("GET", path);
    const rows: StoredPage[] = [];
    try {
      while (rows.length < stored.pageCount) {
        rows.push(...(await this.request<StoredPage[]>("GET", `uploads/${stored.copy}/pages/${rows.length + 1}`)));
      }
    } catch (error) {
      const wasReplaced =
        hasStatus(error, CHANGED_MEANWHILE) &&
        (await this.request<DocumentReply>("GET", path)).document.copy !== stored.copy;
      if (wasReplaced) return this.read(path);
      throw error;
    }
    const tables = rows.flatMap((row) => unpackTables(row.tables));
    const pages = rows.map(({ text, detail }) => ({ text, ...JSON.parse(detail) }));
    return { stored, header, analysis: { ...analysis, tables }, pages };
  }

  /** Returns nothing when the document has been removed. */
  getDocument(id: string): Promise<ReadDocument | undefined> {
    return this.read(`documents/${id}`).catch(ignoreGone);
  }

  /** The best document of a period. */
  async getReport(key: ReportKey): Promise<Document> {
    const { header, analysis, pages } = await this.read(periodPath(key));
    return { header, analysis, pages };
  }

  async removeDocument(id: string): Promise<void> {
    await this.request("DELETE", `documents/${id}`).catch(ignoreGone);
  }

  /** Removes every edition of a period. */
  async removeReport(key: ReportKey): Promise<void> {
    await this.request("DELETE", periodPath(key));
  }
}

function ignoreGone(error: unknown): undefined {
  if (hasStatus(error, GONE)) return undefined;
  throw error;
}
