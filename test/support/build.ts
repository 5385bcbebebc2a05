import { linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { workerBundle } from "../../scripts/server/built.ts";
import { workerOptions } from "../../scripts/server/worker-options.ts";

const FOLDER = "dist/test-worker";

/**
 * Tests run the bundle that would be deployed. Vite would take seconds to rewrite it, so the runtime loads it as it is
 * (see `modulesRules` in vitest.config.ts). The runtime evaluates a path only once, so index.js gives each test file the
 * bundle under a name of its own, and with it a Worker that remembers nothing.
 */
export default function build() {
  const [main, ...modules] = workerOptions(workerBundle()).modules;
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);

  let code = readFileSync(main.path, "utf8");
  for (const { type, path } of modules) {
    // This suffix is how the Workers pool is told a module's type.
    code = code.replaceAll(
      `"./${basename(path)}"`,
      JSON.stringify(`${path.replaceAll("\\", "/")}?mf_vitest_force=${type}`),
    );
  }
  writeFileSync(join(FOLDER, "copy-0.js"), code);
  const testFiles = readdirSync("test/worker", { recursive: true });
  for (let n = 1; n <= testFiles.length; n++) linkSync(join(FOLDER, "copy-0.js"), join(FOLDER, `copy-${n}.js`));

  // The bundle ends with `export { index_default as default, SomeWorkflow };`.
  const exported = code
    .slice(code.lastIndexOf("\nexport {"))
    .split("}")[0]
    .match(/\w+(?=,|\s*$)/g);
  const classes = exported.filter((name) => name !== "default");
  writeFileSync(
    join(FOLDER, "index.js"),
    `globalThis.workerCopy = (globalThis.workerCopy ?? -1) + 1;
    const bundle = await import(/* @vite-ignore */ "/${FOLDER}/copy-" + globalThis.workerCopy + ".js");
    export default bundle.default;
    ${classes.map((name) => `export const ${name} = bundle.${name};`).join("\n")}`,
  );
}
