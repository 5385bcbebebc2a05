import type { StoredDocument } from "../../src/core/document.ts";
import type { CompanyKey, Market } from "../../src/core/identifiers.ts";
import type { Claim } from "../../src/extract/identify/identify-document.ts";
import { MAX_PDF_BYTES } from "../../src/extract/read/limits.ts";
import type { FilingQuery, Source } from "../../src/sources/source.ts";
import { openSources, paceInMemory, type Settings } from "../../src/sources/sources.ts";
import type { LibraryClient } from "../library/client.ts";
import { putCompanyLists, readCompanyList, readCompanyLists } from "./company-lists.ts";
import { DocumentWriter } from "./document-writer.ts";
import { loadFromSources } from "./fetch-jobs.ts";
import { loadFiles } from "./file-jobs.ts";
import { findFiles } from "./find-files.ts";
import { ReaderPool } from "./readers/pool.ts";
import type { RunOptions } from "./run.ts";
import { secContact } from "./sec-contact.ts";
import { type Output, Tally } from "./tally.ts";
import { readWatchlist } from "./watchlist.ts";

const DEFAULT_YEARS = 3;

export interface IngestRequest extends RunOptions, Partial<FilingQuery> {
  /** Report files, folders and report lists. */
  sources?: string[];
  /** What the flags say of them. */
  claim?: Claim;
  exhibits?: string[];
  companyLists?: string[];
  fetch?: CompanyKey[];
  watchlists?: string[];
  fetchCompanies?: Market[];
  /** How many files are read at once. */
  readers?: number;
  /** `SEC_CONTACT` and the sources' origins. */
  settings?: Settings;
}

async function watchedCompanies({ watchlists = [], encoding }: IngestRequest, tally: Tally): Promise<CompanyKey[]> {
  const lists: CompanyKey[][] = [];
  for (const path of watchlists) {
    const list = await readWatchlist(path, encoding).catch((error) => tally.fail({ label: path }, error));
    tally.failRows(path, list?.faults ?? []);
    lists.push(list?.items ?? []);
  }
  return lists.flat();
}

/** A source's terms are shown until the library has a document from it. */
function showTerms(sources: Source[], stored: StoredDocument[], output: Output): void {
  for (const { terms, documentOrigin } of sources) {
    if (!stored.some(({ sourceUrl }) => sourceUrl?.startsWith(documentOrigin))) output.log(terms);
  }
}

/**
 * Does all that is asked, and returns what became of each part; the run went well if `failures` is empty.
 *
 * @example
 * const tally = await ingest(client, { sources: ["reports.csv"], companyLists: ["companies.csv"] });
 * console.log(tally.summary());
 */
export async function ingest(client: LibraryClient, request: IngestRequest, output: Output = console): Promise<Tally> {
  const { sources = [], fetchCompanies = [], encoding, dryRun } = request;
  const tally = new Tally(output, dryRun);
  const sourceOf = openSources({
    settings: request.settings ?? {},
    secContact: () => secContact(request.settings?.SEC_CONTACT),
    takeTurn: paceInMemory(),
    maxBytes: MAX_PDF_BYTES,
  });
  const files = await findFiles(sources, request, tally);
  const companies = [...(request.fetch ?? []), ...(await watchedCompanies(request, tally))];
  // Whatever has to be asked of the user is asked now, before any progress is printed.
  const markets = new Set([...companies.map(({ market }) => market), ...fetchCompanies]);
  const opened = await Promise.allSettled([...markets].map(sourceOf));
  const stored = await client.listDocuments();
  showTerms(
    opened.flatMap((source) => (source.status === "fulfilled" ? source.value : [])),
    stored,
    output,
  );

  // Lists go first, because they give the code of a document that prints none.
  const lists = (request.companyLists ?? []).map((name) => ({ name, download: () => readCompanyList(name, encoding) }));
  for (const market of fetchCompanies) {
    const source = await sourceOf(market).catch((error) => tally.fail({ label: `The ${market} company list` }, error));
    lists.push(...(source?.companyLists ?? []));
  }
  const listed = await readCompanyLists(lists, tally);
  if (listed.length > 0 && !dryRun) tally.companiesChanged = await putCompanyLists(client, listed);

  const pool = new ReaderPool({ size: request.readers });
  const writer = new DocumentWriter(client, stored, tally, request);
  const run = { client, writer, pool, tally, options: request, started: 0 };
  const { years = DEFAULT_YEARS, annualOnly, kinds, publishedFrom, publishedTo } = request;
  try {
    await loadFiles(run, files, dryRun ? listed : []);
    await loadFromSources(run, {
      companies,
      sourceOf,
      query: { years, annualOnly, kinds, publishedFrom, publishedTo },
    });
  } finally {
    await pool.close();
  }
  return tally;
}
