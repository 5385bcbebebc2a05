import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { inPackage, packageRoot, sourcesOf, write } from "./step.mjs";

const OWN_INPUTS = ["scripts/build/worker.mjs", "wrangler.toml"];
const FOLDER = "dist/worker";
/** The map is left out: it is several times the size of the code, and the log prints no stacks. */
const SOURCE_MAP_COMMENT = /^\/\/# sourceMappingURL=index.js.map$/m;

/** No telemetry, no banner (printing it asks the registry for a newer wrangler) and no environment but ours. */
function quietenWrangler() {
  process.env.WRANGLER_SEND_METRICS = "false";
  process.env.WRANGLER_SEND_ERROR_REPORTS = "false";
  process.env.WRANGLER_HIDE_BANNER = "true";
  delete process.env.CLOUDFLARE_ENV;
}

function runWrangler(args) {
  quietenWrangler();
  const wrangler = createRequire(import.meta.url).resolve("wrangler");
  const { status, stdout, stderr } = spawnSync(process.execPath, [wrangler, ...args], { cwd: packageRoot });
  if (status !== 0) throw new Error(`${stdout}${stderr}`);
}

/** The files that the Worker may import as text or WASM. Wrangler does not list those that it took. */
function importableFiles() {
  const list = (folder, options) => readdirSync(inPackage(folder), options).map((name) => `${folder}/${name}`);
  const files = ["schema.sql", ...list("dist"), ...list("src", { recursive: true })];
  return files.filter((path) => /\.(sql|txt|html|bin|wasm)$/.test(path));
}

/** The Worker as wrangler bundles it: index.js and its modules. Tests, the local server and deployments all run it. */
export const worker = {
  name: "worker",
  build() {
    const draft = mkdtempSync(join(tmpdir(), "folio-build-"));
    try {
      const [outdir, metafile] = [join(draft, "worker"), join(draft, "meta.json")];
      runWrangler(["deploy", "--dry-run", "--outdir", outdir, "--metafile", metafile]);
      const names = readdirSync(outdir).filter((name) => name !== "README.md" && !name.endsWith(".map"));
      const code = readFileSync(join(outdir, "index.js"), "utf8").replace(SOURCE_MAP_COMMENT, "");
      for (const name of names)
        write(`${FOLDER}/${name}`, name === "index.js" ? code : readFileSync(join(outdir, name)));
      for (const name of readdirSync(inPackage(FOLDER)).filter((name) => !names.includes(name))) {
        rmSync(inPackage(`${FOLDER}/${name}`), { recursive: true, force: true });
      }
      const sources = sourcesOf(JSON.parse(readFileSync(metafile, "utf8")));
      return {
        inputs: [...OWN_INPUTS, "tsconfig.json", ...sources, ...importableFiles()],
        outputs: names.map((name) => `${FOLDER}/${name}`),
      };
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  },
};

/** Wrangler's translation of wrangler.toml into Miniflare's options. Saving it spares each start loading wrangler. */
export const runtimeOptions = {
  name: "runtime-options",
  async build() {
    quietenWrangler();
    const wrangler = await import("wrangler");
    const config = wrangler.unstable_readConfig({ config: inPackage("wrangler.toml") }, { hideWarnings: true });
    const { workerOptions } = wrangler.unstable_getMiniflareWorkerOptions(config);
    const { assets } = workerOptions;
    const options = {
      ...workerOptions,
      name: config.name,
      // Wrangler adds the secrets in .dev.vars, which must not end up in a package.
      bindings: config.vars,
      assets: assets && { ...assets, directory: relative(packageRoot, assets.directory) },
    };
    write("dist/runtime-options.json", JSON.stringify(options, null, 2));
    return { inputs: OWN_INPUTS, outputs: ["dist/runtime-options.json"] };
  },
};
