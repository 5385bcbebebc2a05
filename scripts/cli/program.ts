import { Command, CommanderError } from "commander";
import { Refusal, refuse } from "../../src/core/refusal.ts";
import { readVersion } from "../server/package.ts";
import { followProxy } from "../server/proxy.ts";
import { deployCommand } from "./deploy.ts";
import { doctorCommand } from "./doctor.ts";
import { exportCommand } from "./export.ts";
import { importCommand } from "./import.ts";
import { ingestCommand } from "./ingest.ts";
import { listCommand } from "./list.ts";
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
  doctorCommand,
];

/** Without `--`, npm keeps a flag for itself, and `npm run deploy --dry-run` would deploy. */
function refuseFlagsThatNpmKept(command: Command): void {
  const { npm_lifecycle_script: script, npm_lifecycle_event: name } = process.env;
  if (!script?.includes("folio.mjs")) return;
  const kept = command.options
    .map(({ long = "" }) => long)
    .filter((flag) => `npm_config_${flag.replace(/^--(no-)?/, "").replaceAll("-", "_")}` in process.env);
  if (kept.length === 0) return;
  refuse(
    `npm kept ${kept.join(" and ")} for itself, so nothing was done.`,
    `Put -- before the flags: npm run ${name} -- ${kept[0]} ... In PowerShell, which drops a bare --, write '--'.`,
  );
}

export const program: Command = new Command("folio")
  .description("Search financial reports page by page and draw charts that cite them, over MCP.")
  .version(readVersion())
  .hook("preAction", (_, command) => refuseFlagsThatNpmKept(command))
  .hook("preAction", followProxy)
  .exitOverride()
  .showHelpAfterError("Add --help for the options and examples.");
for (const command of commands) program.addCommand(command.copyInheritedSettings(program));

function printError(error: unknown): void {
  if (error instanceof Refusal) for (const fault of error.faults) console.error(`${fault.error} ${fault.suggestion}`);
  // A system error's message names the path and the cause; its stack adds nothing.
  else console.error(error instanceof Error && "syscall" in error ? error.message : error);
}

/** Runs a command line, such as `["list", "--json"]`. A failure is printed and sets `process.exitCode`. */
export async function runCommand(args: string[]): Promise<void> {
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander has already printed its own errors, and it also throws after --help.
    if (!(error instanceof CommanderError)) printError(error);
    process.exitCode = error instanceof CommanderError ? error.exitCode : 1;
  }
}
