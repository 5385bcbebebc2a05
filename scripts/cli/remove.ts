import { Command } from "commander";
import { refuse } from "../../src/core/refusal.ts";
import { reportName, selectReports } from "../library/selection.ts";
import { refuseMissingStore, type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption } from "./options.ts";

interface RemoveOptions extends Target {
  all?: boolean;
  dryRun?: boolean;
}

async function run(company: string, types: string[], options: RemoveOptions): Promise<void> {
  if (Boolean(options.all) === types.length > 0) {
    refuse("Say which reports to remove.", "Give either report types, such as 2024a4, or --all.");
  }
  refuseMissingStore(options);
  await withLibrary(options, async (client) => {
    for (const report of selectReports(await client.listReports(), company, types)) {
      if (!options.dryRun) await client.removeReport(report);
      console.log(`${options.dryRun ? "Would remove" : "Removed"} ${reportName(report)}`);
    }
  });
}

export const removeCommand = new Command("remove")
  .description("remove reports of a company")
  .argument("<company>", "its market and code, such as US:AAPL")
  .argument("[reports...]", "report types, such as 2024a4")
  .option("--all", "remove every report of the company")
  .option("--dry-run", "show what would be removed")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText("after", examples("folio remove US:AAPL 2023a4 2024q1", "folio remove HK:00700 --all --dry-run"))
  .action(run);
