import { Command } from "commander";
import type { StoredDocument } from "../../src/core/document.ts";
import { parseMarket } from "../../src/core/identifiers.ts";
import { isStale } from "../../src/core/versions.ts";
import { parseSelector, selectReports } from "../library/selection.ts";
import { type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption } from "./options.ts";

interface ReanalyseOptions extends Target {
  all?: boolean;
  dryRun?: boolean;
}

function select(loaded: StoredDocument[], company: string | undefined, names: string[]): StoredDocument[] {
  if (company === undefined) return loaded;
  const isMarket = parseMarket(company) && names.length === 0;
  return isMarket ? loaded.filter(parseSelector(company)) : selectReports(loaded, company, names);
}

async function run(company: string | undefined, names: string[], options: ReanalyseOptions): Promise<void> {
  const { reanalyse } = await import("../ingest/reanalyse.ts");
  const tally = await withLibrary(options, async (client) => {
    const selected = select(await client.listDocuments(), company, names);
    // Someone who names a report wants it done, stale or not.
    const chosen = options.all || names.length > 0 ? selected : selected.filter(isStale);
    const current = selected.length - chosen.length;
    if (current > 0) console.log(`Up to date: ${current} of ${selected.length}. Add --all to reanalyse those too.`);
    return reanalyse(client, chosen, options);
  });
  tally.finish();
}

export const reanalyseCommand = new Command("reanalyse")
  .alias("reanalyze")
  .description("work out the tables, figures and search index of stale documents again, from their stored pages")
  .argument("[company]", "a market, or a company such as US:AAPL (default: every company)")
  .argument("[reports...]", "report types such as 2024a4, or document ids, stale or not")
  .option("--all", "also the documents that are not stale")
  .option("--dry-run", "show whose outline or figures would change, and write nothing")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText(
    "after",
    examples("folio reanalyse", "folio reanalyse HK --all --dry-run", "folio reanalyse US:AAPL 2024a4"),
  )
  .action(run);
