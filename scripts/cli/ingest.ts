import { statSync } from "node:fs";
import { Command } from "commander";
import { MARKETS } from "../../src/core/identifiers.ts";
import { refuse } from "../../src/core/refusal.ts";
import type { IngestRequest } from "../ingest/ingest.ts";
import { type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption, wholeNumber } from "./options.ts";

interface IngestOptions
  extends Target,
    Pick<IngestRequest, "years" | "annualOnly" | "limit" | "readers" | "force" | "originals" | "dryRun"> {
  market?: string;
  code?: string;
  reportType?: string;
  name?: string;
  sourceUrl?: string;
  exhibit?: string[];
  companies?: string[];
  fetch?: string[];
  watchlist?: string[];
  fetchCompanies?: string[] | true;
  secContact?: string;
}

function checkCombination(sources: string[], options: IngestOptions): void {
  const { market, code, reportType, name, sourceUrl, exhibit, companies, fetch, watchlist, fetchCompanies } = options;
  if (sources.length === 0 && (market || code || reportType || name || sourceUrl || exhibit)) {
    refuse(
      "--market, --code, --report-type, --name, --source-url and --exhibit describe a file, and none was given.",
      "Put the file first: folio ingest report.pdf --market HK. To download, write --fetch HK:00700.",
    );
  }
  if ((options.years || options.annualOnly) && !fetch && !watchlist) {
    refuse("--years and --annual-only go with --fetch or --watchlist.", "Add --fetch US:AAPL, or leave them out.");
  }
  if (sources.length === 0 && !(companies || fetch || watchlist || fetchCompanies)) {
    refuse("There is nothing to load.", "Give a file, a folder or a CSV list, or --fetch US:AAPL. See --help.");
  }
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
const splitAtCommas = (values: string[]): string[] => values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean);

async function toRequest(sources: string[], options: IngestOptions): Promise<IngestRequest> {
  const { readClaim } = await import("../ingest/report-list.ts");
  const { readCompanyKey, readMarket } = await import("../../src/sources/lists/values.ts");
  const { market, code, reportType, name, sourceUrl, fetch = [], fetchCompanies = [] } = options;
  const markets = fetchCompanies === true ? MARKETS : splitAtCommas(fetchCompanies).map(readMarket);
  return {
    ...options,
    sources,
    claim: readClaim({ market, code, reportType, name, sourceUrl }),
    exhibits: options.exhibit,
    companyLists: options.companies,
    fetch: splitAtCommas(fetch.filter((value) => !isFile(value))).map(readCompanyKey),
    watchlists: [...(options.watchlist ?? []), ...fetch.filter(isFile)],
    fetchCompanies: [...new Set(markets)],
    settings: { ...process.env, SEC_CONTACT: options.secContact ?? process.env.SEC_CONTACT },
  };
}

async function run(sources: string[], options: IngestOptions): Promise<void> {
  checkCombination(sources, options);
  const request = await toRequest(sources, options);
  const { ingest } = await import("../ingest/ingest.ts");
  (await withLibrary(options, (client) => ingest(client, request))).finish();
}

export const ingestCommand = new Command("ingest")
  .description("load reports and company lists, from files or from the markets' own sources")
  .argument("[sources...]", "PDFs, HTML filings, text files, folders of them, or CSV lists of them")
  .option("--market <market>", "the file's market: CN-A, HK or US")
  .option("--code <code>", "its stock code, such as 000001, 00700 or AAPL")
  .option("--report-type <type>", "its fiscal year with a4, h2, q1 or q3, such as 2024a4")
  .option("--name <name>", "the company's name")
  .option("--source-url <url>", "where the original is published, for citations")
  .option("--exhibit <files...>", "further files of the same report, such as a 10-K's exhibit 13")
  .option("--companies <files...>", "company lists: an exchange's own, or market,stockCode,stockName,listingDate")
  .option("--fetch <companies...>", "download the reports of companies such as US:AAPL")
  .option("--watchlist <files...>", "download the reports of the companies in a file")
  .option("--years <count>", "how many annual reports back to download (default: 3)", wholeNumber(1, 40))
  .option("--annual-only", "download no interim reports")
  .option("--fetch-companies [markets...]", "download the company lists (default: of all three markets)")
  .option("--sec-contact <contact>", "your name and e-mail address, which the SEC demands (default: SEC_CONTACT)")
  .option("--no-originals", "keep only the text and tables, and not the files that the reader shows")
  .option("--dry-run", "show what would be loaded, and write nothing")
  .option("--limit <count>", "load at most this many new reports", wholeNumber(1, 1_000_000))
  .option("--readers <count>", "how many files to read at once (default: one a core, up to 8)", wholeNumber(1, 64))
  .option("--force", "file a report as given though it says otherwise, and make it its period's best")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText(
    "after",
    examples(
      "folio ingest annual-report.pdf",
      'folio ingest scan.pdf --market HK --code 00700 --report-type 2024a4 --name "Tencent"',
      "folio ingest downloads/ reports.csv --dry-run",
      "folio ingest --companies company_tickers_exchange.json ListOfSecurities.xlsx",
      "folio ingest --fetch US:AAPL CN-A:000001 HK:00700 --years 3",
      "folio ingest --fetch-companies --watchlist watchlist.txt --url https://folio.example.com",
    ),
  )
  .action(run);
