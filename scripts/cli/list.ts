import { Command } from "commander";
import { displayName } from "../../src/core/company-names.ts";
import type { ReportListing } from "../../src/core/document.ts";
import { companyName, parseSelector } from "../library/selection.ts";
import { type Target, withLibrary } from "../server/connect.ts";
import { isStore, resolveDataDir } from "../server/local-store.ts";
import { dataOption, examples, urlOption } from "./options.ts";

type NamedListing = ReportListing & { name?: string };

function table(reports: NamedListing[]): string {
  const row = (cells: (string | number)[]): string =>
    cells.map((cell, index) => String(cell).padEnd([13, 7, 6, 10, 9][index] ?? 0)).join(" ");
  const pages = reports.reduce((sum, { pageCount }) => sum + pageCount, 0);
  return [
    row(["Company", "Report", "Pages", "Edition", "Database", "Name"]),
    // A name comes from a file, and must not send the terminal its own control codes.
    ...reports.map(({ name = "", ...one }) =>
      row([companyName(one), one.reportType, one.pageCount, one.edition, one.database, name.replace(/\p{Cc}/gu, " ")]),
    ),
    `Reports: ${reports.length}, pages: ${pages}.`,
  ].join("\n");
}

async function run(selectors: string[], options: Target & { json?: boolean }): Promise<void> {
  const filters = selectors.map(parseSelector);
  const place = options.url ?? resolveDataDir(options.data);
  const [listings, companies] =
    options.url !== undefined || isStore(place)
      ? await withLibrary(options, (client) => Promise.all([client.listReports(), client.listCompanies()]))
      : [[], []];
  const names = new Map(companies.map((company) => [companyName(company), displayName(company)]));
  const reports = listings
    .filter((listing) => filters.length === 0 || filters.some((matches) => matches(listing)))
    .map((listing) => ({ ...listing, name: names.get(companyName(listing)) }));
  if (options.json) console.log(JSON.stringify(reports, null, 2));
  else if (reports.length > 0) console.log(table(reports));
  else if (listings.length > 0) console.log("No loaded report matches.");
  else console.log(`No report is loaded at ${place}. Load one with \`folio ingest\`.`);
}

export const listCommand = new Command("list")
  .description("list the loaded reports")
  .argument("[selection...]", "only these markets or companies")
  .option("--json", "print JSON, with each report's source and dates")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText(
    "after",
    examples("folio list", "folio list HK US:AAPL", "folio list --json --url https://folio.example.com"),
  )
  .action(run);
