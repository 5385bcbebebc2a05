import { basename } from "node:path";
import { packageRoot, sourcesOf, write } from "./step.mjs";

/** The command, and the child processes that it starts. scripts/server/built.ts finds each by its name. */
const PROGRAMS = {
  folio: "scripts/cli/main.ts",
  host: "scripts/server/host.ts",
  "reader-process": "scripts/ingest/readers/reader-process.ts",
};

/** These hold native code, or come with Miniflare anyway, so they are installed. Every other library is bundled. */
const INSTALLED_LIBRARIES = ["@llamaindex/liteparse", "miniflare", "undici", "wrangler"];

/** Bundled CommonJS libraries still call `require` for Node's own modules. */
const DEFINE_REQUIRE = 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);';

/** One file a program, which starts several times faster than its sources compile. */
export const command = {
  name: "command",
  async build() {
    const esbuild = await import("esbuild");
    const { outputFiles, metafile } = await esbuild.build({
      absWorkingDir: packageRoot,
      entryPoints: PROGRAMS,
      outdir: "dist/command",
      bundle: true,
      platform: "node",
      format: "esm",
      target: "node20.19",
      external: INSTALLED_LIBRARIES,
      banner: { js: DEFINE_REQUIRE },
      metafile: true,
      write: false,
      logLevel: "silent",
    });
    const outputs = outputFiles.map(({ path }) => `dist/command/${basename(path)}`);
    for (const [index, path] of outputs.entries()) write(path, outputFiles[index].contents);
    return { inputs: ["scripts/build/command.mjs", ...sourcesOf(metafile)], outputs };
  },
};
