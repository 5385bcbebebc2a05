import type { Command } from "commander";
import { refuse } from "../../src/core/refusal.ts";

/** Without `--`, npm keeps a flag for itself, and `npm run deploy --dry-run` would deploy. */
export function refuseFlagsThatNpmKept(command: Command): void {
  const { npm_lifecycle_script: script, npm_lifecycle_event: name } = process.env;
  if (!script?.includes("folio.mjs")) return;
  const kept = command.options
    .map(({ long = "" }) => long)
    .filter((flag) => `npm_config_${flag.replace(/^--(no-)?/, "").replaceAll("-", "_")}` in process.env);
  if (kept.length === 0) return;
  refuse(
    `npm kept ${kept.join(" and ")} for itself, so nothing was done.`,
    `Put -- before the flags: npm run ${name} -- ${kept[0]} ...`,
  );
}
