import type { Analysis } from "../../src/core/analysis.ts";
import type { Company } from "../../src/core/company.ts";
import { type DocumentHeader, editionRank, type StoredDocument } from "../../src/core/document.ts";
import { refuse } from "../../src/core/refusal.ts";
import type { LibraryClient } from "../library/client.ts";
import { reportName } from "../library/selection.ts";
import { KnownDocuments, periodKey } from "./known-documents.ts";
import { describeDocument, endsApart, replacementNotes, sameCompanyNote, unreadableNote } from "./load-notes.ts";
import { describeOriginals, openOriginals } from "./originals.ts";
import type { ReadyDocument } from "./readers/reader-process.ts";
import { count, type Outcome, type Tally, type Task } from "./tally.ts";

/** A file or download that is to be in the library. */
export interface Candidate {
  task: Task;
  /** Its place in the run. Of two equally good documents for one period the earlier wins, whichever is read sooner. */
  order: number;
  header: DocumentHeader;
  /** What it adds to the company list. */
  companies: Company[];
  paths: string[];
  /** The stored document that it corrects the filing of, and whose id it keeps. */
  refiles?: StoredDocument;
  /** Reads its files, for a stored document that is to gain its originals. */
  describeFiles?(): Promise<ReadyDocument["files"]>;
}

export interface WriteOptions {
  force?: boolean;
  dryRun?: boolean;
  /** False keeps no original files. */
  originals?: boolean;
}

/** Writes one run's documents to the library. Writes for the same period wait for one another. */
export class DocumentWriter {
  /** Uploads that have failed since the last one that landed. */
  failedUploads = 0;
  readonly known: KnownDocuments;
  /** For each period, the documents that this run has written or found in place, with their order. */
  private readonly settled = new Map<string, { order: number; loadedAt: number }[]>();
  private readonly pendingWrites = new Map<string, Promise<unknown>>();

  constructor(
    private readonly client: LibraryClient,
    readonly atStart: StoredDocument[],
    private readonly tally: Tally,
    private readonly options: WriteOptions,
  ) {
    this.known = new KnownDocuments(atStart);
  }

  /** For a document that is stored already: lands a new name, title, date, source or original. False if it is not stored. */
  keep(candidate: Candidate): Promise<boolean> {
    return this.inTurn(candidate, async () => {
      const { header, paths } = candidate;
      const stored = this.known.storedCopy(header);
      if (!stored) return undefined;
      const differs = (field: "sourceUrl" | "title" | "publishedOn"): boolean =>
        (header[field] ?? stored[field]) !== stored[field];
      const lacksOriginal = this.options.originals !== false && !stored.originals;
      const force = this.options.force && stored.reportType !== undefined && !stored.isBest;
      const changes = [
        differs("sourceUrl") && "source URL",
        differs("title") && "title",
        differs("publishedOn") && "date",
        lacksOriginal && "original",
        force && "rank",
      ].filter(Boolean);
      if (changes.length > 0 && !this.options.dryRun) {
        const { sourceUrl, title, publishedOn } = header;
        const periodEnd = differs("sourceUrl") ? header.periodEnd : undefined;
        const originals = lacksOriginal
          ? await describeOriginals(paths, header.sourceHash, await candidate.describeFiles?.())
          : undefined;
        const files = originals && (await openOriginals(paths));
        const changed = await this.client.changeDocument(
          stored.id,
          { sourceUrl, title, publishedOn, periodEnd, originals, force },
          files,
        );
        if (!changed) return undefined;
        this.known.remember(changed);
      }
      if (await this.putCompanies(candidate)) changes.unshift("name");
      const status = changes.length > 0 ? "updated" : "unchanged";
      return { status, detail: `the ${changes.join(" and ")} of ${reportName(stored)}` };
    });
  }

  async put(candidate: Candidate, prepared: ReadyDocument): Promise<void> {
    const { header, task, refiles } = candidate;
    const { force, dryRun } = this.options;
    const { pageCount } = prepared;
    await this.inTurn(candidate, async () => {
      const same = this.known.storedCopy(header);
      if (same && !refiles) return { status: "unchanged", detail: reportName(same) };
      const best = this.known.rivalOf(header, refiles);
      if (best && !force) checkSamePeriod(best, header);
      const otherFilings = this.known.copiesOf(header.sourceHash).filter(({ id }) => id !== refiles?.id);
      const stored = dryRun ? undefined : await this.upload(candidate, prepared);
      const isBest = stored?.isBest ?? (!best || force || editionRank(header) <= editionRank(best));
      const replaced = isBest ? best : undefined;
      const notes = [
        `${describeDocument(header, stored)}, ${count(pageCount, "page")}, from ${task.origin ?? task.label}`,
        ...(stored ? this.known.issuerNotes(header, stored) : []),
        ...sameCompanyNote(candidate.companies),
        ...unreadableNote(header),
        ...(replaced ? replacementNotes(replaced, await this.metricsOf(replaced), prepared) : []),
        ...(best && !isBest ? [`${reportName(best)} stays the better document, unless you add --force`] : []),
        ...otherFilings.map((copy) => `the same file is also ${reportName(copy)}`),
      ];
      const replacesEarlierRun = replaced && this.atStart.includes(replaced);
      const status = refiles ? "updated" : replacesEarlierRun ? "replaced" : "loaded";
      return { status, detail: notes.join("; "), pages: pageCount };
    });
  }

  private async metricsOf({ id }: StoredDocument): Promise<string[]> {
    const reply = await this.client
      .request<{ analysis: Pick<Analysis, "figures"> }>("GET", `documents/${id}`)
      .catch(() => undefined);
    return reply?.analysis.figures.map(({ metric }) => metric) ?? [];
  }

  private async upload(
    candidate: Candidate,
    { analysis, pageCount, parts, files }: ReadyDocument,
  ): Promise<StoredDocument> {
    const { paths, order, header, refiles } = candidate;
    const keepsOriginals = this.options.originals !== false;
    const listedEarlier = (this.settled.get(periodKey(header)) ?? []).filter((other) => other.order < order);
    try {
      await this.putCompanies(candidate);
      const originals = keepsOriginals ? await describeOriginals(paths, header.sourceHash, files) : undefined;
      const stored = await this.client.putEncoded(
        { analysis, pageCount, parts, header: { ...header, originals } },
        {
          force: this.options.force,
          id: refiles?.id,
          files: keepsOriginals ? await openOriginals(paths) : [],
          // Counting it as loaded before the files listed ahead of it lets them win a tie.
          loadedAt:
            listedEarlier.length > 0 ? Math.min(...listedEarlier.map(({ loadedAt }) => loadedAt)) - 1 : undefined,
        },
      );
      this.failedUploads = 0;
      const landed = stored ?? (await this.loadedByAnother(header));
      this.known.remember(landed);
      return landed;
    } catch (error) {
      this.failedUploads++;
      throw error;
    }
  }

  /** An upload yields when another run loads the same file first, and the file is then in the library all the same. */
  private async loadedByAnother(header: DocumentHeader): Promise<StoredDocument> {
    const isSame = (other: StoredDocument): boolean =>
      other.sourceHash === header.sourceHash && periodKey(other) === periodKey(header);
    const found = (await this.client.listDocuments()).find(isSame);
    return found ?? refuse("The upload expired before it was whole.", "Run the command again.");
  }

  private async putCompanies({ companies }: Candidate): Promise<boolean> {
    const telling = companies.filter(({ names, issuerId }) => names.length > 0 || issuerId);
    return !this.options.dryRun && telling.length > 0 && (await this.client.putCompanies(telling)) > 0;
  }

  /** Runs a write after the earlier ones for its period, and records its outcome if it has one. */
  private inTurn(candidate: Candidate, write: () => Promise<Outcome | undefined>): Promise<boolean> {
    const key = periodKey(candidate.header);
    const turn = Promise.allSettled([this.pendingWrites.get(key)]).then(async () => {
      const outcome = await write();
      if (!outcome) return false;
      this.tally.record(candidate.task, outcome);
      const loadedAt = this.known.storedCopy(candidate.header)?.loadedAt;
      if (loadedAt !== undefined)
        this.settled.set(key, [...(this.settled.get(key) ?? []), { order: candidate.order, loadedAt }]);
      return true;
    });
    this.pendingWrites.set(key, turn);
    return turn;
  }
}

/** Two years with one name are a mistake, unless one of them is a transition period. */
function checkSamePeriod(stored: StoredDocument, { periodEnd, edition }: DocumentHeader): void {
  if (!endsApart(periodEnd, stored.periodEnd) || [edition, stored.edition].includes("transition")) return;
  refuse(
    `Its period ends on ${periodEnd}, but the stored ${reportName(stored)} ends on ${stored.periodEnd}.`,
    "The stored report was kept. Add --force to replace it all the same.",
  );
}
