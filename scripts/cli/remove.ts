import { Command } from "commander";
import { DOCUMENT_ID } from "../../src/core/document.ts";
import { parseReportType } from "../../src/core/identifiers.ts";
import { refuse } from "../../src/core/refusal.ts";
import { reportName, selectReports } from "../library/selection.ts";
import { refuseMissingStore, type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption } from "./options.ts";

interface RemoveOptions extends Target {
  all?: boolean;
  dryRun?: boolean;
}

async function run(company: string, types: string[], options: RemoveOptions): Promise<void> {
  if (DOCUMENT_ID.test(company)) {
    refuse(
      "The company comes before a document's id.",
      `Run \`folio list\` to see whose it is, then write: folio remove US:AAPL ${company}`,
    );
  }
  if (Boolean(options.all) === types.length > 0) {
    refuse("Say which reports to remove.", "Give either report types, such as 2024a4, or --all.");
  }
  refuseMissingStore(options);
  await withLibrary(options, async (client) => {
    const chosen = selectReports(await client.listDocuments(), company, types);
    const periods = new Set(options.all ? chosen.map(({ reportType }) => reportType) : types.map(parseReportType));
    // Each period goes in one write, so that no poorer edition is served meanwhile and none loaded since is left.
    for (const { reportType, isBest, ...company } of options.dryRun ? [] : chosen) {
      if (isBest && reportType && periods.has(reportType)) await client.removeReport({ ...company, reportType });
    }
    for (const document of chosen) {
      if (!options.dryRun) await client.removeDocument(document.id);
      console.log(`${options.dryRun ? "Would remove" : "Removed"} ${reportName(document)}`);
    }
  });
}

export const removeCommand = new Command("remove")
  .description("remove documents of a company, with their originals")
  .argument("<company>", "its market and code, such as US:AAPL")
  .argument("[reports...]", "report types such as 2024a4, each with all its editions, or document ids")
  .option("--all", "remove every document of the company")
  .option("--dry-run", "show what would be removed")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText("after", examples("folio remove US:AAPL 2023a4 2024q1", "folio remove HK:00700 --all --dry-run"))
  .action(run);
