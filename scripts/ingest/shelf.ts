import { differenceInDays } from "date-fns/differenceInDays";
import type { CompanyName } from "../../src/core/company.ts";
import type { Report, ReportHeader } from "../../src/core/document.ts";
import { Refusal, refuse } from "../../src/core/refusal.ts";
import type { LibraryClient } from "../library/client.ts";
import { reportName } from "../library/selection.ts";
import type { ReadReport } from "./readers/pool.ts";
import { count, type Outcome, type Tally, type Task } from "./tally.ts";

export interface Candidate {
  task: Task;
  /** Its place in the run. Of two documents for one report the earlier wins, whichever is read sooner. */
  order: number;
  header: ReportHeader;
  names: CompanyName[];
}

export interface WriteOptions {
  force?: boolean;
  dryRun?: boolean;
}

const EDITION_NAMES = { partial: "a summary or announcement", amendment: "an amendment" };
/** More than a 52-week year drifts, and less than a quarter. */
const MAX_DAYS_APART = 45;

function outranks(a: Candidate, b: Candidate): boolean {
  const [aFull, bFull] = [a.header.edition === "full", b.header.edition === "full"];
  return aFull === bFull ? a.order < b.order : aFull;
}

function conflict(winner: Candidate): Refusal {
  const error = `It is filed as ${reportName(winner.header)}, and so is ${winner.task.label}, which was kept.`;
  return new Refusal([
    { error, suggestion: "Leave one out, or correct what it is filed as. Join parts with --exhibit." },
  ]);
}

/** The library's reports as one run sees and changes them. Writes to the same report take turns. */
export class Shelf {
  /** Uploads that have failed since the last one that landed. */
  failedUploads = 0;
  private readonly stored = new Map<string, ReportHeader>();
  private readonly byHash = new Map<string, ReportHeader[]>();
  private readonly holders = new Map<string, Candidate>();
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly client: LibraryClient,
    readonly atStart: ReportHeader[],
    private readonly tally: Tally,
    private readonly options: WriteOptions,
  ) {
    for (const header of atStart) this.remember(header);
  }

  /** The reports that were loaded from files with this hash. */
  copiesOf(sourceHash: string): ReportHeader[] {
    return (this.byHash.get(sourceHash) ?? []).filter((header) => this.stored.get(reportName(header)) === header);
  }

  /** For a document that is stored already: lands a new name or source. False if it has just been replaced. */
  keep(candidate: Candidate): Promise<boolean> {
    return this.inTurn(candidate, async (stored) => {
      if (stored?.sourceHash !== candidate.header.sourceHash) return undefined;
      const { sourceUrl, periodEnd, publishedOn } = candidate.header;
      const isMoved = (sourceUrl ?? stored.sourceUrl) !== stored.sourceUrl;
      const isRenamed = await this.putNames(candidate);
      if (isMoved && !this.options.dryRun) {
        const report = await this.client.getReport(stored);
        const dates = { ...(periodEnd && { periodEnd }), ...(publishedOn && { publishedOn }) };
        await this.client.putReport({ ...report, header: { ...report.header, sourceUrl, ...dates } });
      }
      const changes = [isRenamed && "name", isMoved && "source URL"].filter(Boolean).join(" and ");
      return { status: changes ? "updated" : "unchanged", detail: `the ${changes} of ${reportName(stored)}` };
    });
  }

  async put(candidate: Candidate, { pages, analysis, index }: ReadReport): Promise<void> {
    const { header, task } = candidate;
    if (!analysis) throw new Error(`${task.label} was not analysed`);
    await this.inTurn(candidate, async (stored) => {
      const name = reportName(header);
      if (stored?.sourceHash === header.sourceHash) return { status: "unchanged", detail: name };
      if (stored && !this.options.force) this.checkReplacement(stored, header);
      if (!this.options.dryRun) await this.upload(candidate, { header, analysis, pages }, index);
      const notes = [
        `${name}, ${count(pages.length, "page")}, from ${task.origin ?? task.label}`,
        ...(header.edition === "full" ? [] : [`${EDITION_NAMES[header.edition]}, which the full report will replace`]),
        ...this.copiesOf(header.sourceHash).map((copy) => `the same file is also ${reportName(copy)}`),
      ];
      this.remember(header);
      return { status: stored ? "replaced" : "loaded", detail: notes.join("; "), pages: pages.length };
    });
  }

  private async upload(candidate: Candidate, report: Report, index: ReadReport["index"]): Promise<void> {
    try {
      await this.putNames(candidate);
      await this.client.putReport(report, { force: this.options.force, index });
      this.failedUploads = 0;
    } catch (error) {
      this.failedUploads++;
      throw error;
    }
  }

  private remember(header: ReportHeader): void {
    this.stored.set(reportName(header), header);
    this.byHash.set(header.sourceHash, [...this.copiesOf(header.sourceHash), header]);
  }

  private async putNames({ header: { market, stockCode }, names }: Candidate): Promise<boolean> {
    if (this.options.dryRun || names.length === 0) return false;
    return (await this.client.putCompanies([{ market, stockCode, names }])) > 0;
  }

  /** The server keeps a full report too; asking here lets a dry run tell the truth. */
  private checkReplacement(stored: ReportHeader, { edition, periodEnd }: ReportHeader): void {
    const advice = "The stored report was kept. Add --force to replace it all the same.";
    if (stored.edition === "full" && edition !== "full") {
      refuse(`It is ${EDITION_NAMES[edition]}, and the library has the full report ${reportName(stored)}.`, advice);
    }
    if (periodEnd && stored.periodEnd && Math.abs(differenceInDays(periodEnd, stored.periodEnd)) > MAX_DAYS_APART) {
      refuse(
        `Its period ends on ${periodEnd}, but the stored ${reportName(stored)} ends on ${stored.periodEnd}.`,
        advice,
      );
    }
  }

  private inTurn(
    candidate: Candidate,
    write: (stored: ReportHeader | undefined) => Promise<Outcome | undefined>,
  ): Promise<boolean> {
    const name = reportName(candidate.header);
    const turn = Promise.allSettled([this.turns.get(name)]).then(async () => {
      const holder = this.holders.get(name);
      const rival = holder?.header.sourceHash === candidate.header.sourceHash ? undefined : holder;
      if (rival && outranks(rival, candidate)) throw conflict(rival);
      const outcome = await write(this.stored.get(name));
      if (!outcome) return false;
      const isFirstCopy = rival && this.tally.outcomes.get(rival.task)?.status === "loaded";
      this.tally.record(candidate.task, isFirstCopy ? { ...outcome, status: "loaded" } : outcome);
      if (!holder || outranks(candidate, holder)) this.holders.set(name, candidate);
      if (rival) this.tally.fail(rival.task, conflict(candidate));
      return true;
    });
    this.turns.set(name, turn);
    return turn;
  }
}
