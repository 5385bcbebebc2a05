// `node scripts/build/main.mjs [STEP...]` brings dist/ up to date. It does nothing while the sources are unchanged.
import { update } from "./step.mjs";
import { STEPS } from "./steps.mjs";

const names = process.argv.slice(2);
try {
  for (const step of STEPS) if (names.length === 0 || names.includes(step.name)) await update(step);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
