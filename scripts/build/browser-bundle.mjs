import { packageRoot, sourcesOf } from "./step.mjs";

/** Bundles code for browsers, in memory. `inputs` are the files whose change calls for a new build. */
export async function bundleForBrowser(options) {
  const esbuild = await import("esbuild");
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: packageRoot,
    entryNames: "[name]",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    logLevel: "silent",
    ...options,
  });
  return { outputFiles, inputs: ["scripts/build/browser-bundle.mjs", ...sourcesOf(metafile)] };
}
