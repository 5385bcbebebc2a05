// Loads the real wrangler once, and runs each command line that the parent process sends.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { compileFunction } from "node:vm";

const file = createRequire(import.meta.url).resolve("wrangler");
// Wrangler does not export the function behind its command line. Without the name `vitest`, that function disconnects
// from its parent when it ends.
const names = ["exports", "require", "module", "__filename", "__dirname", "vitest"];
const compiled = compileFunction(`${readFileSync(file, "utf8")}\nreturn main;`, names);
const newWrangler = () => compiled({}, createRequire(file), {}, file, dirname(file), {});
const shared = newWrangler();

process.on("message", async ({ args, cwd, env }) => {
  const result = { failed: false, stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    process[stream].write = (text) => {
      result[stream] += text;
      return true;
    };
  }
  process.chdir(cwd);
  process.env = env;
  // An instance settles once where it writes its record, and each deployment reads a record of its own.
  const main = env.WRANGLER_OUTPUT_FILE_PATH ? newWrangler() : shared;
  await main(args).catch(() => Object.assign(result, { failed: true }));
  process.send(result);
});
process.on("disconnect", () => process.exit());
