import type { DocumentHeader } from "../../src/core/document.ts";
import { parseStockCode } from "../../src/core/identifiers.ts";
import { profileNames } from "../../src/extract/identify/profile-names.ts";
import { settleKey } from "../../src/extract/identify/settle.ts";
import { companyNames } from "../../src/sources/lists/names.ts";
import type { ReportFiles } from "./find-files.ts";
import { hashFiles } from "./hash.ts";
import type { Claim } from "./report-list.ts";
import type { Job, Run } from "./run.ts";

function agrees({ market, stockCode, reportType }: Claim, stored: DocumentHeader): boolean {
  return (
    (market ?? stored.market) === stored.market &&
    (reportType ?? stored.reportType) === stored.reportType &&
    parseStockCode(stockCode ?? stored.stockCode, stored.market) === stored.stockCode
  );
}

async function load(
  { pool, writer, options }: Run,
  task: ReportFiles,
  sourceHash: string,
  order: number,
): Promise<void> {
  const { name, sourceUrl, ...given } = task.claim;
  const read = await pool.read(task.paths, given);
  const { identity } = read;
  const key = settleKey(identity, given, options.force);
  // A file that was forced under another company's code must not rename that company.
  const isOwnCode = identity.listings.every((listing) => listing.market !== key.market)
    ? (identity.market ?? key.market) === key.market
    : identity.listings.some((listing) => listing.stockCode === key.stockCode);
  const names = companyNames({ given: [name], legal: [isOwnCode ? identity.name : undefined] });
  if (isOwnCode && key.market === "CN-A") names.push(...profileNames(read.pages));
  const { edition } = identity;
  const kind = edition === "partial" ? "summary" : "periodic_report";
  const unreadablePages = read.unreadablePages.length > 0 ? read.unreadablePages : undefined;
  const header: DocumentHeader = { ...key, kind, edition, unreadablePages, sourceHash, sourceUrl };
  await writer.put({ task, order, names, header, paths: task.paths }, read);
}

/** A job for each report that needs reading. One that the library holds is known by its hash, and settled here. */
export async function* fileJobs(run: Run, reports: ReportFiles[]): AsyncGenerator<Job> {
  for (const [order, task] of reports.entries()) {
    let job: Job | undefined;
    await run.tally.attempt(task, async () => {
      const { claim } = task;
      const sourceHash = await hashFiles(task.paths);
      const stored = run.writer.copiesOf(sourceHash).find((copy) => agrees(claim, copy));
      const header = stored && { ...stored, sourceUrl: claim.sourceUrl };
      if (
        header &&
        (await run.writer.keep({
          task,
          order,
          header,
          paths: task.paths,
          names: companyNames({ given: [claim.name] }),
        }))
      )
        return;
      job = { task, load: () => load(run, task, sourceHash, order) };
    });
    if (job) yield job;
  }
}
