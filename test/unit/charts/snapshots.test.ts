import { expect, it } from "vitest";
import { EXAMPLES } from "../../../src/charts/examples.ts";
import { drawPicture } from "../../../src/charts/picture/draw-picture.ts";

/** One element a line, to a tenth of a pixel, without the names that ECharts numbers anew for each drawing. */
function readable(svg) {
  return svg
    .replace(/<style[\s\S]*?<\/style>/, "")
    .replace(/ (?:class|ecmeta_\w+|xml:space)="[^"]*"|font-family:[^;"]*;?/g, "")
    .replace(/zr\d+-/g, "")
    .replace(/ (?:d|points|transform)="[^"]*"/g, (geometry) =>
      geometry.replace(/\d+\.\d{2,}/g, (number) => String(Number(Number(number).toFixed(1)))),
    )
    .replace(/\n+/g, "\n");
}

// Each snapshot is an SVG file that a browser opens. After a wanted change, run: npm test -- snapshots --update
it.each(EXAMPLES)("draws the $type as before", async (chart) => {
  await expect(readable(drawPicture(chart).svg)).toMatchFileSnapshot(`snapshots/${chart.type}.svg`);
});
