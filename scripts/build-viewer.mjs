// What browsers load. Wrangler runs this step before every build, through scripts/build/main.mjs.
import { cp, rm } from "node:fs/promises";
import { basename } from "node:path";
import { bundleForBrowser } from "./build/browser-bundle.mjs";
import { inPackage, sha256, write } from "./build/step.mjs";

/** Each is bundled into dist/NAME.txt, which the Worker imports as text. */
const ENTRIES = [
  "src/viewer/viewer.ts",
  "src/viewer/app.ts",
  "src/viewer/home/home.ts",
  "src/viewer/library/library.ts",
];

/** Files and folders of libraries, by their path in the `ASSETS` binding. They add nothing to the Worker's size. */
const STATIC_FILES = {
  // pdf.js asks for a character map, a font or a picture decoder only when a page needs it.
  "reader/cmaps": "node_modules/pdfjs-dist/cmaps",
  "reader/standard_fonts": "node_modules/pdfjs-dist/standard_fonts",
  "reader/wasm": "node_modules/pdfjs-dist/wasm",
  "reader/iccs": "node_modules/pdfjs-dist/iccs",
  "reader/LICENSE": "node_modules/pdfjs-dist/LICENSE",
};

const HASH_FILE = "dist/viewer-hash.txt";
const ASSETS = "dist/assets";

async function copyStaticFiles() {
  await rm(inPackage(ASSETS), { recursive: true, force: true });
  // Wrangler needs the folder even when it is empty, and npm packs only folders that hold a file.
  write(`${ASSETS}/.assetsignore`, "");
  for (const [path, source] of Object.entries(STATIC_FILES)) {
    await cp(inPackage(source), inPackage(`${ASSETS}/${path}`), { recursive: true });
  }
  return [".assetsignore", ...Object.keys(STATIC_FILES)].map((path) => `${ASSETS}/${path}`);
}

export const staticFiles = {
  name: "static-files",
  build: async () => ({ inputs: ["scripts/build-viewer.mjs"], outputs: await copyStaticFiles() }),
};

export const viewers = {
  name: "viewers",
  async build() {
    const { outputFiles, inputs } = await bundleForBrowser({
      entryPoints: ENTRIES,
      outdir: "dist",
      target: "es2022",
      loader: { ".css": "text" },
    });
    const outputs = [HASH_FILE];
    for (const file of outputFiles) {
      const name = basename(file.path, ".js");
      // The bundles also go inside <script> elements, where "<!--" changes how the end tag is found.
      const code = file.text.replaceAll("<!--", "\\x3C!--");
      write(`dist/${name}.txt`, code);
      outputs.push(`dist/${name}.txt`);
      if (name === "viewer") write(HASH_FILE, sha256(code));
    }
    return { inputs: ["scripts/build-viewer.mjs", ...inputs], outputs };
  },
};
