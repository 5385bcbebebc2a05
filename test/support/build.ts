import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { workerBundle } from "../../scripts/server/built.ts";
import { workerOptions } from "../../scripts/server/worker-options.ts";

const FOLDER = "dist/test-worker";

/**
 * Tests run the bundle that would be deployed. Vite would take seconds to rewrite it, so the runtime loads it as it is
 * (see `modulesRules` in vitest.config.ts), and only once. Each test file evaluates index.js anew.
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
  writeFileSync(join(FOLDER, "bundle.js"), code);
  writeFileSync(
    join(FOLDER, "index.js"),
    `import { withNewStores } from "../../test/support/new-stores.ts";
    const bundle = await import(/* @vite-ignore */ "/${FOLDER}/" + "bundle.js");
    export default withNewStores(bundle.default);`,
  );
}
