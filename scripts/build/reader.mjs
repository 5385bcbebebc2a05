// The reader's browser files. They are served from the `ASSETS` binding, so they add nothing to the Worker's size.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { bundleForBrowser } from "./browser-bundle.mjs";
import { inPackage, sha256, write } from "./step.mjs";

const FOLDER = "dist/assets/reader";
const HASH_FILE = "dist/reader-hash.txt";
const ENTRIES = [
  "src/viewer/reader/reader.ts",
  "src/viewer/reader/reader.css",
  { in: "node_modules/pdfjs-dist/legacy/build/pdf.worker.mjs", out: "pdf-worker" },
];

/** The loop of `Catalog.getPageDict` that queues every child of a node in the page tree. */
const VISIT_EVERY_CHILD = "for (let last = kids.length - 1; last >= 0; last--) {";
const SKIP_TO_PAGE = `if (count === kids.length) {
  kids = [kids[pageIndex - currentPageIndex]];
  currentPageIndex = pageIndex;
}`;

/**
 * To find a page, pdf.js reads the dictionary of every page listed beside it. Many PDFs list all their pages in one
 * node, and then that reads the whole file. A node with as many children as pages can be indexed instead.
 */
const indexPageTree = {
  name: "index-page-tree",
  setup(build) {
    build.onLoad({ filter: /pdf\.worker\.mjs$/ }, ({ path }) => {
      const parts = readFileSync(path, "utf8").split(VISIT_EVERY_CHILD);
      if (parts.length !== 2) throw new Error("pdf.js finds pages in a new way. Revise scripts/build/reader.mjs.");
      return { contents: parts.join(`${SKIP_TO_PAGE}\n${VISIT_EVERY_CHILD}`) };
    });
  },
};

export const reader = {
  name: "reader",
  async build() {
    const { outputFiles, inputs } = await bundleForBrowser({
      entryPoints: ENTRIES,
      chunkNames: "[name]-[hash]",
      outdir: FOLDER,
      splitting: true,
      format: "esm",
      target: ["es2022", "safari16"],
      plugins: [indexPageTree],
    });
    const bundles = outputFiles.map((file) => `${FOLDER}/${basename(file.path)}`);
    for (const [index, path] of bundles.entries()) write(path, outputFiles[index].contents);
    const scripts = readdirSync(inPackage(FOLDER)).filter((name) => name.endsWith(".js"));
    const outdated = scripts.map((name) => `${FOLDER}/${name}`).filter((path) => !bundles.includes(path));
    for (const path of outdated) rmSync(inPackage(path));
    write(HASH_FILE, sha256(outputFiles.map((file) => file.hash).join()).slice(0, 12));
    return { inputs: ["scripts/build/reader.mjs", ...inputs], outputs: [HASH_FILE, ...bundles] };
  },
};
