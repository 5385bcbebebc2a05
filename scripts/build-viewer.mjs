// Bundles the browser code into dist/, from where the Worker imports it as text.
// Wrangler runs this before every build, so it does nothing while its inputs are unchanged.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const ENTRIES = ["src/viewer/viewer.ts", "src/viewer/app.ts", "src/viewer/home/home.ts"];
const STAMP = "dist/viewer-build.json";
const HASH_FILE = "dist/viewer-hash.txt";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined);
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** package.json stands in for the libraries, whose versions it pins. */
const fingerprint = (paths) => sha256(JSON.stringify(["package.json", "scripts/build-viewer.mjs", ...paths].map(read)));

/** Leaves an unchanged file alone, so that watchers stay quiet, and never shows a reader half a file. */
function write(path, text) {
  if (read(path) === text) return;
  const draft = join(root, `${path}.${process.pid}`);
  writeFileSync(draft, text);
  renameSync(draft, join(root, path));
}

async function build() {
  const esbuild = await import("esbuild");
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    entryNames: "[name]",
    outdir: "dist",
    bundle: true,
    minify: true,
    target: "es2022",
    loader: { ".css": "text" },
    metafile: true,
    write: false,
  });
  mkdirSync(join(root, "dist"), { recursive: true });
  const outputs = [HASH_FILE];
  for (const file of outputFiles) {
    const name = basename(file.path, ".js");
    // The bundles also go inside <script> elements, where "<!--" changes how the end tag is found.
    const code = file.text.replaceAll("<!--", "\\x3C!--");
    write(`dist/${name}.txt`, code);
    outputs.push(`dist/${name}.txt`);
    if (name === "viewer") write(HASH_FILE, sha256(code));
  }
  const inputs = Object.keys(metafile.inputs).filter((path) => path.startsWith("src/"));
  const paths = [...inputs, ...outputs];
  write(STAMP, JSON.stringify({ paths, fingerprint: fingerprint(paths) }));
}

const last = JSON.parse(read(STAMP) ?? "null");
if (!last || last.fingerprint !== fingerprint(last.paths)) await build();
