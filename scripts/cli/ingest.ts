import { statSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { DOCUMENT_KINDS } from "../../src/core/document.ts";
import { MARKETS } from "../../src/core/identifiers.ts";
import { refuse } from "../../src/core/refusal.ts";
import type { IngestRequest } from "../ingest/ingest.ts";
import { type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption, wholeNumber } from "./options.ts";

interface IngestOptions
  extends Target,
    Pick<IngestRequest, "years" | "annualOnly" | "encoding" | "limit" | "readers" | "force" | "originals" | "dryRun"> {
  market?: string;
  code?: string;
  reportType?: string;
  name?: string;
  sourceUrl?: string;
  kind?: string;
  title?: string;
  publishedOn?: string;
  kinds?: string[];
  publishedFrom?: string;
  publishedTo?: string;
  exhibit?: string[];
  companies?: string[];
  fetch?: string[];
  watchlist?: string[];
  fetchCompanies?: string[] | true;
  secContact?: string;
}

function checkCombination(sources: string[], options: IngestOptions): void {
  const { market, code, reportType, name, sourceUrl, exhibit, companies, fetch, watchlist, fetchCompanies } = options;
  const { kind, title, publishedOn, years, annualOnly, kinds, publishedFrom, publishedTo } = options;
  const describesFile = market || code || reportType || name || kind || title || publishedOn || sourceUrl || exhibit;
  if (sources.length === 0 && describesFile) {
    refuse(
      "--market, --code, --report-type, --name, --kind, --title, --published-on, --source-url and --exhibit describe a file, and none was given.",
      "Put the file first: folio ingest report.pdf --market HK. To download, write --fetch HK:00700.",
    );
  }
  if ((years || annualOnly || kinds || publishedFrom || publishedTo) && !fetch && !watchlist) {
    refuse(
      "--years, --annual-only, --kinds, --published-from and --published-to go with --fetch or --watchlist.",
      "Add --fetch US:AAPL, or leave them out. A file's own kind and date are --kind and --published-on.",
    );
  }
  if (years && publishedFrom) refuse("--years and --published-from both say how far back to go.", "Leave one out.");
  if (sources.length === 0 && !(companies || fetch || watchlist || fetchCompanies)) {
    refuse("There is nothing to load.", "Give a file, a folder or a CSV list, or --fetch US:AAPL. See --help.");
  }
}

function readEncoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError("Give an encoding such as gbk, big5, utf-16 or windows-1252.");
  }
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
const splitAtCommas = (values: string[]): string[] => values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean);

async function toRequest(sources: string[], options: IngestOptions): Promise<IngestRequest> {
  const { readClaim } = await import("../ingest/report-list.ts");
  const { readCompanyKey, readKind, readMarket } = await import("../../src/sources/lists/values.ts");
  const { dateReader } = await import("../../src/sources/lists/dates.ts");
  const {
    market,
    code,
    reportType,
    name,
    kind,
    title,
    publishedOn,
    sourceUrl,
    fetch = [],
    fetchCompanies = [],
  } = options;
  const markets = fetchCompanies === true ? MARKETS : splitAtCommas(fetchCompanies).map(readMarket);
  const [publishedFrom, publishedTo] = [options.publishedFrom, options.publishedTo].map(
    (date) => date && dateReader([])(date),
  );
  if (publishedFrom && publishedTo && publishedFrom > publishedTo) {
    refuse(`--published-from ${publishedFrom} is after --published-to ${publishedTo}.`, "Swap the two dates.");
  }
  return {
    ...options,
    publishedFrom,
    publishedTo,
    kinds: splitAtCommas(options.kinds ?? []).map(readKind),
    sources,
    claim: readClaim({ market, code, reportType, name, kind, title, publishedOn, sourceUrl }),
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
  .description("load documents and company lists, from files or from the markets' own sources")
  .argument("[sources...]", "PDFs, HTML filings, text files, folders of them, or CSV lists of them")
  .option("--market <market>", "the file's market: CN-A, HK or US")
  .option("--code <code>", "its stock code, such as 000001, 00700 or AAPL")
  .option("--report-type <type>", "its fiscal year with a4, h2, q1 or q3, such as 2024a4")
  .option("--name <name>", "the company's name")
  .option("--kind <kind>", `its kind: ${DOCUMENT_KINDS.join(", ")}`)
  .option("--title <title>", "its title")
  .option("--published-on <date>", "the day it was published, such as 2025-03-28")
  .option("--encoding <name>", "the encoding of text files and lists, such as gbk or big5", readEncoding)
  .option("--source-url <url>", "where the original is published, for citations")
  .option("--exhibit <files...>", "further files of the same report, such as a 10-K's exhibit 13")
  .option("--companies <files...>", "company lists: an exchange's own, or market,stockCode,stockName,listingDate")
  .option("--fetch <companies...>", "download the reports of companies such as US:AAPL")
  .option("--watchlist <files...>", "download the reports of the companies in a file")
  .option("--years <count>", "how many annual reports back to download (default: 3)", wholeNumber(1, 40))
  .option("--annual-only", "download no interim reports")
  .option("--kinds <kinds...>", "download these kinds too, such as earnings_release or current_report")
  .option("--published-from <date>", "download what was published on or after this day, in place of --years")
  .option("--published-to <date>", "download what was published on or before this day")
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
      "folio ingest --fetch US:AAPL --kinds current_report earnings_release --published-from 2025-01-01",
      "folio ingest --fetch-companies --watchlist watchlist.txt --url https://folio.example.com",
    ),
  )
  .action(run);
