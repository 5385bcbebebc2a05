import { build } from "esbuild";

let bundling: Promise<string> | undefined;

/** Gives a browser page `draw(chart, view)` and `inspect(chart, view)` of ./in-browser.ts. */
export async function addDrawing(page) {
  bundling ??= build({ entryPoints: ["test/support/in-browser.ts"], bundle: true, write: false }).then(
    ({ outputFiles }) => outputFiles[0].text,
  );
  await page.addScriptTag({ content: await bundling });
}
