import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DocumentHeader } from "../../src/core/document.ts";
import { type CompanyKey, type Market, splitReportType } from "../../src/core/identifiers.ts";
import { refuse } from "../../src/core/refusal.ts";
import { profileNames } from "../../src/extract/identify/profile-names.ts";
import type { PeriodicFiling as Filing, Source } from "../../src/sources/source.ts";
import { companyName } from "../library/selection.ts";
import { hashFiles } from "./hash.ts";
import type { ReaderPool, ReadReport } from "./readers/pool.ts";
import type { Job, Run } from "./run.ts";
import type { Task } from "./tally.ts";

export interface FetchPlan {
  companies: CompanyKey[];
  years: number;
  annualOnly?: boolean;
  sourceOf(market: Market): Promise<Source>;
}

/** Reads a download under the fiscal year that the source states, or else the one that the issuer gives it. */
async function readFiling(pool: ReaderPool, paths: string[], company: CompanyKey, filing: Filing): Promise<ReadReport> {
  const { reportType, certainty, url } = filing;
  if (certainty === "stated") return pool.read(paths, { ...company, reportType });
  const read = await pool.read(paths, company);
  const advice = `Download it and load it with --report-type and --source-url ${url}.`;
  if (!read.key) {
    if (certainty === "likely") return pool.read(paths, { ...company, reportType });
    refuse("Neither the source nor the document says which fiscal year it is.", advice);
  }
  const [own, expected] = [splitReportType(read.key.reportType), splitReportType(reportType)];
  if ((own.period === "a4") !== (expected.period === "a4") || Math.abs(own.year - expected.year) > 1) {
    refuse(`The document says it is ${read.key.reportType}, but its dates make it ${reportType}.`, advice);
  }
  return read;
}

async function load(
  { pool, writer }: Run,
  task: Task,
  company: CompanyKey,
  filing: Filing,
  order: number,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "folio-download-"));
  try {
    const paths = await Promise.all(
      (await filing.download()).map(async ({ extension, bytes }, index) => {
        const path = join(folder, `part-${index + 1}${extension}`);
        await writeFile(path, bytes);
        return path;
      }),
    );
    const read = await readFiling(pool, paths, company, filing);
    const header: DocumentHeader = {
      ...company,
      reportType: read.key?.reportType ?? filing.reportType,
      kind: read.identity.edition === "partial" ? "summary" : "periodic_report",
      // A corrected full text calls itself amended, and was chosen in order to replace the original.
      edition: read.identity.edition === "partial" ? "partial" : "full",
      sourceHash: await hashFiles(paths),
      sourceUrl: filing.url,
      periodEnd: filing.periodEnd,
      publishedOn: filing.publishedOn,
    };
    const candidate = { task, order, header, paths, names: company.market === "CN-A" ? profileNames(read.pages) : [] };
    const isStored = writer.copiesOf(header.sourceHash).length > 0;
    if (!(isStored && (await writer.keep(candidate)))) await writer.put(candidate, read);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The filings to have, and the share class to keep them under: the one that holds the issuer's reports already. */
async function findFilings(
  run: Run,
  plan: FetchPlan,
  asked: CompanyKey,
  holders: Set<string>,
): Promise<{ company: CompanyKey; filings: Filing[] }> {
  const issuer = await (await plan.sourceOf(asked.market)).findIssuer(asked.stockCode, plan);
  const filings = issuer.filings as Filing[];
  if (filings.length === 0) {
    refuse("The source lists no periodic report for it.", "Check the code: funds and new listings have none.");
  }
  if (!run.options.dryRun) await run.client.putCompanies(issuer.companies);
  const { market, stockCode } = [asked, ...issuer.companies].find((each) => holders.has(companyName(each))) ?? asked;
  holders.add(companyName({ market, stockCode }));
  return { company: { market, stockCode }, filings };
}

/** A job for each filing that the library lacks. One that it holds is known by its URL, and not downloaded. */
export async function* fetchJobs(run: Run, plan: FetchPlan): AsyncGenerator<Job> {
  const { writer, tally, options } = run;
  const storedUrls = new Set(writer.atStart.map(({ sourceUrl }) => sourceUrl));
  const holders = new Set(writer.atStart.map(companyName));
  const seenUrls = new Set<string>();
  for (const asked of new Map(plan.companies.map((key) => [companyName(key), key])).values()) {
    const found = await findFilings(run, plan, asked, holders).catch((error) =>
      tally.fail({ label: companyName(asked) }, error),
    );
    if (!found) continue;
    const filings = found.filings.filter(({ url }) => !seenUrls.has(url));
    tally.expected += filings.length;
    for (const filing of filings) {
      seenUrls.add(filing.url);
      const year = filing.certainty === "unsure" ? `published ${filing.publishedOn}` : filing.reportType;
      const task = { label: `${companyName(found.company)} ${year} (${filing.url})`, origin: filing.url };
      if (storedUrls.has(filing.url)) tally.record(task, { status: "unchanged", detail: task.label });
      else if (options.dryRun)
        yield { task, load: async () => tally.record(task, { status: "loaded", detail: task.label }) };
      else yield { task, load: (order) => load(run, task, found.company, filing, order) };
    }
  }
}
