// Runs after `npm pack`, and packs again if the built code was missing or old. A `prepack` script would be simpler, but
// having one breaks a global install from a git URL (see cached-copy.mjs).
import { installIfMissing, run } from "./run.mjs";
import { isCurrent, update } from "./step.mjs";
import { STEPS } from "./steps.mjs";

if (!STEPS.every(isCurrent) && !process.env.npm_config_dry_run) {
  installIfMissing();
  for (const step of STEPS) await update(step);
  console.error("Packing again, with the built code...");
  // The flags of the first `npm pack` reach this one through the environment.
  run("npm pack --ignore-scripts --json=false --loglevel=error");
}
