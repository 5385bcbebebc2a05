import type { CompanyKey, Market } from "../../src/core/identifiers.ts";
import { MAX_PDF_BYTES } from "../../src/extract/read/limits.ts";
import { openSources, paceInMemory, type Settings } from "../../src/sources/sources.ts";
import type { LibraryClient } from "../library/client.ts";
import { putCompanyLists, readCompanyList, readCompanyLists } from "./company-lists.ts";
import { DocumentWriter, type WriteOptions } from "./document-writer.ts";
import { fetchJobs } from "./fetch-jobs.ts";
import { fileJobs } from "./file-jobs.ts";
import { findFiles } from "./find-files.ts";
import { ReaderPool } from "./readers/pool.ts";
import type { Claim } from "./report-list.ts";
import { type Job, runJobs } from "./run.ts";
import { secContact } from "./sec-contact.ts";
import { type Output, Tally } from "./tally.ts";
import { readWatchlist } from "./watchlist.ts";

const DEFAULT_YEARS = 3;

export interface IngestRequest extends WriteOptions {
  /** Report files, folders and report lists. */
  sources?: string[];
  /** What the flags say of them. */
  claim?: Claim;
  exhibits?: string[];
  companyLists?: string[];
  fetch?: CompanyKey[];
  watchlists?: string[];
  fetchCompanies?: Market[];
  years?: number;
  annualOnly?: boolean;
  /** The most reports to read or download. */
  limit?: number;
  /** How many files are read at once. */
  readers?: number;
  /** `SEC_CONTACT` and the sources' origins. */
  settings?: Settings;
}

async function watchedCompanies(paths: string[], tally: Tally): Promise<CompanyKey[]> {
  const lists: CompanyKey[][] = [];
  for (const path of paths) {
    const list = await readWatchlist(path).catch((error) => tally.fail({ label: path }, error));
    tally.failRows(path, list?.faults ?? []);
    lists.push(list?.items ?? []);
  }
  return lists.flat();
}

/**
 * Does all that is asked, and returns what became of each part; the run went well if `failures` is empty.
 *
 * @example
 * const tally = await ingest(client, { sources: ["reports.csv"], companyLists: ["companies.csv"] });
 * console.log(tally.summary());
 */
export async function ingest(client: LibraryClient, request: IngestRequest, output: Output = console): Promise<Tally> {
  const { sources = [], claim = {}, exhibits = [], years = DEFAULT_YEARS, annualOnly, dryRun } = request;
  const tally = new Tally(output, dryRun);
  const sourceOf = openSources({
    settings: request.settings ?? {},
    secContact: () => secContact(request.settings?.SEC_CONTACT),
    takeTurn: paceInMemory(),
    maxBytes: MAX_PDF_BYTES,
  });
  const files = await findFiles(sources, claim, exhibits, tally);
  const companies = [...(request.fetch ?? []), ...(await watchedCompanies(request.watchlists ?? [], tally))];
  // Whatever has to be asked of the user is asked now, before any progress is printed.
  await Promise.allSettled(companies.map(({ market }) => sourceOf(market)));
  const writer = new DocumentWriter(client, await client.listDocuments(), tally, request);

  // Lists go first, because they give the ticker of a filing that prints none.
  const lists = (request.companyLists ?? []).map((name) => ({ name, download: () => readCompanyList(name) }));
  for (const market of request.fetchCompanies ?? []) {
    const source = await sourceOf(market).catch((error) => tally.fail({ label: `The ${market} company list` }, error));
    lists.push(...(source?.companyLists ?? []));
  }
  const listed = await readCompanyLists(lists, tally);
  if (listed.length > 0 && !dryRun) tally.companiesChanged = await putCompanyLists(client, listed);
  const unwritten = dryRun ? listed : [];
  const known = files.some((file) => !file.claim.stockCode) ? [...(await client.listCompanies()), ...unwritten] : [];

  const pool = new ReaderPool({ companies: known, size: request.readers });
  const run = { client, writer, pool, tally, options: request };
  tally.expected += files.length;
  async function* jobs(): AsyncGenerator<Job> {
    yield* fileJobs(run, files);
    yield* fetchJobs(run, { companies, years, annualOnly, sourceOf });
  }
  await runJobs(run, jobs(), request.limit).finally(() => pool.close());
  return tally;
}
