import { existsSync } from "node:fs";
import { Command } from "commander";
import { refuse } from "../../src/core/refusal.ts";
import { refuseMissingStore, type Target, withLibrary } from "../server/connect.ts";
import { dataOption, examples, urlOption } from "./options.ts";

interface ExportOptions extends Target {
  charts?: boolean;
  force?: boolean;
}

async function run(path: string, options: ExportOptions): Promise<void> {
  const { describeCounts, exportFile } = await import("../archive/format.ts");
  const { exportLibrary } = await import("../archive/export.ts");
  const file = exportFile(path);
  if (existsSync(file) && !options.force) refuse(`${file} exists.`, "Give another name, or --force to replace it.");
  refuseMissingStore(options);
  const counts = await withLibrary(options, (client) => exportLibrary(client, file, options));
  console.log(`Exported to ${file} (${describeCounts(counts)}).`);
}

export const exportCommand = new Command("export")
  .description("write the whole library to a file")
  .argument("<file>", "the file to write, or a folder to write it in")
  .option("--charts", "include the charts and their data")
  .option("--force", "replace the file if it exists")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText(
    "after",
    examples("folio export library.jsonl.gz", "folio export backup.jsonl.gz --charts --url https://folio.example.com"),
  )
  .action(run);
