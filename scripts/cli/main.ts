import { Command } from "commander";
import { Refusal } from "../../src/core/refusal.ts";
import { readVersion } from "../server/package.ts";
import { deployCommand } from "./deploy.ts";
import { exportCommand } from "./export.ts";
import { importCommand } from "./import.ts";
import { ingestCommand } from "./ingest.ts";
import { listCommand } from "./list.ts";
import { refuseFlagsThatNpmKept } from "./npm-flags.ts";
import { reanalyseCommand } from "./reanalyse.ts";
import { removeCommand } from "./remove.ts";
import { serveCommand } from "./serve.ts";

const commands: Command[] = [
  serveCommand,
  ingestCommand,
  reanalyseCommand,
  listCommand,
  removeCommand,
  exportCommand,
  importCommand,
  deployCommand,
];

const program = new Command("folio")
  .description("Search financial reports page by page and draw charts that cite them, over MCP.")
  .version(readVersion())
  .hook("preAction", (_, command) => refuseFlagsThatNpmKept(command))
  .showHelpAfterError("Add --help for the options and examples.");
for (const command of commands) program.addCommand(command.copyInheritedSettings(program));

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof Refusal) for (const fault of error.faults) console.error(`${fault.error} ${fault.suggestion}`);
  // A system error's message names the path and the cause; its stack adds nothing.
  else console.error(error instanceof Error && "syscall" in error ? error.message : error);
  process.exitCode = 1;
}
