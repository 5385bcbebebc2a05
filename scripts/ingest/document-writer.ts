import { differenceInDays } from "date-fns/differenceInDays";
import type { CompanyName } from "../../src/core/company.ts";
import { type Document, type DocumentHeader, editionRank, type StoredDocument } from "../../src/core/document.ts";
import { refuse } from "../../src/core/refusal.ts";
import type { LibraryClient } from "../library/client.ts";
import { companyName, reportName } from "../library/selection.ts";
import { describeOriginals, openOriginals } from "./originals.ts";
import type { ReadReport } from "./readers/pool.ts";
import { count, type Outcome, type Tally, type Task } from "./tally.ts";

/** A file or download that is to be in the library. */
export interface Candidate {
  task: Task;
  /** Its place in the run. Of two equally good documents for one period the earlier wins, whichever is read sooner. */
  order: number;
  header: DocumentHeader;
  names: CompanyName[];
  paths: string[];
}

export interface WriteOptions {
  force?: boolean;
  dryRun?: boolean;
  /** False keeps no original files. */
  originals?: boolean;
}

/** More than a 52-week year drifts, and less than a quarter. */
const MAX_DAYS_APART = 45;

/** Documents with the same key compete to be their period's best, or are the same file. */
const periodKey = (header: DocumentHeader): string =>
  `${companyName(header)} ${header.reportType ?? header.sourceHash}`;

/** Writes one run's documents to the library. Writes for the same period wait for one another. */
export class DocumentWriter {
  /** Uploads that have failed since the last one that landed. */
  failedUploads = 0;
  private readonly byHash = new Map<string, StoredDocument[]>();
  private readonly bestByPeriod = new Map<string, StoredDocument>();
  /** For each period, the documents that this run has written or found in place, with their order. */
  private readonly settled = new Map<string, { order: number; loadedAt: number }[]>();
  private readonly pendingWrites = new Map<string, Promise<unknown>>();

  constructor(
    private readonly client: LibraryClient,
    readonly atStart: StoredDocument[],
    private readonly tally: Tally,
    private readonly options: WriteOptions,
  ) {
    for (const document of atStart) this.remember(document);
  }

  /** The documents that were loaded from files with this hash. */
  copiesOf(sourceHash: string): StoredDocument[] {
    return this.byHash.get(sourceHash) ?? [];
  }

  /** For a document that is stored already: lands a new name, source or original. False if it is not stored. */
  keep(candidate: Candidate): Promise<boolean> {
    return this.inTurn(candidate, async () => {
      const stored = this.storedCopy(candidate.header);
      if (!stored) return undefined;
      const { sourceUrl, periodEnd, publishedOn } = candidate.header;
      const isMoved = (sourceUrl ?? stored.sourceUrl) !== stored.sourceUrl;
      const lacksOriginal = this.options.originals !== false && !stored.originals;
      const force = this.options.force && stored.reportType !== undefined && !stored.isBest;
      if ((isMoved || lacksOriginal || force) && !this.options.dryRun) {
        const originals = lacksOriginal ? await describeOriginals(candidate.paths) : undefined;
        const changes = { ...(isMoved && { sourceUrl, periodEnd, publishedOn }), originals, force };
        const changed = await this.client.changeDocument(
          stored.id,
          changes,
          originals && (await openOriginals(candidate.paths)),
        );
        if (!changed) return undefined;
        this.remember(changed);
      }
      const isRenamed = await this.putNames(candidate);
      const changes = [isRenamed && "name", isMoved && "source URL", lacksOriginal && "original", force && "standing"];
      const changed = changes.filter(Boolean).join(" and ");
      return { status: changed ? "updated" : "unchanged", detail: `the ${changed} of ${reportName(stored)}` };
    });
  }

  async put(candidate: Candidate, read: ReadReport): Promise<void> {
    const { header, task } = candidate;
    const { pages, analysis } = read;
    if (!analysis) throw new Error(`${task.label} was not analysed`);
    await this.inTurn(candidate, async () => {
      const same = this.storedCopy(header);
      if (same) return { status: "unchanged", detail: reportName(same) };
      const best = this.bestByPeriod.get(periodKey(header));
      if (best && !this.options.force) checkSamePeriod(best, header);
      const otherFilings = this.copiesOf(header.sourceHash);
      const stored = this.options.dryRun ? undefined : await this.upload(candidate, { header, analysis, pages }, read);
      const isBest = stored?.isBest ?? (!best || this.options.force || editionRank(header) <= editionRank(best));
      const wasLoadedBefore = best !== undefined && this.atStart.includes(best);
      const notes = [
        `${reportName({ ...header, ...stored })}, ${count(pages.length, "page")}, from ${task.origin ?? task.label}`,
        ...(best && isBest ? [`the earlier document is kept as ${best.id}`] : []),
        ...(best && !isBest ? [`${reportName(best)} stays the better document, unless you add --force`] : []),
        ...otherFilings.map((copy) => `the same file is also ${reportName(copy)}`),
      ];
      return {
        status: isBest && wasLoadedBefore ? "replaced" : "loaded",
        detail: notes.join("; "),
        pages: pages.length,
      };
    });
  }

  private async upload(
    candidate: Candidate,
    document: Document,
    read: ReadReport,
  ): Promise<StoredDocument | undefined> {
    const { paths, order, header } = candidate;
    const keepsOriginals = this.options.originals !== false;
    const listedEarlier = (this.settled.get(periodKey(header)) ?? []).filter((other) => other.order < order);
    try {
      await this.putNames(candidate);
      const originals = keepsOriginals ? await describeOriginals(paths, read.files) : undefined;
      const stored = await this.client.putReport(
        { ...document, header: { ...header, originals } },
        {
          force: this.options.force,
          index: read.index,
          files: keepsOriginals ? await openOriginals(paths) : [],
          // Counting it as loaded before the files listed ahead of it lets them win a tie.
          loadedAt:
            listedEarlier.length > 0 ? Math.min(...listedEarlier.map(({ loadedAt }) => loadedAt)) - 1 : undefined,
        },
      );
      this.failedUploads = 0;
      this.remember(stored ?? (await this.loadedByAnother(header)));
      return this.storedCopy(header);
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

  private storedCopy(header: DocumentHeader): StoredDocument | undefined {
    return this.copiesOf(header.sourceHash).find((copy) => periodKey(copy) === periodKey(header));
  }

  private remember(document: StoredDocument): void {
    const others = this.copiesOf(document.sourceHash).filter(({ id }) => id !== document.id);
    this.byHash.set(document.sourceHash, [...others, document]);
    if (document.isBest) this.bestByPeriod.set(periodKey(document), document);
  }

  private async putNames({ header: { market, stockCode }, names }: Candidate): Promise<boolean> {
    if (this.options.dryRun || names.length === 0) return false;
    return (await this.client.putCompanies([{ market, stockCode, names }])) > 0;
  }

  /** Runs a write after the earlier ones for its period, and records its outcome if it has one. */
  private inTurn(candidate: Candidate, write: () => Promise<Outcome | undefined>): Promise<boolean> {
    const key = periodKey(candidate.header);
    const turn = Promise.allSettled([this.pendingWrites.get(key)]).then(async () => {
      const outcome = await write();
      if (!outcome) return false;
      this.tally.record(candidate.task, outcome);
      const loadedAt = this.storedCopy(candidate.header)?.loadedAt;
      if (loadedAt !== undefined)
        this.settled.set(key, [...(this.settled.get(key) ?? []), { order: candidate.order, loadedAt }]);
      return true;
    });
    this.pendingWrites.set(key, turn);
    return turn;
  }
}

function checkSamePeriod(stored: StoredDocument, { periodEnd }: DocumentHeader): void {
  if (!periodEnd || !stored.periodEnd || Math.abs(differenceInDays(periodEnd, stored.periodEnd)) <= MAX_DAYS_APART)
    return;
  refuse(
    `Its period ends on ${periodEnd}, but the stored ${reportName(stored)} ends on ${stored.periodEnd}.`,
    "The stored report was kept. Add --force to replace it all the same.",
  );
}
