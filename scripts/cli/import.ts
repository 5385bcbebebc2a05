import { Command } from "commander";
import { type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption } from "./options.ts";

async function run(path: string, options: Target & { force?: boolean }): Promise<void> {
  const { describeCounts, exportFile } = await import("../archive/format.ts");
  const { checkExport, importLibrary } = await import("../archive/import.ts");
  const checked = await checkExport(exportFile(path));
  console.log(`${checked.file} is whole (${describeCounts(checked.counts)}). Importing...`);
  await withLibrary(options, (client) => importLibrary(client, checked, options.force));
  console.log("Imported.");
}

export const importCommand = new Command("import")
  .description("add an export's companies, documents and charts to a library")
  .argument("<file>", "a file that `folio export` wrote, or its folder")
  .option("--force", "make the export's documents the best of their periods, whatever the library holds")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText(
    "after",
    examples(
      "folio import library.jsonl.gz --data ./restored",
      "folio import library.jsonl.gz --url https://folio.example.com",
    ),
  )
  .action(run);
