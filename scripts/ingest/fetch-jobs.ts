import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Company } from "../../src/core/company.ts";
import type { CompanyKey, Market } from "../../src/core/identifiers.ts";
import { Refusal, refuse } from "../../src/core/refusal.ts";
import { downloadName } from "../../src/loading/prepare-document.ts";
import type { Filing, FilingQuery, Source } from "../../src/sources/source.ts";
import { companyName } from "../library/selection.ts";
import { hashFiles } from "./hash.ts";
import { type Job, type Run, runJobs } from "./run.ts";
import type { Task } from "./tally.ts";

export interface FetchPlan {
  companies: CompanyKey[];
  query: FilingQuery;
  sourceOf(market: Market): Promise<Source>;
}

interface Download {
  task: Task;
  company: Company;
  filing: Filing;
}

async function load({ pool, writer, tally }: Run, { task, company, filing }: Download, order: number): Promise<void> {
  const { download, ...listing } = filing;
  const folder = await mkdtemp(join(tmpdir(), "folio-download-"));
  try {
    const paths = await Promise.all(
      (await download()).map(async ({ extension, bytes }, index) => {
        const path = join(folder, downloadName(company, listing, index, extension));
        await writeFile(path, bytes);
        return path;
      }),
    );
    const prepared = await pool.prepare(paths, { company, listing });
    const header = { ...prepared.header, sourceHash: await hashFiles(paths) };
    const candidate = { task, order, header, paths, companies: prepared.companies };
    const copies = writer.known.copiesOf(header.sourceHash);
    // A source may list one announcement at two addresses. The first is kept, so that runs do not swap them.
    const isListedTwice = header.kind !== "periodic_report" && copies.some(({ sourceUrl }) => sourceUrl);
    if (isListedTwice) return tally.record(task, { status: "unchanged", detail: task.label });
    const wasKept = copies.length > 0 && (await writer.keep(candidate));
    if (!wasKept) await writer.put(candidate, prepared);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** An issuer's filings, and the share class to keep them under: the one that holds its documents already. */
async function findFilings(
  { client, tally, options }: Run,
  { sourceOf, query }: FetchPlan,
  asked: CompanyKey,
  loadedCompanies: Set<string>,
): Promise<{ company: Company; filings: Filing[] }> {
  const { companies, filings, shortfall } = await (await sourceOf(asked.market)).findIssuer(asked.stockCode, query);
  const label = companyName(asked);
  const isBetweenDates = Boolean(query.publishedFrom ?? query.publishedTo);
  if (filings.length === 0 && !isBetweenDates) {
    const advice = ["Check the code: funds and new listings have none.", shortfall?.suggestion]
      .filter(Boolean)
      .join(" ");
    refuse("The source lists no periodic report for it.", advice);
  }
  if (filings.length === 0) tally.output.log(`${label}: the source lists nothing between those dates.`);
  else if (shortfall?.isSevere) tally.fail({ label }, new Refusal([shortfall]));
  else if (shortfall) tally.output.log(`${label}: ${shortfall.error} ${shortfall.suggestion}`);
  if (!options.dryRun) await client.putCompanies(companies);
  const askedFirst = companies.toSorted((a, b) => Number(companyName(b) === label) - Number(companyName(a) === label));
  const company = askedFirst.find((each) => loadedCompanies.has(companyName(each))) ??
    askedFirst[0] ?? { ...asked, names: [] };
  loadedCompanies.add(companyName(company));
  return { company, filings };
}

function labelOf(company: Company, { kind, reportType, certainty, publishedOn, url }: Filing): string {
  const dated = kind === "periodic_report" ? `published ${publishedOn}` : `${kind} published ${publishedOn}`;
  return `${companyName(company)} ${reportType && certainty !== "unsure" ? reportType : dated} (${url})`;
}

/** Downloads each filing that the library lacks. One that it holds is known by its URL. */
export async function loadFromSources(run: Run, plan: FetchPlan): Promise<void> {
  const { writer, tally, options } = run;
  const storedUrls = new Set(writer.atStart.map(({ sourceUrl }) => sourceUrl));
  const loadedCompanies = new Set(writer.atStart.map(companyName));
  const seenUrls = new Set<string>();
  async function* jobs(): AsyncGenerator<Job> {
    for (const [label, asked] of new Map(plan.companies.map((key) => [companyName(key), key]))) {
      const found = await findFilings(run, plan, asked, loadedCompanies).catch((error) => tally.fail({ label }, error));
      if (!found) continue;
      const { company } = found;
      const filings = found.filings.filter(({ url }) => !seenUrls.has(url));
      tally.expected += filings.length;
      for (const filing of filings) {
        seenUrls.add(filing.url);
        const task = { label: labelOf(company, filing), origin: filing.url };
        const pretend = async (): Promise<void> => tally.record(task, { status: "loaded", detail: task.label });
        if (storedUrls.has(filing.url)) tally.record(task, { status: "unchanged", detail: task.label });
        else yield { task, load: options.dryRun ? pretend : (order) => load(run, { task, company, filing }, order) };
      }
    }
  }
  await runJobs(run, jobs());
}
