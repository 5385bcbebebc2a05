import { basename } from "node:path";
import type { Company } from "../../src/core/company.ts";
import type { StoredDocument } from "../../src/core/document.ts";
import { parseStockCode } from "../../src/core/identifiers.ts";
import { codeOfCik } from "../../src/core/issuers.ts";
import type { Claim } from "../../src/extract/identify/identify-document.ts";
import { Unidentified } from "../../src/extract/identify/unidentified.ts";
import type { ReadDocument } from "../../src/extract/read/read-files.ts";
import { companyNames } from "../../src/sources/lists/names.ts";
import { once } from "../../src/sources/source.ts";
import type { ReportFiles } from "./find-files.ts";
import { hashFiles } from "./hash.ts";
import { type Job, type Run, runJobs } from "./run.ts";

type KnownCompanies = () => Promise<Company[]>;

interface HashedFile {
  task: ReportFiles;
  /** Its place among the files of the run. */
  order: number;
  sourceHash: string;
  /** The stored document that this file is to be filed anew as, keeping its id. */
  refiles?: StoredDocument;
}

/** Whether the claim's code is the stored one, or another of the same issuer: its documents may have moved. */
async function isSameCompany(
  { market, stockCode }: Claim,
  stored: StoredDocument,
  known: KnownCompanies,
  force = false,
): Promise<boolean> {
  if ((market ?? stored.market) !== stored.market) return false;
  const code = parseStockCode(stockCode ?? stored.stockCode, stored.market);
  // A document under its CIK was loaded under a ticker that has since passed to another issuer.
  if (code === stored.stockCode || (stored.issuerId && stored.stockCode === codeOfCik(stored.issuerId) && !force))
    return true;
  const companies = (await known()).filter((company) => company.market === stored.market);
  const issuerOf = (wanted?: string): string | undefined =>
    companies.find((each) => each.stockCode === wanted)?.issuerId;
  return issuerOf(code) !== undefined && issuerOf(code) === issuerOf(stored.stockCode);
}

function isFiledAsClaimed({ reportType, kind }: Claim, stored: StoredDocument): boolean {
  return (reportType ?? stored.reportType) === stored.reportType && (kind ?? stored.kind) === stored.kind;
}

/** Settles a file that the library holds already, which is known by its hash. Returns any other, to be read. */
async function keepIfStored(
  run: Run,
  task: ReportFiles,
  order: number,
  known: KnownCompanies,
): Promise<HashedFile | undefined> {
  const { claim, paths } = task;
  const sourceHash = await hashFiles(paths);
  const copies: StoredDocument[] = [];
  for (const copy of run.writer.known.copiesOf(sourceHash))
    if (await isSameCompany(claim, copy, known, run.options.force)) copies.push(copy);
  const stored = copies.find((copy) => isFiledAsClaimed(claim, copy));
  if (stored) {
    const { market, stockCode } = stored;
    const { title, publishedOn, sourceUrl } = claim;
    const header = { ...stored, title, publishedOn, sourceUrl };
    const companies = [{ market, stockCode, names: companyNames({ given: [claim.name] }) }];
    // A single PDF's type and pages need no reading.
    const isPlain = paths.length === 1 && /\.pdf$/i.test(paths[0] ?? "");
    const describeFiles = async (): Promise<ReadDocument["files"]> =>
      isPlain
        ? []
        : run.pool.read(paths).then(
            ({ files }) => files,
            () => [],
          );
    if (await run.writer.keep({ task, order, header, paths, companies, describeFiles })) return undefined;
  }
  // One file may serve two periods. A new kind, or a first period, corrects how it was filed.
  const refiles = copies.find(({ reportType }) => !reportType || reportType === (claim.reportType ?? reportType));
  return { task, order, sourceHash, refiles };
}

async function load({ pool, writer, options }: Run, file: HashedFile, known: KnownCompanies): Promise<void> {
  const { task, order, sourceHash, refiles } = file;
  const { paths } = task;
  // A document that is filed anew keeps what the user said of it before.
  const { market, stockCode, title, publishedOn, sourceUrl } = refiles ?? {};
  const claim = { market, stockCode, title, publishedOn, sourceUrl, ...task.claim };
  const prepared = await pool.prepare(
    paths,
    { fileName: basename(task.paths[0] ?? ""), given: claim, force: options.force, encoding: options.encoding },
    await known(),
  );
  const given = companyNames({ given: [claim.name] });
  const companies = prepared.companies.map((company) => ({ ...company, names: [...given, ...company.names] }));
  await writer.put({ task, order, paths, companies, refiles, header: { ...prepared.header, sourceHash } }, prepared);
}

/**
 * Loads files. A file that names its company in a way that only another file explains gets a second try at the end,
 * so that the order of the files does not matter. `unwritten` are the companies of a dry run's lists.
 */
export async function loadFiles(run: Run, files: ReportFiles[], unwritten: Company[]): Promise<void> {
  const { client, tally } = run;
  const readKnown = (): KnownCompanies => once(async () => [...(await client.listCompanies()), ...unwritten]);
  const known = readKnown();
  const unplaced: { file: HashedFile; error: Unidentified }[] = [];

  async function firstTry(file: HashedFile): Promise<void> {
    try {
      await load(run, file, known);
    } catch (error) {
      const lacksCompany =
        error instanceof Unidentified && error.problem === "missing" && error.fields.includes("stockCode");
      if (!lacksCompany) throw error;
      unplaced.push({ file, error });
    }
  }
  async function* jobs(): AsyncGenerator<Job> {
    for (const [order, task] of files.entries()) {
      const file = await tally.attempt(task, () => keepIfStored(run, task, order, known));
      if (file) yield { task, load: () => firstTry(file) };
    }
  }
  tally.expected += files.length;
  await runJobs(run, jobs());

  const knownNow = readKnown();
  const hasLearned = tally.outcomes.size > 0 && !run.options.dryRun;
  for (const { file, error } of unplaced) {
    await tally.attempt(file.task, () => (hasLearned ? load(run, file, knownNow) : Promise.reject(error)));
  }
}
