import { Command } from "commander";
import { parseMarket } from "../../src/core/identifiers.ts";
import { parseSelector, selectReports } from "../library/selection.ts";
import { type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption } from "./options.ts";

async function run(
  company: string | undefined,
  types: string[],
  options: Target & { dryRun?: boolean },
): Promise<void> {
  const { reanalyse } = await import("../ingest/reanalyse.ts");
  const tally = await withLibrary(options, async (client) => {
    const loaded = await client.listReports();
    if (company === undefined) return reanalyse(client, loaded, options);
    const isMarket = parseMarket(company) && types.length === 0;
    return reanalyse(
      client,
      isMarket ? loaded.filter(parseSelector(company)) : selectReports(loaded, company, types),
      options,
    );
  });
  tally.finish();
}

export const reanalyseCommand = new Command("reanalyse")
  .alias("reanalyze")
  .description("work out outlines, figures and the search index again from the stored pages")
  .argument("[company]", "a market, or a company such as US:AAPL (default: every report)")
  .argument("[reports...]", "report types, such as 2024a4")
  .option("--dry-run", "show whose outline or figures would change, and write nothing")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText("after", examples("folio reanalyse", "folio reanalyse HK --dry-run", "folio reanalyse US:AAPL 2024a4"))
  .action(run);
