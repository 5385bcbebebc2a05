import { Command } from "commander";
import { displayName } from "../../src/core/company-names.ts";
import { documentName, type StoredDocument } from "../../src/core/document.ts";
import { isStale } from "../../src/core/versions.ts";
import { companyName, parseSelector } from "../library/selection.ts";
import { type Target, withLibrary } from "../server/connect.ts";
import { isStore, resolveDataDir } from "../server/local-store.ts";
import { dataOption, examples, urlOption } from "./options.ts";

/** `reportType` is what the tools take for the document: its period's name if it is the best, and otherwise its id. */
interface Listing extends Omit<StoredDocument, "linkKey" | "holder" | "copy" | "statements"> {
  reportType: string;
  period?: string;
  database: string;
  stale: boolean;
  name?: string;
}

function toListing(document: StoredDocument, name?: string): Listing {
  const { linkKey: _secret, copy: _copy, statements: _statements, holder, ...shown } = document;
  return {
    ...shown,
    reportType: documentName(document),
    period: document.reportType,
    database: holder,
    stale: isStale(document),
    name,
  };
}

function row(listing: Listing): string[] {
  const {
    reportType,
    pageCount,
    kind,
    edition = "full",
    database,
    name = "",
    isBest,
    period,
    publishedOn,
    title,
  } = listing;
  const about = isBest ? [] : [period, publishedOn, title];
  // A name or title comes from a file, and must not send the terminal its own control codes.
  const words = [name, ...about, listing.stale && "(stale)"]
    .filter(Boolean)
    .join(" ")
    .replace(/\p{Cc}/gu, " ");
  return [
    companyName(listing),
    reportType,
    String(pageCount),
    kind === "periodic_report" ? edition : kind,
    database,
    words,
  ];
}

function table(listings: Listing[]): string {
  const heads = ["Company", "Report", "Pages", "Edition", "Database", "Name"];
  const rows = [heads, ...listings.map(row)];
  const widths = heads.map((_, column) =>
    rows.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  );
  const pages = listings.reduce((sum, { pageCount }) => sum + pageCount, 0);
  const stale = listings.filter((listing) => listing.stale).length;
  return [
    ...rows.map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    ),
    `Reports: ${listings.length}, pages: ${pages}.`,
    ...(stale > 0
      ? [`Stale: ${stale}, analysed by an earlier release. Run \`folio reanalyse\` for all their tables and metrics.`]
      : []),
  ].join("\n");
}

async function run(selectors: string[], options: Target & { json?: boolean }): Promise<void> {
  const filters = selectors.map(parseSelector);
  const place = options.url ?? resolveDataDir(options.data);
  const [documents, companies] =
    options.url !== undefined || isStore(place)
      ? await withLibrary(options, (client) => Promise.all([client.listDocuments(), client.listCompanies()]))
      : [[], []];
  const names = new Map(companies.map((company) => [companyName(company), displayName(company)]));
  const listings = documents
    .filter((document) => filters.length === 0 || filters.some((matches) => matches(document)))
    .map((document) => toListing(document, names.get(companyName(document))));
  if (options.json) console.log(JSON.stringify(listings, null, 2));
  else if (listings.length > 0) console.log(table(listings));
  else if (documents.length > 0) console.log("No loaded report matches.");
  else console.log(`No report is loaded at ${place}. Load one with \`folio ingest\`.`);
}

export const listCommand = new Command("list")
  .description("list the loaded documents, and say which are stale")
  .argument("[selection...]", "only these markets or companies")
  .option("--json", "print JSON, with each document's id, source and dates")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText(
    "after",
    examples("folio list", "folio list HK US:AAPL", "folio list --json --url https://folio.example.com"),
  )
  .action(run);
